#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod anneal;
mod auto;
mod beam;
mod board;
mod bound;
mod error;
mod evaluation;
mod exact;
mod field;
mod game;
mod generate;
mod greedy;
mod lp;
mod moves;
mod plan;
mod prefix;
mod random;
mod rule;
#[cfg(feature = "svg")]
mod svg;
mod text;

pub use anneal::Annealer;
pub use auto::Auto;
pub use beam::Beam;
pub use board::Board;
pub use error::{BoardError, IllegalMove, ParseMoveError};
pub use evaluation::Evaluation;
pub use exact::{Decision, Exact};
pub use game::Game;
pub use greedy::Greedy;
pub use lp::{IntegerProgram, ProgramError};
pub use moves::Move;
pub use puzzle_core::{
    Budget, CancelFlag, Progress, Puzzle, ReplayError, Solution, Solver, Stop, TextError,
};
pub use rule::Rule;
