use alloc::vec::Vec;
use core::iter::FusedIterator;

use puzzle_core::{Meter, without_pausing};

use super::depth_first::DepthFirst;
use super::pass::Pass;
use crate::rules::direction::Move;
use crate::search::automaton::Automaton;
use crate::search::error::OutOfBudget;
use crate::search::symmetry::Symmetry;

/// The iterator of [`Optimal::all_solutions`](crate::Optimal::all_solutions).
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct AllSolutions {
    /// `None` at the end; an error if the optimal length was never proven.
    search: Option<Result<DepthFirst, OutOfBudget>>,
    /// Duplicate paths are different solutions, so only undoing is rejected.
    automaton: Automaton,
    to_board: Symmetry,
    meter: Meter,
}

impl AllSolutions {
    pub(super) fn new(search: Option<DepthFirst>, to_board: Symmetry, meter: Meter) -> Self {
        Self {
            search: Some(search.ok_or(OutOfBudget::of(&meter))),
            automaton: Automaton::without_undoing(),
            to_board,
            meter,
        }
    }
}

impl Iterator for AllSolutions {
    type Item = Result<Vec<Move>, OutOfBudget>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut search = match self.search.take()? {
            Ok(search) => search,
            Err(error) => return Some(Err(error)),
        };
        let pass = match self.meter.stop() {
            Some(_) => Pass::Stopped,
            None => without_pausing(search.next(&self.automaton, &self.meter, &mut || {})),
        };
        match pass {
            Pass::Found(mut moves) => {
                self.search = Some(Ok(search));
                self.to_board.turn(&mut moves);
                Some(Ok(moves))
            }
            Pass::Exhausted => None,
            Pass::Stopped => Some(Err(OutOfBudget::of(&self.meter))),
        }
    }
}

impl FusedIterator for AllSolutions {}
