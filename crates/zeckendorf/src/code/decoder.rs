//! The one decoder behind slices, iterators and streams.

use alloc::vec::Vec;

use super::unpacker::{LOOKAHEAD, Unpacker};
use super::{BATCH, Codec, DecodeError, DecodeErrorKind, SHORTEST_RUN, bits};
use crate::Integer;

/// How many more codewords to take singly after a run fails, so that damaged input and huge values
/// do not pay for a run each.
const BACK_OFF: usize = 64;

/// A place in a stream. Each call is given the stream's bytes, less those it was told to forget.
#[derive(Clone, Debug)]
pub(super) struct Decoder<T> {
    codec: Codec<T>,
    /// The next bit to read, within the bytes at hand.
    offset: u64,
    /// The bits of the stream before the bytes at hand.
    forgotten: u64,
    /// How many values have been decoded.
    count: u64,
    /// How many more codewords to take singly.
    singly: usize,
    /// Whether to follow an overlong codeword to its end, in order to go on after it.
    pub(super) recovering: bool,
    /// Where the overlong codeword that is being followed starts in the stream.
    overlong: Option<u64>,
}

/// Why a decoder cannot read on.
pub(super) enum Obstacle {
    /// All that is left is padding or, if more bytes may follow, the start of a codeword.
    EndOfBytes,
    /// A recovering decoder has stepped over this.
    Damage(DecodeError),
}

impl<T: Integer> Decoder<T> {
    const MAX_LEN: usize = Codec::<T>::MAX_LEN;

    pub(super) const fn new(codec: Codec<T>, offset: u64) -> Self {
        Self {
            codec,
            offset,
            forgotten: 0,
            count: 0,
            singly: 0,
            recovering: false,
            overlong: None,
        }
    }

    /// The next bit to read, within the whole stream.
    pub(super) const fn position(&self) -> u64 {
        self.forgotten + self.offset
    }

    /// Forgets the bytes that have been read to their end, and says how many they are.
    #[cfg(feature = "std")]
    pub(super) const fn forget_read_bytes(&mut self) -> usize {
        let bytes = self.offset / 8;
        self.forgotten += bytes * 8;
        self.offset %= 8;
        bytes as usize
    }

    /// Fills `values`, or stops at an [`obstacle`](Self::obstacle). Returns how many it read.
    pub(super) fn read(&mut self, bytes: &[u8], values: &mut [T]) -> usize {
        let mut done = 0;
        while done < values.len() && self.overlong.is_none() {
            if self.has_run(bytes, values.len() - done) {
                done += self.read_runs(bytes, &mut values[done..]);
            } else if let Some(value) = self.read_one(bytes) {
                values[done] = value;
                done += 1;
            } else {
                break;
            }
        }
        self.count += done as u64;
        done
    }

    /// The values up to an [`obstacle`](Self::obstacle).
    pub(super) fn read_all(&mut self, bytes: &[u8]) -> Vec<T> {
        let mut values = Vec::new();
        loop {
            // A codeword has two bits at least. Asking for one more ends the loop.
            let left = bits::count(bytes) - self.offset;
            let wanted = (left / 2 + 1).min(8 * BATCH as u64) as usize;
            let start = values.len();
            values.resize(start + wanted, T::default());
            let done = self.read(bytes, &mut values[start..]);
            values.truncate(start + done);
            if done < wanted {
                // Leave no more to spare than growth by doubling would.
                values.shrink_to((2 * values.len()).max(32));
                return values;
            }
            if start == 0 {
                // Expect the rest to be like the start, and so spare the copying of growth.
                let expected = bits::count(bytes) / (self.offset / 64) * (done as u64 / 64);
                let room = (expected + expected / 32).min(bits::count(bytes) / 2);
                _ = values.try_reserve_exact(room as usize);
            }
        }
    }

    fn has_run(&self, bytes: &[u8], wanted: usize) -> bool {
        let left = bytes.len() - (self.offset / 8) as usize;
        self.singly == 0 && wanted >= SHORTEST_RUN && left >= 2 * LOOKAHEAD
    }

    fn read_runs(&mut self, bytes: &[u8], values: &mut [T]) -> usize {
        let Codec { bias, order, .. } = self.codec;
        let mut unpacker = Unpacker::new();
        let mut done = 0;
        while self.has_run(bytes, values.len() - done) {
            let (rest, skip) = (
                &bytes[(self.offset / 8) as usize..],
                self.offset as usize % 8,
            );
            let (numbers, end) = unpacker.unpack(rest, order, skip, values.len() - done);
            if numbers.is_empty() || !T::narrow(numbers, bias, &mut values[done..]) {
                self.singly = numbers.len() + BACK_OFF;
                break;
            }
            self.offset += (end - skip) as u64;
            done += numbers.len();
        }
        done
    }

    fn read_one(&mut self, bytes: &[u8]) -> Option<T> {
        let (digits, len) = bits::codeword(bytes, self.codec.order, self.offset, Self::MAX_LEN)?;
        let value = self.codec.value(digits)?;
        self.offset += len as u64;
        self.singly = self.singly.saturating_sub(1);
        Some(value)
    }

    /// What stopped [`read`](Self::read). `is_last` says that the stream ends with these bytes.
    pub(super) fn obstacle(&mut self, bytes: &[u8], is_last: bool) -> Obstacle {
        use DecodeErrorKind::{Overlong, TooLarge, Truncated};

        if let Some(start) = self.overlong {
            return self.follow_overlong(bytes, is_last, start);
        }
        let (order, left) = (self.codec.order, bits::count(bytes) - self.offset);
        if left < 8 && bits::peek(bytes, order, self.offset) == 0 {
            return Obstacle::EndOfBytes;
        }
        let (kind, len) = match bits::codeword(bytes, order, self.offset, Self::MAX_LEN) {
            Some((_, len)) => (TooLarge, len as u64),
            None if left >= Self::MAX_LEN as u64 => (Overlong, Self::MAX_LEN as u64),
            None if !is_last => return Obstacle::EndOfBytes,
            None => (Truncated, left),
        };
        if kind == Overlong && self.recovering {
            return self.follow_overlong(bytes, is_last, self.position());
        }
        let error = self.error(kind, self.position() + len);
        self.offset += len;
        Obstacle::Damage(error)
    }

    fn follow_overlong(&mut self, bytes: &[u8], is_last: bool, start: u64) -> Obstacle {
        let close = bits::next_close(bytes, self.codec.order, self.offset);
        if close.is_none() && !is_last {
            // The last bit may yet pair with the next.
            (self.overlong, self.offset) = (Some(start), bits::count(bytes) - 1);
            return Obstacle::EndOfBytes;
        }
        (self.overlong, self.offset) = (None, close.unwrap_or(bits::count(bytes)));
        let error = self.error(DecodeErrorKind::Overlong, self.position());
        Obstacle::Damage(DecodeError { start, ..error })
    }

    /// An error for the bits from here to `end`.
    pub(super) const fn error(&self, kind: DecodeErrorKind, end: u64) -> DecodeError {
        DecodeError {
            kind,
            index: self.count,
            start: self.position(),
            end,
        }
    }
}
