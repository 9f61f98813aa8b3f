//! Where a region's cells lie.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::{Reverse, max_by_key, min_by_key};

use crate::rules::board::Board;
use crate::rules::moves::Move;
use crate::rules::rect::Rect;
use crate::util::bits::Bits;

/// A region's cells, numbered in reading order.
#[derive(Clone)]
pub(crate) struct Sites<const W: usize>(pub(crate) Vec<Site<W>>);

/// One cell, and the cells that are in line with it or beyond it in each direction.
#[derive(Clone)]
pub(crate) struct Site<const W: usize> {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) digit: u8,
    upward: Bits<W>,
    downward: Bits<W>,
    leftward: Bits<W>,
    rightward: Bits<W>,
}

/// A rectangle, as a cell on each of its edges.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    top: usize,
    left: usize,
    pub(super) bottom: usize,
    right: usize,
}

impl Hull {
    pub(super) fn around(cell: usize) -> Self {
        Self {
            top: cell,
            left: cell,
            bottom: cell,
            right: cell,
        }
    }
}

impl<const W: usize> Sites<W> {
    pub(crate) fn new(board: &Board, region: &[usize]) -> Self {
        let places: Vec<_> = region.iter().map(|&cell| board.locate(cell)).collect();
        let upward = up_to_each(&places, |&(row, _)| row);
        let downward = up_to_each(&places, |&(row, _)| Reverse(row));
        let leftward = up_to_each(&places, |&(_, column)| column);
        let rightward = up_to_each(&places, |&(_, column)| Reverse(column));
        let site = |cell: usize| Site {
            row: places[cell].0,
            column: places[cell].1,
            digit: board.cells()[region[cell]],
            upward: upward[cell],
            downward: downward[cell],
            leftward: leftward[cell],
            rightward: rightward[cell],
        };
        Self((0..region.len()).map(site).collect())
    }

    /// `hull` stretched over a `cell` that comes after all of its own.
    pub(super) fn stretch(&self, hull: Hull, cell: usize) -> Hull {
        let column = |&cell: &usize| self.0[cell].column;
        Hull {
            top: hull.top,
            left: min_by_key(hull.left, cell, column),
            bottom: cell,
            right: max_by_key(cell, hull.right, column),
        }
    }

    pub(super) fn cells_in(&self, hull: Hull) -> Bits<W> {
        let rows = self.0[hull.top].downward & self.0[hull.bottom].upward;
        rows & self.0[hull.left].rightward & self.0[hull.right].leftward
    }

    pub(super) fn rect_of(&self, hull: Hull) -> Rect {
        let [top, left, bottom, right] =
            [hull.top, hull.left, hull.bottom, hull.right].map(|cell| &self.0[cell]);
        Rect::new((top.row, left.column), (bottom.row, right.column))
    }

    /// The move that clears a group with these `members`.
    pub(crate) fn move_of(&self, members: &[u8]) -> Move {
        let stretch = |hull, &cell: &u8| self.stretch(hull, cell.into());
        let first = Hull::around(members[0].into());
        let rect = self.rect_of(members.iter().fold(first, stretch));
        Move { rect }
    }
}

/// For each cell, the cells whose `key` is no greater.
fn up_to_each<const W: usize, Key: Ord>(
    places: &[(usize, usize)],
    key: impl Fn(&(usize, usize)) -> Key,
) -> Vec<Bits<W>> {
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by_key(|&cell| key(&places[cell]));
    let (mut sets, mut so_far) = (vec![Bits::NONE; places.len()], Bits::NONE);
    for level in order.chunk_by(|&a, &b| key(&places[a]) == key(&places[b])) {
        so_far |= level.iter().copied().collect();
        level.iter().for_each(|&cell| sets[cell] = so_far);
    }
    sets
}
