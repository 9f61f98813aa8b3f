#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod code;
mod cpu;
mod digits;
mod integer;
mod limb;
mod numbers;
mod places;
mod terms;

pub use bitvec;
#[cfg(feature = "num-bigint")]
pub use num_bigint;

pub use code::{
    Codec, DecodeError, DecodeErrorKind, DecodeIter, EncodeError, FirstBit, decode, encode,
};
#[cfg(feature = "std")]
pub use code::{Reader, StreamError, Writer};
pub use digits::{Digits, DigitsError};
pub use integer::{Integer, Signed, Unsigned};
pub use numbers::{fibonacci, fibonacci_index, fibonacci_numbers, is_fibonacci};
pub use terms::{Terms, smallest_term, terms};
