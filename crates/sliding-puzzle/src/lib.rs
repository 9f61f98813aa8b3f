#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod board;
mod constructive;
mod direction;
mod error;
mod goal;
mod layout;
pub mod moves;
mod permutation;
mod play;
mod scramble;
mod text;
mod theory;

pub use board::Board;
pub use constructive::Constructive;
pub use direction::Move;
pub use error::{BoardError, IllegalMove, ParseMoveError, SolveError, Unsolvable};
pub use goal::Goal;
pub use permutation::{Parity, ParsePermutationError, Permutation};
pub use puzzle_core::{
    Budget, CancelFlag, Progress, Puzzle, ReplayError, Solution, Solver, Stop, TextError,
};
