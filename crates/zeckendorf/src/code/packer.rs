//! The encoder's hot loops.
//!
//! Numbers go in groups. The largest in a group picks a loop with no branch on the data, and each
//! step runs over the whole group before the next, so that the arithmetic vectorises.

use alloc::vec::Vec;

use super::{FirstBit, bits};
use crate::cpu::accelerated;
use crate::limb::{CHUNK, LIMB, chunk_digits, low_bits, split_chunk, split_limbs};
use crate::places::Places;

const GROUP: usize = 64;
/// Room for the codewords of a group, at 93 bits each.
const GROUP_BYTES: usize = 768;
const SINK_BYTES: usize = 2048;

/// Numbers below this have codewords of up to 14 bits, four of which make one store.
const SHORT: usize = 512;

/// The codeword of each short number, and its length.
static SHORT_CODEWORDS: [(u16, u8); SHORT] = {
    let mut table = [(0, 0); SHORT];
    let mut n = 1;
    while n < SHORT {
        let (codeword, len) = close(chunk_digits(n as u32));
        table[n] = (codeword as u16, len as u8);
        n += 1;
    }
    table
};

/// A stream being written.
#[derive(Debug)]
pub(super) struct Packer {
    order: FirstBit,
    /// The bytes that are complete, already in `order`.
    pub(super) bytes: Vec<u8>,
    partial: Partial,
    count: u64,
}

/// The bits, fewer than eight, that do not yet make a byte.
#[derive(Clone, Copy, Debug, Default)]
struct Partial {
    bits: u64,
    len: u32,
}

impl Partial {
    /// Adds up to 56 bits, and gives back eight bytes and how many of them are complete.
    #[inline(always)]
    const fn add(&mut self, bits: u64, len: u32) -> ([u8; 8], usize) {
        let (word, len) = (self.bits | bits << self.len, self.len + len);
        (self.bits, self.len) = (word >> (len & 56), len % 8);
        (word.to_le_bytes(), len as usize / 8)
    }
}

impl Packer {
    pub(super) fn new(order: FirstBit) -> Self {
        Self {
            order,
            bytes: Vec::new(),
            partial: Partial::default(),
            count: 0,
        }
    }

    /// How many codewords have been added.
    pub(super) const fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn bit_len(&self) -> u64 {
        bits::count(&self.bytes) + u64::from(self.partial.len)
    }

    /// Adds the first `len` bits of `bytes`, at most a limb.
    pub(super) fn copy_bits(&mut self, bytes: &[u8], len: u32) {
        self.push_bits(bits::peek(bytes, self.order, 0) & low_bits(len), len);
    }

    pub(super) fn push_codeword(&mut self, ones: Places) {
        let len = ones.bits().len();
        for (limb, place) in ones.0.into_iter().zip((0..len).step_by(LIMB)) {
            self.push_bits(limb, LIMB.min(len - place) as u32);
        }
        self.count += 1;
    }

    fn push_bits(&mut self, bits: u64, len: u32) {
        let (bytes, complete) = self.partial.add(bits, len);
        self.push_bytes(&bytes[..complete]);
    }

    #[inline(always)]
    fn push_bytes(&mut self, bytes: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.order.convert(&mut self.bytes[start..]);
    }

    /// Adds the codewords of `numbers`, unless one is zero.
    pub(super) fn push_numbers(&mut self, numbers: &[u64]) -> bool {
        accelerated(
            #[inline(always)]
            || self.push_groups(numbers),
        )
    }

    #[inline(always)]
    fn push_groups(&mut self, numbers: &[u64]) -> bool {
        if numbers.iter().fold(false, |any, &n| any | (n == 0)) {
            return false;
        }
        let mut sink = Sink {
            bytes: &mut [0; _],
            len: 0,
            partial: self.partial,
        };
        for group in numbers.chunks(GROUP) {
            sink.put_group(group);
            if sink.len > SINK_BYTES - GROUP_BYTES {
                self.push_bytes(&sink.bytes[..sink.len]);
                sink.len = 0;
            }
        }
        self.push_bytes(&sink.bytes[..sink.len]);
        self.partial = sink.partial;
        self.count += numbers.len() as u64;
        true
    }

