//! The shared traits, by each solver's own `solve` and `improve`.

use puzzle_core::{Budget, Improve, Solution, Solver};

use crate::rules::board::Board;
use crate::rules::direction::Move;
use crate::rules::grouped::grouped_board::GroupedBoard;
use crate::search::error::SolveError;
use crate::solvers::anytime::Anytime;
use crate::solvers::auto::Auto;
use crate::solvers::constructive::Constructive;
use crate::solvers::grouped::group_solver::GroupSolver;
use crate::solvers::optimal::Optimal;

type Answer = Result<Solution<Move>, SolveError>;

macro_rules! solvers {
    ($board:ty: $($solver:ty),*) => {$(
        impl Solver<$board> for $solver {
            type Error = SolveError;

            fn solve(&self, board: &$board, budget: &Budget) -> Answer {
                Self::solve(self, board, budget)
            }
        }

        impl Improve<$board> for $solver {
            fn solve_from(&self, board: &$board, earlier: &[Move], budget: &Budget) -> Answer {
                self.improve(board, earlier, budget)
            }
        }
    )*};
}
solvers!(Board: Anytime, Auto, Constructive, Optimal);
solvers!(GroupedBoard: GroupSolver);
