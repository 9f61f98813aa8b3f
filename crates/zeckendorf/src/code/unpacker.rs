//! The decoder's hot loops.
//!
//! A first pass lists where the codewords end, a word at a time. A second takes them in groups,
//! whose longest picks a loop with no branch on the data, and sums a table entry for each byte of
//! digits. Anything out of the ordinary ends the run, and is left to the caller.

use super::cpu::accelerated;
use super::{BATCH, BitOrder};
use crate::limb::{LIMB, bytes_value, low_bits};

const GROUP: usize = 32;
/// The most bytes in one run.
const WINDOW: usize = 2048;
/// The bytes that are copied into the window at a time.
const LINE: usize = 64;
/// The codeword of `u64::MAX` is this long.
const MAX_LEN: u16 = 93;

/// Working space for decoding runs of codewords.
pub(super) struct Unpacker {
    /// The stream's bytes in the inner order, and room to load past their end.
    window: [u8; WINDOW + 16],
    /// Codeword `i` lies between bounds `i` and `i + 1`. A word can add 32 past a full batch.
    bounds: [u16; 1 + BATCH + 32],
    numbers: [u64; BATCH],
}

impl Unpacker {
    pub(super) const fn new() -> Self {
        Self {
            window: [0; _],
            bounds: [0; _],
            numbers: [0; _],
        }
    }

    /// Decodes up to `wanted` numbers that start `skip` bits (under 8) into `bytes`. Also says
    /// whether it stopped short of a long codeword.
    pub(super) fn unpack(
        &mut self,
        bytes: &[u8],
        order: BitOrder,
        skip: u32,
        wanted: usize,
    ) -> (&[u64], bool) {
        let (found, decoded) = accelerated(
            #[inline(always)]
            || {
                let found = self.find_bounds(bytes, order, skip, wanted.min(BATCH));
                (found, self.evaluate(found))
            },
        );
        (&self.numbers[..decoded], decoded < found || found == 0)
    }

    /// The bits that the first `count` codewords of the last run take up.
    pub(super) fn span(&self, count: usize) -> u64 {
        (self.bounds[count] - self.bounds[0]).into()
    }

    #[inline(always)]
    fn find_bounds(&mut self, bytes: &[u8], order: BitOrder, skip: u32, wanted: usize) -> usize {
        self.bounds[0] = skip as u16;
        let (mut count, mut open, mut keep) = (0, 0, u64::MAX << skip);
        let lines = self.window.as_chunks_mut::<LINE>().0;
        let mut offset = 1;
        for (line, source) in lines.iter_mut().zip(bytes.chunks(LINE)) {
            match source.first_chunk() {
                Some(whole) => *line = *whole,
                None => {
                    line.fill(0);
                    line[..source.len()].copy_from_slice(source);
                }
            }
            order.convert(line);
            for &word in line.as_chunks().0 {
                let word = u64::from_le_bytes(word) & keep;
                let closers = closing_ones(word, open);
                (open, keep) = ((word ^ closers) >> 63, u64::MAX);
                let slots = self.bounds[1 + count..].first_chunk_mut();
                list_ones(closers, offset, slots.expect("there is room for a word"));
                count += closers.count_ones() as usize;
                offset += 64;
                if count >= wanted {
                    return wanted;
                }
            }
        }
        count
    }

