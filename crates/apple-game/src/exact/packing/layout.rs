//! Where a region's cells lie.

use alloc::vec::Vec;

use super::cells::Cells;
use crate::{Board, Move};

pub(crate) struct Layout<const W: usize> {
    pub(crate) sites: Vec<Site<W>>,
}

/// One cell, and the cells that are in line with it or beyond it in each direction.
pub(crate) struct Site<const W: usize> {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) digit: u8,
    upward: Cells<W>,
    downward: Cells<W>,
    leftward: Cells<W>,
    rightward: Cells<W>,
}

/// A rectangle, as a cell on each of its edges.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    top: usize,
    left: usize,
    pub(super) bottom: usize,
    right: usize,
}

impl Frame {
    pub(super) fn around(cell: usize) -> Self {
        Self {
            top: cell,
            left: cell,
            bottom: cell,
            right: cell,
        }
    }
}

impl<const W: usize> Layout<W> {
    pub(crate) fn new(board: &Board, region: &[u16]) -> Self {
        let place = |&cell| {
            (
                usize::from(cell) / board.width(),
                usize::from(cell) % board.width(),
            )
        };
        let places: Vec<_> = region.iter().map(place).collect();
        let those = |holds: &dyn Fn((usize, usize)) -> bool| {
            (0..places.len())
                .filter(|&cell| holds(places[cell]))
                .collect()
        };
        let site = |(&cell, &(row, column)): (&u16, &(usize, usize))| Site {
            row,
            column,
            digit: board.cells()[usize::from(cell)],
            upward: those(&|other| other.0 <= row),
            downward: those(&|other| other.0 >= row),
            leftward: those(&|other| other.1 <= column),
            rightward: those(&|other| other.1 >= column),
        };
        let sites = region.iter().zip(&places).map(site).collect();
        Self { sites }
    }

    /// `frame` stretched over a `cell` that comes after all of its own.
    pub(super) fn stretch(&self, frame: Frame, cell: usize) -> Frame {
        let column = |cell: usize| self.sites[cell].column;
        Frame {
            top: frame.top,
            left: if column(cell) < column(frame.left) {
                cell
            } else {
                frame.left
            },
            bottom: cell,
            right: if column(cell) > column(frame.right) {
                cell
            } else {
                frame.right
            },
        }
    }

    pub(super) fn cells_in(&self, frame: Frame) -> Cells<W> {
        let rows = self.sites[frame.top].downward & self.sites[frame.bottom].upward;
        rows & self.sites[frame.left].rightward & self.sites[frame.right].leftward
    }

    pub(super) fn area_of(&self, frame: Frame) -> Move {
        let [top, left, bottom, right] =
            [frame.top, frame.left, frame.bottom, frame.right].map(|cell| &self.sites[cell]);
        Move::new(top.row, left.column, bottom.row, right.column)
    }

    /// The move that clears a group with these `members`.
    pub(crate) fn move_of(&self, members: &[u8]) -> Move {
        let stretch = |frame, &cell: &u8| self.stretch(frame, cell.into());
        self.area_of(
            members
                .iter()
                .fold(Frame::around(members[0].into()), stretch),
        )
    }
}
