use alloc::vec::Vec;

use puzzle_core::{ReplayError, Search, Solution, Stop};

use crate::rules::board::Board;
use crate::rules::direction::Move;
use crate::rules::error::{IllegalMove, Unsolvable};
use crate::rules::moves;

// Rustdoc shows what these stand for.
pub(crate) type Solved = Result<Solution<Move>, SolveError>;
pub(crate) type Started = Result<Search<Move>, SolveError>;

/// Why a solver has no answer. Running out of budget is not an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No moves reach the goal.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The earlier solution of a warm start has an illegal move.
    #[error("in the earlier solution, {0}")]
    EarlierIllegal(ReplayError<IllegalMove>),
    /// The earlier solution of a warm start does not end at the goal.
    #[error("the earlier solution does not reach the goal")]
    EarlierUnfinished,
}

// Not `#[from]`, which would make the cause the source as well as a part of the message.
impl From<ReplayError<IllegalMove>> for SolveError {
    fn from(error: ReplayError<IllegalMove>) -> Self {
        Self::EarlierIllegal(error)
    }
}

/// Checks that `board` has a solution and that any `earlier` moves are one. Gives those, less the
/// moves that undo each other.
pub(crate) fn checked_solution(
    board: &Board,
    earlier: Option<&[Move]>,
) -> Result<Option<Vec<Move>>, SolveError> {
    board.check_solvable()?;
    match earlier {
        Some(moves) if !board.replay(moves)?.is_solved() => Err(SolveError::EarlierUnfinished),
        _ => Ok(earlier.map(moves::cancel)),
    }
}

/// The budget ran out before the work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search ended early: {stop}")]
#[non_exhaustive]
pub struct OutOfBudget {
    /// Which limit was met.
    pub stop: Stop,
}

impl OutOfBudget {
    /// A meter's word to stop, as an error for `?`.
    pub(crate) fn check(stop: Option<Stop>) -> Result<(), Self> {
        stop.map_or(Ok(()), |stop| Err(Self { stop }))
    }
}

/// How one pass of IDA* under one bound ended: with a solution, with none to find, or early.
pub(crate) type Pass<T = Vec<Move>> = Result<Option<T>, OutOfBudget>;
