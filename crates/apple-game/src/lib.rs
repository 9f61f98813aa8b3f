#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod anneal;
mod board;
mod bound;
mod error;
mod exact;
mod field;
mod generate;
mod lp;
mod moves;
mod plan;
mod prefix;
mod random;
mod rule;
mod text;

pub use anneal::Annealer;
pub use board::Board;
pub use error::{BoardError, IllegalMove, ParseMoveError};
pub use exact::{Decision, Exact};
pub use lp::{IntegerProgram, ProgramError};
pub use moves::Move;
pub use puzzle_core::{Budget, CancelFlag, Progress, Puzzle, ReplayError, Solution, Solver, Stop};
pub use rule::Rule;
