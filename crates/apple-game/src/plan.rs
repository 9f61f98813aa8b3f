//! What the solvers share: a legal sequence of moves with its score.

use alloc::vec::Vec;

use puzzle_core::Meter;

use crate::field::Field;
use crate::{Board, Move, Solution, Stop};

/// Tight moves that play in order on some board, and the cells that they clear.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) moves: Vec<Move>,
    pub(crate) score: usize,
}

impl Plan {
    /// Those of the `earlier` moves that still play, in their order.
    pub(crate) fn salvage(board: &Board, earlier: &[Move]) -> Self {
        let mut position = board.clone();
        let moves = (earlier.iter())
            .filter_map(|&mv| {
                let tight = position.tighten(mv).ok()?;
                position.play(tight).ok().map(|()| tight)
            })
            .collect();
        let score = board.live_cells() - position.live_cells();
        Self { moves, score }
    }

    /// Plays on in rounds, small groups first, until no move is left or the meter stops.
    pub(crate) fn completed(mut self, board: &Board, meter: &Meter) -> Self {
        /// Enough to finish an ordinary board, so that the least node limit gets a whole game.
        const FREE_NODES: u64 = 256;
        let mut field = Field::new(board);
        self.moves.iter().for_each(|&mv| field.clear(mv));
        let (mut moves, mut spent) = (Vec::new(), 0);
        loop {
            let nodes = field.list_moves(&mut moves);
            moves.sort_by_cached_key(|&mv| field.live_cells(mv));
            for &mv in &moves {
                if field.sums_to_target(mv) {
                    self.score += field.live_cells(mv);
                    self.moves.push(mv);
                    field.clear(mv);
                }
            }
            spent += nodes;
            let stop = meter.spend(nodes);
            let excused = stop == Some(Stop::NodeLimit) && spent < FREE_NODES;
            if moves.is_empty() || (stop.is_some() && !excused) {
                return self;
            }
        }
    }

    /// The plan that scores more; `self` on a tie.
    pub(crate) fn or_better(self, other: Self) -> Self {
        if other.score > self.score {
            other
        } else {
            self
        }
    }

    pub(crate) fn into_solution(self, bound: usize, meter: &Meter) -> Solution<Move> {
        meter.finish(self.moves, self.score, bound)
    }
}

/// The bound that a search starts from.
pub(crate) fn first_bound(board: &Board) -> usize {
    if board.is_over() { 0 } else { board.bound() }
}

/// Implements [`Solver`](crate::Solver) by the type's inherent `solve`.
macro_rules! impl_solver {
    ($solver:ty) => {
        impl $crate::Solver<$crate::Board> for $solver {
            type Error = core::convert::Infallible;

            fn solve(
                &self,
                board: &$crate::Board,
                budget: &$crate::Budget,
            ) -> Result<$crate::Solution<$crate::Move>, Self::Error> {
                Ok(self.solve(board, budget))
            }
        }
    };
}
pub(crate) use impl_solver;
