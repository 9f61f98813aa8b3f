//! Fibonacci coding: each number's digits from the lowest, then a closing one.
//!
//! Inside, the first bit of a stream is always the lowest of its word, so that an addition carries
//! along the stream. The other order is a reversal of each byte on the way in or out.

mod bits;
mod codeword;
mod decoder;
mod error;
mod iter;
mod packer;
#[cfg(feature = "std")]
mod stream;
mod unpacker;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use self::decoder::{Decoder, Obstacle};
use self::packer::Packer;
use crate::{Integer, Signed, Unsigned};

pub use error::{DecodeError, DecodeErrorKind, EncodeError};
pub use iter::DecodeIter;
#[cfg(feature = "std")]
pub use stream::{Reader, StreamError, Writer};

/// How many values are handled at a time.
const BATCH: usize = 512;
/// Fewer values than this do not pay for setting up the hot loops, and go singly.
const SHORTEST_RUN: usize = 12;

/// The Fibonacci code of `values`, first bit on top, padded with zeros to a whole byte.
/// [`Codec`] has the options.
///
/// ```
/// let bytes = zeckendorf::encode(&[1u32, 2, 3, 4, 65, 1000])?;
/// assert_eq!(bytes, [0xd9, 0xda, 0x46, 0x08, 0x06]);
/// # Ok::<(), zeckendorf::EncodeError>(())
/// ```
///
/// # Errors
/// A value is zero, which only [`Codec::zero_based`] can code.
pub fn encode<T: Unsigned>(values: &[T]) -> Result<Vec<u8>, EncodeError> {
    Codec::new().encode(values)
}

/// The values that [`encode`] turned into `bytes`.
///
/// ```
/// let values = zeckendorf::decode::<u32>(&[0xd9, 0xda, 0x46, 0x08, 0x06])?;
/// assert_eq!(values, [1, 2, 3, 4, 65, 1000]);
/// # Ok::<(), zeckendorf::DecodeError>(())
/// ```
///
/// # Errors
/// A codeword is cut short, or does not fit `T`. Most other damage cannot be detected.
pub fn decode<T: Unsigned>(bytes: &[u8]) -> Result<Vec<T>, DecodeError> {
    Codec::new().decode(bytes)
}

/// Which end of a byte holds its first bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FirstBit {
    /// The top bit, as in the `fibonacci_codec` crate.
    #[default]
    Highest,
    /// The lowest bit, as in sdsl-lite.
    Lowest,
}

/// A way of coding values of type `T`: which values have codewords, and the order of bits.
///
/// | Constructor | The values that `11`, `011`, `0011`, `1011` stand for |
/// |---|---|
/// | [`new`](Self::new) | 1, 2, 3, 4 |
/// | [`zero_based`](Self::zero_based) | 0, 1, 2, 3 |
/// | [`zigzag`](Self::zigzag) | 0, -1, 1, -2 |
///
/// The bytes do not record these choices, so decode with the same. They do not depend on the
/// width of `T`: any type that holds the values reads them.
///
/// ```
/// use zeckendorf::Codec;
///
/// let bytes = Codec::<i8>::zigzag().encode(&[0, -1, 127])?;
/// assert_eq!(Codec::<i64>::zigzag().decode(&bytes)?, [0, -1, 127]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Codec<T> {
    /// What is added to a value's rank to give the number that is coded.
    bias: u64,
    order: FirstBit,
    values: PhantomData<T>,
}

impl<T: Unsigned> Codec<T> {
    /// The standard code, for values from 1.
    ///
    /// ```
    /// assert_eq!(zeckendorf::Codec::<u8>::new().encode(&[1]), Ok(vec![0b1100_0000]));
    /// ```
    pub const fn new() -> Self {
        Self::biased(0)
    }

    /// The code for every value of `T`, in which each gets the codeword of the next.
    ///
    /// ```
    /// let bytes = zeckendorf::Codec::zero_based().encode(&[0, u8::MAX]);
    /// assert_eq!(bytes, Ok(vec![0b11_010000, 0b1000011_0]));
    /// ```
    pub const fn zero_based() -> Self {
        Self::biased(1)
    }
}