    /// Pads the stream to a whole byte.
    pub(super) fn pad(&mut self) {
        self.push_bits(0, (8 - self.partial.len) % 8);
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.pad();
        self.bytes
    }
}

/// Bits on their way to a [`Packer`], in a buffer that takes a whole word at every store.
struct Sink<'a> {
    bytes: &'a mut [u8; SINK_BYTES + 8],
    len: usize,
    partial: Partial,
}

impl Sink<'_> {
    #[inline(always)]
    fn put(&mut self, (bits, len): (u64, u32)) {
        let (bytes, complete) = self.partial.add(bits, len);
        self.bytes[self.len % SINK_BYTES..][..8].copy_from_slice(&bytes);
        self.len += complete;
    }

    #[inline(always)]
    fn put_group(&mut self, numbers: &[u64]) {
        let union = numbers.iter().fold(0, |union, n| union | n);
        if union < SHORT as u64 {
            self.put_short(numbers);
        } else if union < 1 << 33 {
            self.put_medium(numbers);
        } else {
            self.put_long(numbers);
        }
    }

    #[inline(always)]
    fn put_short(&mut self, numbers: &[u64]) {
        let joined = |numbers: &[u64]| {
            numbers.iter().fold((0, 0), |(bits, len), &n| {
                let (codeword, added) = SHORT_CODEWORDS[n as usize % SHORT];
                (bits | u64::from(codeword) << len, len + u32::from(added))
            })
        };
        let (fours, rest) = numbers.as_chunks::<4>();
        for four in fours {
            self.put(joined(four));
        }
        self.put(joined(rest));
    }

    #[inline(always)]
    fn put_medium(&mut self, numbers: &[u64]) {
        let chunks = Chunks::of(numbers);
        for i in 0..numbers.len().min(GROUP) {
            self.put(close(chunks.digits(i)));
        }
    }

    #[inline(always)]
    fn put_long(&mut self, numbers: &[u64]) {
        let (mut highs, mut lows) = ([0; GROUP], [0; GROUP]);
        let len = numbers.len().min(GROUP);
        for i in 0..len {
            (highs[i], lows[i]) = split_limbs(numbers[i]);
        }
        let all_long = highs[..len]
            .iter()
            .fold(true, |all, &high| all & (high != 0));
        let (highs, lows) = (Chunks::of(&highs[..len]), Chunks::of(&lows[..len]));
        if all_long {
            for i in 0..len {
                let (high, low) = (highs.digits(i), lows.digits(i));
                self.put((low, LIMB as u32));
                self.put(close(high));
            }
            return;
        }
        for i in 0..len {
            let (high, low) = (highs.digits(i), lows.digits(i));
            let (skipped, top) =
                core::hint::select_unpredictable(high == 0, (0, low), (LIMB as u32, high));
            self.put((low & low_bits(skipped), skipped));
            self.put(close(top));
        }
    }
}

/// The values of the three chunks of each limb in a group, lowest first.
struct Chunks([[u32; GROUP]; 3]);

impl Chunks {
    #[inline(always)]
    fn of(limbs: &[u64]) -> Self {
        let mut chunks = Self([[0; GROUP]; 3]);
        let [lows, middles, highs] = &mut chunks.0;
        for i in 0..limbs.len().min(GROUP) {
            (highs[i], lows[i]) = split_chunk::<{ 2 * CHUNK }>(limbs[i]);
        }
        for i in 0..limbs.len().min(GROUP) {
            (middles[i], lows[i]) = split_chunk::<CHUNK>(lows[i].into());
        }
        chunks
    }

    #[inline(always)]
    fn digits(&self, i: usize) -> u64 {
        let digits = |chunk: usize| chunk_digits(self.0[chunk][i]) << (chunk * CHUNK);
        digits(0) | digits(1) | digits(2)
    }
}

/// `digits` with a closing one after the highest, and their length.
#[inline(always)]
const fn close(digits: u64) -> (u64, u32) {
    let count = u64::BITS - digits.leading_zeros();
    (digits | 1 << count, count + 1)
}
