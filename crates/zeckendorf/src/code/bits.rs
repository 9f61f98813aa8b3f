//! Reading a stream's bits a word at a time.

use super::FirstBit;
use crate::limb::{LIMB, low_bits};
use crate::places::Places;

impl FirstBit {
    /// Converts bytes between this order and the inner one, either way.
    #[inline(always)]
    pub(super) fn convert(self, bytes: &mut [u8]) {
        if self == Self::Highest {
            for byte in bytes {
                *byte = byte.reverse_bits();
            }
        }
    }
}

pub(super) const fn count(bytes: &[u8]) -> u64 {
    bytes.len() as u64 * 8
}

/// At least 57 bits from `offset` on, the first lowest. Past the end they are zeros.
#[inline]
pub(super) fn peek(bytes: &[u8], order: FirstBit, offset: u64) -> u64 {
    let rest = bytes.get((offset / 8) as usize..).unwrap_or_default();
    let big_endian = match rest.first_chunk() {
        Some(&eight) => u64::from_be_bytes(eight),
        None => (rest.iter()).rfold(0, |word, &byte| word >> 8 | u64::from(byte) << 56),
    };
    let word = match order {
        FirstBit::Highest => big_endian.reverse_bits(),
        FirstBit::Lowest => big_endian.swap_bytes(),
    };
    word >> (offset % 8)
}

/// The digits and length of the codeword at `offset`, if it closes within `max_len` bits.
#[inline]
pub(super) fn codeword(
    bytes: &[u8],
    order: FirstBit,
    offset: u64,
    max_len: usize,
) -> Option<(Places, usize)> {
    let mut digits = Places::default();
    for (limb, place) in digits.0.iter_mut().zip((0..max_len).step_by(LIMB)) {
        let word = peek(bytes, order, offset + place as u64);
        let top = (word & word >> 1).trailing_zeros();
        if top < LIMB as u32 {
            *limb = word & low_bits(top + 1);
            let len = place + top as usize + 2;
            return (len <= max_len).then_some((digits, len));
        }
        *limb = word & low_bits(LIMB as u32);
    }
    None
}

/// The offset just past the first two adjacent ones from `offset` on.
pub(super) fn next_close(bytes: &[u8], order: FirstBit, offset: u64) -> Option<u64> {
    (offset..count(bytes)).step_by(LIMB).find_map(|offset| {
        let word = peek(bytes, order, offset);
        let pairs = word & word >> 1;
        (pairs != 0).then(|| offset + u64::from(pairs.trailing_zeros()) + 2)
    })
}
