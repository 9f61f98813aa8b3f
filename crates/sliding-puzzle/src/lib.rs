#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod anytime;
mod at_distance;
mod auto;
mod automaton;
mod board;
mod constructive;
mod direction;
mod error;
mod goal;
mod hint;
mod layout;
pub mod moves;
mod optimal;
mod parallel;
mod permutation;
mod play;
mod scramble;
#[cfg(feature = "svg")]
mod svg;
mod symmetry;
mod tables;
mod text;
mod theory;

pub use anytime::Anytime;
pub use at_distance::DistanceError;
pub use auto::Auto;
pub use board::Board;
pub use constructive::Constructive;
pub use direction::Move;
pub use error::{BoardError, IllegalMove, ParseMoveError, SolveError, Unsolvable};
pub use goal::Goal;
pub use hint::Hints;
pub use optimal::{AllSolutions, Optimal, OutOfBudget};
pub use permutation::{Parity, ParsePermutationError, Permutation};
pub use puzzle_core::{
    Budget, CancelFlag, Progress, Puzzle, ReplayError, Solution, Solver, Stop, TextError,
};
#[cfg(feature = "svg")]
pub use svg::SvgError;
pub use tables::{TableError, TableSize, Tables, TablesBuilder};
