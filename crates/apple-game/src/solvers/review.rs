//! Judges each move of a game, by solving the positions before and after it.
//!
//! Two searches of about equal strength would blame good moves for their own luck. So plans are
//! passed along the game in both directions: what still plays of a plan is one for the next
//! position, and a move with a plan for after it is a plan for before it.

use alloc::vec::Vec;

use puzzle_core::{Budget, Incumbent, Meter, ReplayError, without_pausing};

use crate::rules::board::Board;
use crate::rules::error::IllegalMove;
use crate::rules::game::Game;
use crate::rules::moves::Move;
use crate::search::effort::DEFAULT_NODES;
use crate::search::method::Method;
use crate::search::plan::Plan;
use crate::search::task::Task;
use crate::solvers::auto::Auto;

/// The limit of the default budget: well under a second.
const REVIEW_NODES: u64 = DEFAULT_NODES / 4;

/// What one move of a game did to the best final score, from [`Board::review`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// The move, as its tight rectangle.
    pub played: Move,
    /// The outlook before it.
    pub before: Outlook,
    /// The outlook after it, which is never better.
    pub after: Outlook,
    /// If the move lost cells, the moves to play in its place that reach the score of `before`.
    pub better: Vec<Move>,
}

impl Verdict {
    /// The cells by which the best final score known fell.
    #[must_use]
    pub fn lost(&self) -> usize {
        self.before.value - self.after.value
    }
}

/// The best final score from one position of a game, with the cells already cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outlook {
    /// The best that is known to be reachable.
    pub value: usize,
    /// No plan ends with more.
    pub bound: usize,
}

impl Outlook {
    /// Whether the value is proven to be the best.
    #[must_use]
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }
}

impl Board {
    /// A verdict on each of `moves`: the best final score known from before it and after it.
    ///
    /// The figures never rise along the game. Late ones are usually proven, and early ones on a
    /// full board seldom are. The budget is for the whole review, and the default takes under a
    /// second. It reports no progress.
    ///
    /// ```
    /// use apple_game::{Board, Budget, Move};
    ///
    /// // The 5s go with each other, and the 1 with the 9. Taking 5, 4 and 1 strands both partners.
    /// let board: Board = "55419/".parse()?;
    /// let verdicts = board.review(&[Move::new(0, 1, 0, 3)], &Budget::default())?;
    /// assert_eq!((verdicts[0].before.value, verdicts[0].after.value), (4, 3));
    /// assert!(verdicts[0].before.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A move is illegal; the error has its index.
    pub fn review(
        &self,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<Vec<Verdict>, ReplayError<IllegalMove>> {
        let moves = self.tighten_all(moves)?;
        let meter = budget.clone().with_progress(|_| {}).start(REVIEW_NODES);
        let mut stages = Vec::from([Stage::new(self.clone(), 0)]);
        for (index, mv) in moves.iter().enumerate() {
            let board = stages[index].board.replay([mv])?;
            let cleared = self.live_cells() - board.live_cells();
            stages.push(Stage::new(board, cleared));
        }

        // The last two sweeps only pass on what the first two found.
        let spent = meter.capped(0);
        sweep(&mut stages, &moves, true, &meter.portion(0.5));
        sweep(&mut stages, &moves, false, &meter);
        sweep(&mut stages, &moves, true, &spent);
        sweep(&mut stages, &moves, false, &spent);

        let verdict = |(&played, pair): (&Move, &[Stage])| {
            let (before, after) = (pair[0].outlook, pair[1].outlook);
            let better = match before.value > after.value {
                true => pair[0].plan.clone(),
                false => Vec::new(),
            };
            Verdict {
                played,
                before,
                after,
                better,
            }
        };
        Ok(moves.iter().zip(stages.windows(2)).map(verdict).collect())
    }
}

impl Game {
    /// The [review](Board::review) of the moves played so far.
    ///
    /// ```
    /// use apple_game::{Budget, Game, Move};
    ///
    /// let mut game = Game::new("55419/".parse()?);
    /// game.play(Move::new(0, 1, 0, 3))?;
    /// let verdicts = game.review(&Budget::default());
    /// let worst = verdicts.iter().max_by_key(|verdict| verdict.lost()).unwrap();
    /// assert_eq!((worst.lost(), worst.better.len()), (1, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn review(&self, budget: &Budget) -> Vec<Verdict> {
        let review = self.first_board().review(self.history(), budget);
        review.expect("a game's moves are legal")
    }
}

/// One position of the game, and the best plan known from it.
struct Stage {
    board: Board,
    cleared: usize,
    plan: Vec<Move>,
    outlook: Outlook,
}

impl Stage {
    fn new(board: Board, cleared: usize) -> Self {
        let bound = cleared + if board.is_over() { 0 } else { board.bound() };
        let outlook = Outlook {
            value: cleared,
            bound,
        };
        Self {
            board,
            cleared,
            plan: Vec::new(),
            outlook,
        }
    }

    /// How much of a budget it deserves. Tuned: the work of a good plan grows faster than its cells.
    fn weight(&self) -> f64 {
        match self.outlook.is_optimal() {
            true => 0.0,
            false => self.board.live_cells().pow(2) as f64,
        }
    }

    /// Keeps what still plays of `moves`, unless that is worse.
    fn offer(&mut self, moves: &[Move]) {
        let plan = Plan::salvage(&self.board, moves);
        if self.cleared + plan.score >= self.outlook.value {
            (self.outlook.value, self.plan) = (self.cleared + plan.score, plan.moves);
        }
    }

    fn search(&mut self, meter: &Meter) {
        let (board, start) = (&self.board, Plan::salvage(&self.board, &self.plan));
        let best = &Incumbent::new(Vec::new(), start.score, self.outlook.bound - self.cleared);
        let found = without_pausing(Auto::new().run(Task::new(board, meter, best), start));
        self.outlook.bound = self.cleared + found.bound;
        self.offer(&found.moves);
    }
}

/// Takes the stages in order or in reverse. Each starts from its neighbour's plan, and searches
/// with its share of `meter`.
fn sweep(stages: &mut [Stage], moves: &[Move], is_forward: bool, meter: &Meter) {
    let mut order = Vec::from_iter(0..stages.len());
    if !is_forward {
        order.reverse();
    }
    for (done, &index) in order.iter().enumerate() {
        if done > 0
            && is_forward
            && let [before, stage, ..] = &mut stages[index - 1..]
        {
            stage.offer(&before.plan);
            stage.outlook.bound = stage.outlook.bound.min(before.outlook.bound);
        } else if done > 0 {
            let plan = [&moves[index..=index], &stages[index + 1].plan].concat();
            stages[index].offer(&plan);
        }
        if stages[index].weight() > 0.0 && meter.stop().is_none() {
            let weights = order[done..].iter().map(|&index| stages[index].weight());
            let share = stages[index].weight() / weights.sum::<f64>();
            stages[index].search(&meter.portion(share));
        }
    }
}
