//! Which weight means what. The network and its trainer both find their weights here.
//!
//! Weights come in rows of [`HALF`], one for each hidden unit. A row is chosen by offsets, each
//! clamped to three steps: from a tile to its home, from a window to a cell in it, or a cell's
//! [`zone`](Frame::zone).

use crate::rules::layout::Layout;
use crate::search::symmetry::{Offset, Symmetry};

/// The longest side of a board that the network takes.
pub(crate) const MAX_SIDE: usize = 8;

/// The hidden units of a window in one of the two frames.
pub(crate) const HALF: usize = 16;

/// An offset is clamped to this many rows and columns, which leaves so many kinds.
pub(crate) const REACH: i32 = 3;
pub(crate) const KINDS: usize = 49;

/// The distances from home that the overview tells apart, and that a zone's own costs do.
pub(crate) const NEAR_STEPS: usize = 4;
pub(crate) const FAR_STEPS: usize = 8;

/// From the middle of a window to each of its cells.
#[rustfmt::skip]
pub(crate) const CELLS: [Offset; 9] = [
    (-1, -1), (-1, 0), (-1, 1),
    (0, -1),  (0, 0),  (0, 1),
    (1, -1),  (1, 0),  (1, 1),
];

// Where each part of the weights begins. The last two are single weights, not rows.
pub(crate) const BIASES: usize = HALF * 2 * KINDS * CELLS.len();
pub(crate) const ASTRAY: usize = BIASES + HALF * 2 * KINDS;
const BLANK: usize = ASTRAY + HALF * KINDS * NEAR_STEPS;
const BLANK_HOME: usize = BLANK + HALF * KINDS;
pub(crate) const OUTPUTS: usize = BLANK_HOME + HALF * KINDS;
pub(crate) const OVERVIEW_OUTPUT: usize = OUTPUTS + HALF * 2 * KINDS;
pub(crate) const BY_OFFSET: usize = OVERVIEW_OUTPUT + HALF;
const BY_ZONE: usize = BY_OFFSET + MAX_SIDE * MAX_SIDE;
#[cfg(test)]
pub(crate) const WEIGHTS: usize = BY_ZONE + KINDS * FAR_STEPS;

/// Which tiles a window sees: those that stand in its cells, or those whose homes are there.
#[derive(Clone, Copy)]
pub(crate) enum Sight {
    Places,
    Homes,
}

/// A way to look at a board that has the blank's home towards the bottom right.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    symmetry: Symmetry,
    /// The rows and the columns.
    size: Offset,
}

impl Frame {
    /// A frame and its transpose.
    pub(crate) fn both(layout: &Layout) -> [Self; 2] {
        let size = (layout.height as i32, layout.width as i32);
        let frames = || Symmetry::all().map(|symmetry| Self { symmetry, size });
        let fits = |frame: Self| {
            let (row, column) = frame.zone(cell(layout, layout.blank_home));
            row >= 0 && column >= 0
        };
        let first = frames().position(fits).expect("some flip fits");
        [first, first + 4].map(|index| frames().nth(index).expect("the last four transpose"))
    }

    /// Where a cell lies between the edges: -3, -2 and -1 from the first on, 3, 2 and 1 from the
    /// last, and 0 in the middle. Five rows are `-3 -2 0 2 3`.
    fn zone(self, (row, column): Offset) -> Offset {
        let along = |before: i32, side: i32| {
            let after = side - 1 - before;
            (before - after).signum() * (REACH - before.min(after)).max(0)
        };
        let zone = (along(row, self.size.0), along(column, self.size.1));
        self.symmetry.offset(zone)
    }

    fn zone_kind(self, cell: Offset) -> usize {
        kind(self.zone(cell))
    }

    /// For a tile that is `offset` from home, seen `within` a window.
    pub(crate) fn input(self, sight: Sight, within: Offset, offset: Offset) -> usize {
        let (row, column) = self.symmetry.offset(within);
        let kind = KINDS * sight as usize + kind(self.symmetry.offset(offset));
        HALF * (CELLS.len() * kind + (3 * row + column + 4) as usize)
    }

    pub(crate) fn bias(self, sight: Sight, window: Offset) -> usize {
        BIASES + HALF * (KINDS * sight as usize + self.zone_kind(window))
    }

    pub(crate) fn output(self, sight: Sight, window: Offset) -> usize {
        self.bias(sight, window) - BIASES + OUTPUTS
    }

    /// The overview's inputs: for each tile, for the blank, and for its home.
    pub(crate) fn astray(self, home: Offset, steps: usize) -> usize {
        ASTRAY + HALF * (NEAR_STEPS * self.zone_kind(home) + steps.min(NEAR_STEPS - 1))
    }

    pub(crate) fn blank(self, cell: Offset) -> usize {
        BLANK + HALF * self.zone_kind(cell)
    }

    pub(crate) fn blank_home(self, cell: Offset) -> usize {
        BLANK_HOME + HALF * self.zone_kind(cell)
    }

    /// A tile's own cost, besides [`by_offset`].
    pub(crate) fn by_zone(self, home: Offset, steps: usize) -> usize {
        BY_ZONE + FAR_STEPS * self.zone_kind(home) + steps.min(FAR_STEPS - 1)
    }
}

pub(crate) fn by_offset((rows, columns): Offset) -> usize {
    let (rows, columns) = (rows.unsigned_abs(), columns.unsigned_abs());
    BY_OFFSET + MAX_SIDE * rows.max(columns) as usize + rows.min(columns) as usize
}

/// Numbers the clamped offsets in the order of [`square`].
pub(crate) fn kind((rows, columns): Offset) -> usize {
    let clamp = |steps: i32| steps.clamp(-REACH, REACH) + REACH;
    ((2 * REACH + 1) * clamp(rows) + clamp(columns)) as usize
}

/// The offsets of up to `reach` rows and columns, row by row.
pub(crate) fn square(reach: i32) -> impl Iterator<Item = Offset> {
    (-reach..=reach).flat_map(move |rows| (-reach..=reach).map(move |columns| (rows, columns)))
}

pub(crate) fn steps((rows, columns): Offset) -> usize {
    (rows.abs() + columns.abs()) as usize
}

pub(crate) const fn cell(layout: &Layout, place: usize) -> Offset {
    ((place / layout.width) as i32, (place % layout.width) as i32)
}