impl<T: Signed> Codec<T> {
    /// The code for every value of a signed type, shortest for those nearest zero.
    ///
    /// ```
    /// let bytes = zeckendorf::Codec::zigzag().encode(&[0, -1]);
    /// assert_eq!(bytes, Ok(vec![0b11_011_000]));
    /// ```
    pub const fn zigzag() -> Self {
        Self::biased(1)
    }
}

impl<T: Unsigned> Default for Codec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Integer> Codec<T> {
    const fn biased(bias: u64) -> Self {
        Self {
            bias,
            order: FirstBit::Highest,
            values: PhantomData,
        }
    }

    /// The same code, with this order of bits in each byte.
    ///
    /// ```
    /// use zeckendorf::{FirstBit, Codec};
    ///
    /// let sdsl = Codec::<u64>::new().with_first_bit(FirstBit::Lowest);
    /// assert_eq!(sdsl.decode(&[0x9b, 0x5b, 0x62, 0x10, 0x60])?, [1, 2, 3, 4, 65, 1000]);
    /// # Ok::<(), zeckendorf::DecodeError>(())
    /// ```
    pub const fn with_first_bit(self, order: FirstBit) -> Self {
        Self { order, ..self }
    }

    /// The codewords of `values`, padded with zeros to a whole byte.
    ///
    /// ```
    /// let bytes = zeckendorf::Codec::<u16>::new().encode(&[19, 1]);
    /// assert_eq!(bytes, Ok(vec![0b1001011_1, 0b1_0000000]));
    /// ```
    ///
    /// # Errors
    /// A value is zero, and the codec is from [`new`](Self::new).
    pub fn encode(self, values: &[T]) -> Result<Vec<u8>, EncodeError> {
        let mut packer = Packer::new(self.order);
        self.pack(values, &mut packer)?;
        Ok(packer.finish())
    }

    /// [`encode`](Self::encode) for the values of an iterator.
    ///
    /// ```
    /// let bytes = zeckendorf::Codec::new().encode_iter(1..=3u32);
    /// assert_eq!(bytes, zeckendorf::encode(&[1u32, 2, 3]));
    /// ```
    ///
    /// # Errors
    /// A value is zero, and the codec is from [`new`](Self::new).
    pub fn encode_iter(self, values: impl IntoIterator<Item = T>) -> Result<Vec<u8>, EncodeError> {
        let mut values = values.into_iter();
        let (mut packer, mut batch) = (Packer::new(self.order), Vec::new());
        loop {
            batch.clear();
            batch.extend(values.by_ref().take(BATCH));
            self.pack(&batch, &mut packer)?;
            if batch.len() < BATCH {
                return Ok(packer.finish());
            }
        }
    }

    /// Keeps the first `bit_len` bits of `bytes`, adds the codewords of `values` straight after,
    /// pads, and returns the new length in bits.
    ///
    /// This is how to extend a stream. Two padded streams joined end to end decode wrongly.
    ///
    /// ```
    /// let codec = zeckendorf::Codec::<u32>::new();
    /// let mut bytes = Vec::new();
    /// let bit_len = codec.append(&mut bytes, 0, &[1, 2])?;
    /// assert_eq!(codec.append(&mut bytes, bit_len, &[3])?, 9);
    /// assert_eq!(bytes, codec.encode(&[1, 2, 3])?);
    /// # Ok::<(), zeckendorf::EncodeError>(())
    /// ```
    ///
    /// # Errors
    /// `bytes` has fewer than `bit_len` bits, or a value is zero and the codec is from
    /// [`new`](Self::new). `bytes` is then unchanged.
    pub fn append(
        self,
        bytes: &mut Vec<u8>,
        bit_len: u64,
        values: &[T],
    ) -> Result<u64, EncodeError> {
        EncodeError::check_room(bit_len, bits::count(bytes))?;
        let whole = (bit_len / 8) as usize;
        let mut packer = Packer::new(self.order);
        packer.copy_bits(&bytes[whole..], (bit_len % 8) as u32);
        self.pack(values, &mut packer)?;

        let bit_len = bit_len / 8 * 8 + packer.bit_len();
        bytes.truncate(whole);
        bytes.extend(packer.finish());
        Ok(bit_len)
    }

