//! The bound that cell prices prove, in integers.
//!
//! If every group costs at least its number of cells, no plan scores more than the price of all
//! cells, and a plan with a given group scores less by what that group costs in excess.

use alloc::vec::Vec;

use super::cells::Cells;
use super::groups::{GroupId, Groups};
use crate::exact::pace::{Pace, Stopped};

/// The price that stands for one cell.
pub(super) const CELL: u32 = 1 << 16;
/// No cell needs a higher price, as no group has more cells. It keeps the total within a `u32`.
const MAX_PRICE: u32 = crate::Board::MAX_TARGET * CELL;

#[derive(Default)]
pub(super) struct Certificate {
    /// No plan scores more than this, in units of [`CELL`].
    pub(super) total: u32,
    /// For each group checked, what a plan that has it falls short of the total by, at least.
    excesses: Vec<u32>,
}

impl Certificate {
    /// Rounds `proposed` prices, and raises them wherever a group of `alive` costs too little.
    /// Any proposal gives a true bound. `cells` must hold all the cells of those groups.
    pub(super) fn check<const W: usize>(
        &mut self,
        proposed: &[f32],
        groups: &Groups<W>,
        alive: &[GroupId],
        cells: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<(), Stopped> {
        let mut prices = [0; 256];
        for (price, proposed) in prices.iter_mut().zip(proposed) {
            *price = ((proposed * CELL as f32) as u32).min(MAX_PRICE);
        }
        self.excesses.clear();
        for ids in alive.chunks(1024) {
            for &id in ids {
                let members = groups.members(id);
                let cost: u32 = members.iter().map(|&cell| prices[usize::from(cell)]).sum();
                let worth = members.len() as u32 * CELL;
                if cost < worth {
                    prices[usize::from(members[0])] += worth - cost;
                }
                self.excesses.push(cost.saturating_sub(worth));
            }
            pace.work(ids.len())?;
        }
        self.total = cells.into_iter().map(|cell| prices[cell]).sum();
        Ok(())
    }

    /// Keeps of the groups checked those that can be in a plan which scores `goal`.
    pub(super) fn retain(&self, alive: &mut Vec<GroupId>, goal: usize) {
        let mut excesses = self.excesses.iter();
        alive.retain(|_| {
            excesses
                .next()
                .is_some_and(|excess| goal as u32 * CELL + excess <= self.total)
        });
    }
}
