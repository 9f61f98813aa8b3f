#![doc = include_str!("../README.md")]
#![no_std]
#![expect(dead_code, reason = "the codec will use the rest")]

mod integer;
mod limb;
mod numbers;
mod places;
mod terms;

pub use integer::{Integer, Signed, Unsigned};
pub use numbers::{fibonacci, fibonacci_index, fibonacci_numbers, is_fibonacci};
pub use terms::{Terms, smallest_term, terms};