    /// All the values in `bytes`. Up to seven zero bits at the end are padding.
    ///
    /// ```
    /// use zeckendorf::{Codec, DecodeErrorKind};
    ///
    /// let bytes = zeckendorf::encode(&[7u16, 300])?;
    /// assert_eq!(Codec::<u16>::new().decode(&bytes)?, [7, 300]);
    ///
    /// let error = Codec::<u8>::new().decode(&bytes).unwrap_err();
    /// assert_eq!((error.kind, error.index, error.start), (DecodeErrorKind::TooLarge, 1, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A codeword is cut short, or does not fit `T`. Most other damage cannot be detected.
    pub fn decode(self, bytes: &[u8]) -> Result<Vec<T>, DecodeError> {
        let mut decoder = Decoder::new(self, 0);
        let values = decoder.read_all(bytes);
        match decoder.obstacle(bytes, true) {
            Obstacle::Damage(error) => Err(error),
            Obstacle::EndOfBytes => Ok(values),
        }
    }

    /// Fills `values` from the codewords that start at bit `offset`, and returns the offset of the
    /// bit after them. What lies outside them can be anything. This does not allocate.
    ///
    /// ```
    /// let codec = zeckendorf::Codec::<u32>::new();
    /// let bytes = codec.encode(&[1, 2, 3, 4, 5])?;
    ///
    /// let mut pair = [0; 2];
    /// let offset = codec.decode_into(&bytes, 0, &mut pair)?;
    /// assert_eq!((pair, offset), ([1, 2], 5));
    /// codec.decode_into(&bytes, offset, &mut pair)?;
    /// assert_eq!(pair, [3, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The bytes run out, or a codeword does not fit `T`. Of `values`, only those before the
    /// error's `index` are then meaningful.
    pub fn decode_into(
        self,
        bytes: &[u8],
        offset: u64,
        values: &mut [T],
    ) -> Result<u64, DecodeError> {
        let mut decoder = Decoder::new(self, offset);
        if offset > bits::count(bytes) {
            return Err(decoder.error(DecodeErrorKind::Truncated, offset));
        }
        if decoder.read(bytes, values) == values.len() {
            return Ok(decoder.position());
        }
        Err(match decoder.obstacle(bytes, true) {
            Obstacle::Damage(error) => error,
            Obstacle::EndOfBytes => decoder.error(DecodeErrorKind::Truncated, bits::count(bytes)),
        })
    }

    /// The values in `bytes`, decoded as they are asked for. The iterator ends after an error,
    /// unless it is made [`recovering`](DecodeIter::recovering).
    ///
    /// ```
    /// let codec = zeckendorf::Codec::<u64>::new();
    /// let bytes = codec.encode_iter(1..=100)?;
    /// assert_eq!(codec.decode_iter(&bytes).sum::<Result<u64, _>>()?, 5050);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decode_iter(self, bytes: &[u8]) -> DecodeIter<'_, T> {
        DecodeIter::new(self, bytes)
    }

    /// Adds `values` to `packer`, up to the first that has no codeword.
    fn pack(self, values: &[T], packer: &mut Packer) -> Result<(), EncodeError> {
        for batch in values.chunks(BATCH) {
            if batch.len() < SHORTEST_RUN || !self.pack_batch(batch, packer) {
                for &value in batch {
                    packer.push_codeword(self.codeword(value, packer.count())?);
                }
            }
        }
        Ok(())
    }

    /// Adds all of `batch` at once, unless some value needs more care.
    fn pack_batch(self, batch: &[T], packer: &mut Packer) -> bool {
        let numbers = &mut [0; BATCH][..batch.len()];
        T::widen(batch, self.bias, numbers);
        packer.push_numbers(numbers)
    }
}

impl<T> fmt::Debug for Codec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("type", &core::any::type_name::<T>())
            .field("codes_zero", &(self.bias == 1))
            .field("order", &self.order)
            .finish()
    }
}
