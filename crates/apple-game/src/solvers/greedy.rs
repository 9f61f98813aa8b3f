use puzzle_core::Solution;

use crate::rules::moves::Move;
use crate::search::method::Method;
use crate::search::plan::Plan;
use crate::search::task::Task;
use crate::solvers::beam::Beam;
use crate::solvers::evaluation::Evaluation;

/// Always plays the move that leads to the best position by an [`Evaluation`]: a [`Beam`] of
/// width 1. A baseline, or an easy opponent. If the budget runs low, the game ends with small
/// groups in any order.
///
/// ```
/// use apple_game::{Board, Budget, Evaluation, Greedy};
///
/// let board: Board = "55./123/..4".parse()?;
/// let hasty = Greedy::new().with_evaluation(Evaluation::CellsCleared);
/// assert_eq!(board.check(hasty.solve(&board, &Budget::default()).moves[0]), Ok(4));
/// assert_eq!(board.check(Greedy::new().solve(&board, &Budget::default()).moves[0]), Ok(2));
/// # Ok::<(), apple_game::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Greedy {
    evaluation: Evaluation,
}

impl Greedy {
    /// Plays the smallest group first: [`Evaluation::SmallGroups`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses each move by `evaluation`.
    #[must_use]
    pub fn with_evaluation(self, evaluation: Evaluation) -> Self {
        Self { evaluation }
    }
}

impl Method for Greedy {
    async fn run(&self, task: Task<'_>, start: Plan) -> Solution<Move> {
        let beam = Beam::new().with_evaluation(self.evaluation.clone());
        beam.with_width(1).run(task, start).await
    }
}
