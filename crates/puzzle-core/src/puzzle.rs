use alloc::boxed::Box;
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::error::Error;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use crate::{Budget, Solution};

/// A position in a game, with everything that decides how it goes on.
///
/// The [crate documentation](crate) implements one.
pub trait Puzzle: Clone {
    /// One move. Its text form parses back to the same move.
    type Move: Copy + Eq + Hash + Debug + Display + FromStr<Err: Error + Send + Sync + 'static>;
    /// Why a move was refused.
    type IllegalMove: Error + Send + Sync + 'static;

    /// Each distinct legal move, once. Lazy, because a position can have 10^19 of them.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a listed move, or another spelling of one.
    ///
    /// # Errors
    /// The move is illegal here. The position is then unchanged.
    fn play(&mut self, mv: Self::Move) -> Result<(), Self::IllegalMove>;

    /// Whether the game has ended: it is solved, won, or has no move left.
    fn is_over(&self) -> bool;

    /// The position after playing `moves` in order.
    ///
    /// # Errors
    /// A move is illegal; the error has its index.
    fn replay(
        &self,
        moves: impl IntoIterator<Item: Borrow<Self::Move>>,
    ) -> Result<Self, ReplayError<Self::IllegalMove>> {
        let mut position = self.clone();
        for (index, mv) in moves.into_iter().enumerate() {
            position
                .play(*mv.borrow())
                .map_err(|cause| ReplayError::new(index, cause))?;
        }
        Ok(position)
    }
}

/// A method of solving a [`Puzzle`], built once and used for many positions.
///
/// The [crate documentation](crate) implements one.
pub trait Solver<P: Puzzle> {
    /// Why a position has no answer at all.
    type Error: Error + Send + Sync + 'static;

    /// The best solution found within `budget`.
    ///
    /// # Errors
    /// The position has no solution, or is one that this solver cannot take. Running out of
    /// budget is not an error: the best answer so far comes back, and [`Solution::stop`] says so.
    fn solve(&self, puzzle: &P, budget: &Budget) -> Result<Solution<P::Move>, Self::Error>;
}

/// Lets a solver chosen at run time go wherever a `Solver` does.
macro_rules! forward_solver {
    ($($pointer:ty),*) => {$(
        impl<P: Puzzle, S: Solver<P> + ?Sized> Solver<P> for $pointer {
            type Error = S::Error;

            fn solve(&self, puzzle: &P, budget: &Budget) -> Result<Solution<P::Move>, S::Error> {
                S::solve(self, puzzle, budget)
            }
        }
    )*};
}
forward_solver!(&S, Box<S>, Arc<S>);

/// The first illegal move of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("move {} is illegal: {cause}", .index.saturating_add(1))]
#[non_exhaustive]
pub struct ReplayError<E> {
    /// The move's index, from zero. The message counts from one.
    pub index: usize,
    /// Why it was refused.
    pub cause: E,
}

impl<E> ReplayError<E> {
    /// The error for the move at `index`.
    pub const fn new(index: usize, cause: E) -> Self {
        Self { index, cause }
    }
}
