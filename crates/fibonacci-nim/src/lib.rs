#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod explanation;
mod grundy;
mod openings;
mod position;
mod strategy;
mod text;

pub use explanation::Explanation;
pub use grundy::{GrundyError, GrundyTable};
pub use openings::{LosingOpenings, losing_openings};
pub use position::{IllegalMove, Position, PositionError};
pub use puzzle_core::{Puzzle, ReplayError};
pub use strategy::PerfectPlay;
