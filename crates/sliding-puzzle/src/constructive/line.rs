//! The order of work: rows and columns peeled off the board until a 2x2 block is left.

use core::iter;
use core::ops::Range;

use crate::Move;
use crate::layout::Layout;

/// A cell as seen from a [`Line`], or a step between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) along: i32,
    pub(super) inward: i32,
}

impl Cell {
    pub(super) const fn new(along: i32, inward: i32) -> Self {
        Self { along, inward }
    }

    pub(super) const fn plus(self, step: Self) -> Self {
        Self::new(self.along + step.along, self.inward + step.inward)
    }

    pub(super) const fn minus(self, other: Self) -> Self {
        Self::new(self.along - other.along, self.inward - other.inward)
    }

    pub(super) const fn times(self, factor: i32) -> Self {
        Self::new(self.along * factor, self.inward * factor)
    }

    pub(super) const fn distance(self, other: Self) -> i32 {
        (self.along - other.along).abs() + (self.inward - other.inward).abs()
    }
}

/// One side of the unfinished rectangle. It lets every side be treated as a top row that is
/// filled from the left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(super) length: i32,
    /// How many lines are unfinished, this one included.
    pub(super) depth: i32,
    board_width: i32,
    is_row: bool,
    /// The board's coordinates of the first cell: for a row, its column and then its row.
    origin: Cell,
    /// Whether each of the board's coordinates rises (1) or falls (-1) with the line's.
    sense: Cell,
}

impl Line {
    /// Whether this is a side of the final 2x2 block.
    pub(super) fn is_last(&self) -> bool {
        self.depth == 2
    }

    pub(super) fn place(&self, cell: Cell) -> usize {
        let along = self.origin.along + self.sense.along * cell.along;
        let inward = self.origin.inward + self.sense.inward * cell.inward;
        let (row, column) = if self.is_row {
            (inward, along)
        } else {
            (along, inward)
        };
        (row * self.board_width + column) as usize
    }

    pub(super) fn cell(&self, place: usize) -> Cell {
        let (row, column) = (
            place as i32 / self.board_width,
            place as i32 % self.board_width,
        );
        let (inward, along) = if self.is_row {
            (row, column)
        } else {
            (column, row)
        };
        Cell::new(
            (along - self.origin.along) * self.sense.along,
            (inward - self.origin.inward) * self.sense.inward,
        )
    }

    /// The move that takes the blank one `step`.
    pub(super) fn move_for(&self, step: Cell) -> Move {
        let forward = step.along * self.sense.along + step.inward * self.sense.inward > 0;
        match ((step.along != 0) == self.is_row, forward) {
            (true, true) => Move::Left,
            (true, false) => Move::Right,
            (false, true) => Move::Up,
            (false, false) => Move::Down,
        }
    }
}

/// The lines of a board at least 2x2, from the outside in towards the blank's home.
///
/// Each is a shorter side of what is left, which keeps that square and so the distances short.
/// The last is the side of the final 2x2 block that does not hold the blank's home.
pub(crate) fn lines(layout: &Layout) -> impl Iterator<Item = Line> + use<> {
    let board_width = layout.width as i32;
    let home_row = layout.blank_home as i32 / board_width;
    let home_column = layout.blank_home as i32 % board_width;
    let (mut rows, mut columns) = (0..layout.height as i32, 0..board_width);
    iter::from_fn(move || {
        if rows.len() < 2 || columns.len() < 2 {
            return None;
        }
        let is_row = rows.len() >= columns.len();
        let (span, home_along, stack, home_inward) = if is_row {
            (&columns, home_column, &mut rows, home_row)
        } else {
            (&rows, home_row, &mut columns, home_column)
        };
        let (first_along, sense_along) = far_end(span, home_along);
        let (first_inward, sense_inward) = far_end(stack, home_inward);
        let line = Line {
            length: span.len() as i32,
            depth: stack.len() as i32,
            board_width,
            is_row,
            origin: Cell::new(first_along, first_inward),
            sense: Cell::new(sense_along, sense_inward),
        };
        if sense_inward > 0 {
            stack.start += 1;
        } else {
            stack.end -= 1;
        }
        Some(line)
    })
}

/// The end of `range` that is farther from `home`, and the way from there into the range.
fn far_end(range: &Range<i32>, home: i32) -> (i32, i32) {
    let last = range.end - 1;
    if home - range.start >= last - home {
        (range.start, 1)
    } else {
        (last, -1)
    }
}
