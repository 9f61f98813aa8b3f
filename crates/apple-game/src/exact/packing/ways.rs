//! The ways in which each cell can be cleared.

use alloc::vec;
use alloc::vec::Vec;
use core::array;

use super::cells::Cells;

/// For each cell, the needs of the groups known to clear it, but for any that contains another.
/// Whenever the cell is gone, all the cells of one of its ways are.
pub(super) struct Ways<const W: usize> {
    by_cell: Vec<Vec<Cells<W>>>,
    /// The cells that have a way.
    pub(super) reached: Cells<W>,
}

impl<const W: usize> Ways<W> {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            by_cell: vec![Vec::new(); cells],
            reached: Cells::NONE,
        }
    }

    pub(super) fn clear(&mut self) {
        self.by_cell.iter_mut().for_each(Vec::clear);
        self.reached = Cells::NONE;
    }

    pub(super) fn of(&self, cell: usize) -> &[Cells<W>] {
        &self.by_cell[cell]
    }

    /// The cells that every way of clearing `cell` takes if it leaves `kept` alone, or `None` if
    /// no way does. Stops looking once they are all among `known`.
    pub(super) fn toll(&self, cell: usize, kept: Cells<W>, known: Cells<W>) -> Option<Cells<W>> {
        let mut toll = Cells::ALL - known;
        let mut is_possible = false;
        for &way in self.of(cell) {
            if !way.meets(kept) {
                is_possible = true;
                toll &= way;
                if toll.is_empty() {
                    break;
                }
            }
        }
        is_possible.then_some(toll)
    }

    /// Whether `cell` has a way that takes no more than `need`.
    pub(super) fn has_within(&self, cell: usize, need: Cells<W>) -> bool {
        self.of(cell).iter().any(|way| way.is_within(need))
    }

    /// Adds `need` as a way for `members`, and returns those for which it is news.
    pub(super) fn add(&mut self, members: &[u8], need: Cells<W>) -> Cells<W> {
        let mut changed = Cells::NONE;
        for cell in members.iter().map(|&cell| usize::from(cell)) {
            if !self.has_within(cell, need) {
                self.by_cell[cell].retain(|&way| !need.is_within(way));
                self.by_cell[cell].push(need);
                changed |= Cells::one(cell);
            }
        }
        self.reached |= changed;
        changed
    }
}

/// A cell with more ways than this has several share a plane, and is blocked less often.
const PLANES: usize = 8;

/// What keeping some cells on the board rules out: plane `i` has the cells that lose their `i`th
/// way, or never had one.
#[derive(Clone, Copy)]
pub(super) struct Losses<const W: usize>([Cells<W>; PLANES]);

impl<const W: usize> Losses<W> {
    pub(super) fn and(&self, other: &Self) -> Self {
        Self(array::from_fn(|plane| self.0[plane] | other.0[plane]))
    }

    /// The cells that are left with no way.
    pub(super) fn blocked(&self) -> Cells<W> {
        self.0.iter().fold(Cells::ALL, |all, &plane| all & plane)
    }
}

/// [`Ways`] turned on their side, to tell without a branch which cells a group blocks.
pub(super) struct Sieve<const W: usize> {
    /// From keeping no cell.
    pub(super) always: Losses<W>,
    /// From keeping each cell.
    pub(super) by_cell: Vec<Losses<W>>,
}

impl<const W: usize> Sieve<W> {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            always: Losses([Cells::ALL; PLANES]),
            by_cell: vec![Losses([Cells::NONE; PLANES]); cells],
        }
    }

    /// Catches up with the ways of `cells`, and returns the steps that took.
    pub(super) fn update(&mut self, ways: &Ways<W>, cells: Cells<W>) -> usize {
        let mut steps = self.by_cell.len() * W;
        for plane in self.by_cell.iter_mut().flat_map(|losses| &mut losses.0) {
            *plane = *plane - cells;
        }
        self.always.0.iter_mut().for_each(|plane| *plane |= cells);
        for cell in cells & ways.reached {
            let (ways, bit) = (ways.of(cell), Cells::one(cell));
            for plane in 0..ways.len().min(PLANES) {
                let shared = ways[plane..].iter().step_by(PLANES);
                self.always.0[plane] = self.always.0[plane] - bit;
                for kept in shared.fold(Cells::ALL, |all, &way| all & way) {
                    self.by_cell[kept].0[plane] |= bit;
                }
                steps += 6;
            }
        }
        steps
    }

    /// Cells that cannot be cleared while `members` stay.
    pub(super) fn blocked(&self, members: &[u8]) -> Cells<W> {
        let losses = members.iter().map(|&cell| &self.by_cell[usize::from(cell)]);
        losses
            .fold(self.always, |all, more| all.and(more))
            .blocked()
    }
}
