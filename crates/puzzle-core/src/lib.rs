#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod budget;
mod clock;
#[doc(hidden)]
pub mod grid;
mod meter;
mod puzzle;
mod solution;
mod text_form;

pub use budget::{Budget, CancelFlag, Progress};
pub use grid::TextError;
pub use meter::Meter;
pub use puzzle::{Puzzle, ReplayError, Solver};
pub use solution::{Solution, Stop};
