//! The decoder's hot loops.
//!
//! A run starts in the loop for the shortest codewords, and moves to the next when it
//! meets one that does not fit. Each loop finds the next two adjacent ones in a word, and looks up
//! the digits before them. What no loop takes, and the last few bytes, are left to the caller.

use core::hint::select_unpredictable;

use super::{BATCH, FirstBit};
use crate::cpu::accelerated;
use crate::limb::{LIMB, bytes_value, low_bits};
use crate::numbers::digit_count;

/// The most bytes in one run.
const WINDOW: usize = 2048;
/// The loops look up to this many bytes ahead.
pub(super) const LOOKAHEAD: usize = 16;

const SHORT_DIGITS: u32 = 12;
const MAX_DIGITS: u32 = digit_count(u64::MAX as u128) as u32;

/// The value of each short string of digits: enough for any byte, in one look-up.
static SHORT_VALUES: [u16; 1 << SHORT_DIGITS] = {
    let mut table = [0; _];
    let (mut digits, mut value) = (0, 0);
    while digits < table.len() {
        if digits & digits >> 1 == 0 {
            table[digits] = value;
            value += 1;
        }
        digits += 1;
    }
    table
};

/// Working space for decoding runs of codewords.
pub(super) struct Unpacker {
    /// The stream's bytes in the inner order.
    window: [u8; WINDOW],
    /// How much of the window to fill: a little more than the last run used.
    reach: usize,
    numbers: [u64; BATCH],
}

impl Unpacker {
    pub(super) const fn new() -> Self {
        Self {
            window: [0; _],
            reach: WINDOW / 4,
            numbers: [0; _],
        }
    }

    /// Decodes up to `wanted` numbers that start `skip` bits into `bytes`. Also gives the offset
    /// of the bit after them.
    pub(super) fn unpack(
        &mut self,
        bytes: &[u8],
        order: FirstBit,
        skip: usize,
        wanted: usize,
    ) -> (&[u64], usize) {
        let window = &mut self.window[..bytes.len().min(self.reach)];
        let numbers = &mut self.numbers[..wanted.min(BATCH)];
        let (count, end) = accelerated(
            #[inline(always)]
            || {
                window.copy_from_slice(&bytes[..window.len()]);
                order.convert(window);
                run(window, skip, numbers)
            },
        );
        self.reach = (end / 8 + end / 32 + 4 * LOOKAHEAD).min(WINDOW);
        (&numbers[..count], end)
    }
}

/// Returns how many numbers it decoded, and the offset of the bit after them.
#[inline(always)]
fn run(bytes: &[u8], mut offset: usize, numbers: &mut [u64]) -> (usize, usize) {
    let (at, short_value) = (&mut offset, |digits| SHORT_VALUES[digits as usize].into());
    let mut done = narrow::<4, SHORT_DIGITS>(bytes, at, numbers, short_value);
    done += narrow::<2, 27>(bytes, at, &mut numbers[done..], bytes_value::<0, 4>);
    done += narrow::<1, 48>(bytes, at, &mut numbers[done..], bytes_value::<0, 6>);
    done += wide::<true>(bytes, at, &mut numbers[done..]);
    done += wide::<false>(bytes, at, &mut numbers[done..]);
    (done, offset)
}

#[inline(always)]
fn load(bytes: &[u8], index: usize) -> Option<u64> {
    let eight = bytes.get(index..index + 8)?;
    eight.try_into().ok().map(u64::from_le_bytes)
}

/// Decodes codewords of up to `DIGITS` digits, `PER_LOAD` of which fit 56 bits, and counts them.
/// Each load's address is known a round early, so the loop does not wait for it.
#[inline(always)]
fn narrow<const PER_LOAD: usize, const DIGITS: u32>(
    bytes: &[u8],
    offset: &mut usize,
    numbers: &mut [u64],
    value: impl Fn(u64) -> u64,
) -> usize {
    let mut word = load(bytes, *offset / 8).unwrap_or(0) >> (*offset % 8);
    let (mut held, mut next_byte) = (56 - *offset as u32 % 8, *offset / 8 + 7);
    let mut done = 0;
    'rounds: for numbers in numbers.as_chunks_mut::<PER_LOAD>().0 {
        let Some(more) = load(bytes, next_byte) else {
            break;
        };
        word |= more << held;
        next_byte += (held as usize / 8) ^ 7;
        held |= 56;

        let (mut pairs, mut used) = (word & word >> 1, 0);
        for number in numbers {
            let top = pairs.trailing_zeros();
            if top >= DIGITS {
                break 'rounds;
            }
            *number = value(word & low_bits(top + 1));
            (word, pairs, used) = (word >> (top + 2), pairs >> 2 >> top, used + top + 2);
        }
        (held, done) = (held - used, done + PER_LOAD);
    }
    *offset = 8 * next_byte - held as usize;
    done
}

/// Decodes codewords that fit a `u64`, and counts them. It is quicker if it may stop at one that
/// has only one limb.
#[inline(always)]
fn wide<const TWO_LIMBS: bool>(bytes: &[u8], offset: &mut usize, numbers: &mut [u64]) -> usize {
    for (done, number) in numbers.iter_mut().enumerate() {
        let Some((value, len)) = wide_codeword::<TWO_LIMBS>(bytes, *offset) else {
            return done;
        };
        *number = value;
        *offset += len;
    }
    numbers.len()
}

#[inline(always)]
fn wide_codeword<const TWO_LIMBS: bool>(bytes: &[u8], offset: usize) -> Option<(u64, usize)> {
    let high = load(bytes, offset / 8 + LIMB / 8)? >> (offset % 8);
    let low = load(bytes, offset / 8)? >> (offset % 8);
    let (low_pairs, high_pairs) = (low & low >> 1 & low_bits(LIMB as u32), high & high >> 1);
    if TWO_LIMBS && low_pairs != 0 {
        return None;
    }
    let (top, high) = select_unpredictable(
        low_pairs == 0,
        (
            high_pairs.trailing_zeros() + LIMB as u32,
            up_to_first(high, high_pairs),
        ),
        (low_pairs.trailing_zeros(), 0),
    );
    if top >= MAX_DIGITS {
        return None;
    }
    // Only the last byte of digits can take the sum past `u64`.
    let most = bytes_value::<0, 6>(up_to_first(low, low_pairs)) + bytes_value::<6, 5>(high);
    let value = most.checked_add(bytes_value::<11, 1>(high >> 40))?;
    Some((value, top as usize + 2))
}

/// The bits of `word` up to and including the lowest one of `marks`, or all if it has none.
#[inline(always)]
const fn up_to_first(word: u64, marks: u64) -> u64 {
    word & (marks ^ marks.wrapping_sub(1))
}