    /// Works out the first `count` numbers, up to a group with one past `u64`.
    #[inline(always)]
    fn evaluate(&mut self, count: usize) -> usize {
        // Stand-in codewords fill the last group.
        for i in count..count.next_multiple_of(GROUP) {
            self.bounds[i + 1] = self.bounds[i] + 2;
        }
        let groups = self.numbers.as_chunks_mut::<GROUP>().0;
        for (numbers, first) in groups.iter_mut().zip((0..count).step_by(GROUP)) {
            let bounds = &self.bounds[first..=first + GROUP];
            let mut digit_counts = [0; GROUP];
            let mut most = 0;
            for i in 0..GROUP {
                digit_counts[i] = bounds[i + 1] - bounds[i] - 1;
                most = digit_counts[i].max(most);
            }
            let group = Group {
                window: &self.window,
                bounds,
                digit_counts: &digit_counts,
            };
            match most + 1 {
                ..=14 => group.evaluate::<4, 2>(numbers),
                15..=28 => group.evaluate::<2, 4>(numbers),
                29..=49 => group.evaluate::<1, 6>(numbers),
                50..=MAX_LEN if group.evaluate_long(numbers) => {}
                _ => return first,
            }
        }
        count
    }
}

/// The ones of `word` that close a codeword. `open` is 1 if the word before ended on a digit one.
///
/// A run of ones pairs off from its start, so its closers are the ones at an odd distance from it.
/// Adding the starts of the runs that begin on an even bit carries through just those runs.
#[inline(always)]
const fn closing_ones(word: u64, open: u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let starts = word & !(word << 1 | open);
    word & (word.wrapping_add(starts & EVEN) ^ !EVEN)
}

/// Lists `offset` plus the index of each one. It goes in fixed strides, which a processor
/// predicts well, and so may leave rubbish in the slots that follow.
#[inline(always)]
fn list_ones(mut word: u64, offset: u16, slots: &mut [u16; 32]) {
    let mut list = |slots: &mut [u16]| {
        for slot in slots {
            *slot = offset + word.trailing_zeros() as u16;
            word &= word.wrapping_sub(1);
        }
        word != 0
    };
    let _ = list(&mut slots[..2])
        && list(&mut slots[2..7])
        && list(&mut slots[7..14])
        && list(&mut slots[14..22])
        && list(&mut slots[22..]);
}

struct Group<'a> {
    window: &'a [u8; WINDOW + 16],
    bounds: &'a [u16],
    digit_counts: &'a [u16; GROUP],
}

impl Group<'_> {
    /// At least 57 bits from `SKIP` bytes into codeword `i`.
    #[inline(always)]
    fn load<const SKIP: usize>(&self, i: usize) -> u64 {
        let start = usize::from(self.bounds[i]);
        let bytes = &self.window[start / 8 % WINDOW + SKIP..][..8];
        u64::from_le_bytes(bytes.try_into().expect("eight bytes")) >> (start % 8)
    }

    /// For when `PER_LOAD` codewords fit one load, and the digits of each fit `BYTES`.
    #[inline(always)]
    fn evaluate<const PER_LOAD: usize, const BYTES: usize>(&self, numbers: &mut [u64; GROUP]) {
        for (load, numbers) in numbers.as_chunks_mut::<PER_LOAD>().0.iter_mut().enumerate() {
            let mut word = self.load::<0>(load * PER_LOAD);
            for (i, number) in numbers.iter_mut().enumerate() {
                let count = u32::from(self.digit_counts[load * PER_LOAD + i]);
                *number = bytes_value::<0, BYTES>(word & low_bits(count));
                word = word >> count >> 1;
            }
        }
    }

    /// For codewords of up to two limbs. Says whether they all fit.
    #[inline(always)]
    fn evaluate_long(&self, numbers: &mut [u64; GROUP]) -> bool {
        let mut overflowed = false;
        for (i, number) in numbers.iter_mut().enumerate() {
            let count = u32::from(self.digit_counts[i]);
            let low_count = count.min(LIMB as u32);
            let low = self.load::<0>(i) & low_bits(low_count);
            let high = self.load::<6>(i) & low_bits(count - low_count);
            // Only the last byte of digits can take the sum past `u64`.
            let most = bytes_value::<0, 6>(low) + bytes_value::<6, 5>(high);
            let (sum, carry) = most.overflowing_add(bytes_value::<11, 1>(high >> 40));
            *number = sum;
            overflowed |= carry;
        }
        !overflowed
    }
}
