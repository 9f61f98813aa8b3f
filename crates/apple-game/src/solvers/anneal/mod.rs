//! Simulated annealing in a memetic algorithm.
//!
//! A `chain` anneals the moves in a `window` of up to 10 by 24 cells, which a `scan` lists, by the
//! `weights` of the cells that they leave. A board that fits one window is searched by a
//! `population`, and a larger one by a `sweep` of windows over a `patchwork`.

mod cell_set;
mod chain;
mod frame;
mod patchwork;
mod population;
mod scan;
mod schedule;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod weights;
mod window;

use alloc::vec::Vec;
use core::time::Duration;

use puzzle_core::{Budget, Search, Solution};

use self::frame::Frame;
use crate::rules::board::Board;
use crate::rules::moves::Move;
use crate::search::effort::DEFAULT_NODES;
use crate::search::method::{Method, conclude, impl_solver};
use crate::search::plan::Plan;
use crate::search::task::Task;

/// Cooling needs an end. While that is more than a minute away, the search goes in ever longer
/// rounds, and so has a good plan whenever it is cancelled.
const FIRST_ROUND: u64 = 1 << 18;
const ROUND_GROWTH: u64 = 4;
const LONGEST_TIME: Duration = Duration::from_secs(60);
const LONGEST_ROUND: u64 = LONGEST_TIME.as_secs() * DEFAULT_NODES;

/// The strongest solver for a given time: simulated annealing over the set of moves, with a
/// population of plans that trade regions.
///
/// It uses its whole budget unless it reaches [`Board::bound`], and spreads over
/// [threads](Budget::with_threads) with the `rayon` feature. A node is one step, or one listing of
/// the moves in up to 240 cells. It keeps under 32 MiB.
///
/// ```
/// use apple_game::{Annealer, Board, Budget};
///
/// let board = Board::random(7);
/// let solution = Annealer::new().solve(&board, &Budget::nodes(10_000));
/// assert_eq!(board.score(&solution.moves), Ok(solution.value));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Annealer {
    seed: u64,
}

impl Annealer {
    /// An annealer with seed 0.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes other random choices, and so finds other plans.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed }
    }

    /// The best plan found within `budget`.
    #[must_use]
    pub fn solve(&self, board: &Board, budget: &Budget) -> Solution<Move> {
        self.improve(board, &[], budget)
    }

    /// Searches on from an `earlier` plan, and never scores less than it does here. Those of its
    /// moves that no longer play are skipped, so it may be a plan for an earlier position.
    ///
    /// ```
    /// use apple_game::{Annealer, Board, Budget};
    ///
    /// let (board, budget) = (Board::random(7), Budget::nodes(2_000));
    /// let first = Annealer::new().solve(&board, &budget);
    /// let second = Annealer::new().improve(&board, &first.moves, &budget);
    /// assert!(second.value >= first.value);
    /// ```
    #[must_use]
    pub fn improve(&self, board: &Board, earlier: &[Move], budget: &Budget) -> Solution<Move> {
        self.begin(board, earlier, budget).finish()
    }

    /// A [`Search`] that ends as [`solve`](Self::solve) does on the `total` budget, but runs a
    /// slice at a time. See [the guide](crate::guide::applications).
    ///
    /// ```
    /// use apple_game::{Annealer, Board, Budget};
    ///
    /// let (board, total) = (Board::random(7), Budget::nodes(10_000));
    /// let mut search = Annealer::new().start(&board, &total);
    /// while search.advance(&Budget::nodes(1_000)).is_none() {
    ///     assert_eq!(board.score(&search.solution().moves), Ok(search.solution().value));
    /// }
    /// assert_eq!(*search.solution(), Annealer::new().solve(&board, &total));
    /// ```
    pub fn start(&self, board: &Board, total: &Budget) -> Search<Move> {
        self.begin(board, &[], total)
    }

    /// A [`Search`] that ends as [`improve`](Self::improve) does, but runs a slice at a time.
    ///
    /// ```
    /// use apple_game::{Annealer, Board, Budget, Move};
    ///
    /// let (board, earlier) = ("1559/".parse::<Board>()?, [Move::new(0, 1, 0, 2)]);
    /// let search = Annealer::new().start_from(&board, &earlier, &Budget::default());
    /// assert_eq!(search.solution().moves, earlier);
    /// assert_eq!(search.finish().value, 4);
    /// # Ok::<(), apple_game::BoardError>(())
    /// ```
    pub fn start_from(&self, board: &Board, earlier: &[Move], total: &Budget) -> Search<Move> {
        self.begin(board, earlier, total)
    }

    /// Improves `best` until it reaches the task's bound or the meter stops.
    pub(crate) async fn anneal(&self, task: Task<'_>, mut best: Plan) -> Plan {
        let (meter, frame) = (task.meter, Frame::whole(task.board));
        let mut round = FIRST_ROUND;
        while best.score < task.bound() {
            // A search that starts from the last one's plan must not repeat its choices.
            let seed = best
                .moves
                .iter()
                .fold(self.seed ^ meter.nodes_spent(), |seed, mv| {
                    seed.rotate_left(7) ^ (mv.top() as u64) << 16 ^ mv.right() as u64
                });
            let seeds = (0..meter.workers() as u64).map(|worker| seed ^ worker << 56);
            let end_is_far = meter.nodes_left().is_none_or(|nodes| nodes > LONGEST_ROUND)
                && meter.time_left().is_none_or(|time| time > LONGEST_TIME);
            let part = if end_is_far {
                meter.capped(round)
            } else {
                meter.clone()
            };
            let (task, seeds) = (task.within(&part), &seeds.collect::<Vec<_>>());
            let found = match &frame {
                Some(frame) => population::search(task, seeds, frame, &best).await,
                None => sweep::search(task, seeds, &best).await,
            };
            best = found.or_better(best);
            if meter.checkpoint(0).await.is_some() {
                break;
            }
            round = LONGEST_ROUND.min(ROUND_GROWTH * round);
        }
        best
    }
}

impl Method for Annealer {
    async fn run(&self, task: Task<'_>, start: Plan) -> Solution<Move> {
        conclude(task, self.anneal(task, start).await).await
    }
}

impl_solver!(Annealer);
