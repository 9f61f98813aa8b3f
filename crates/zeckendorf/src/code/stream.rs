//! Coding over `Read` and `Write`, in constant memory.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use std::io::{self, Read, Write};

use super::iter::Lookahead;
use super::packer::Packer;
use super::{BATCH, Codec, DecodeError, EncodeError};
use crate::Integer;

/// The bytes that are read or written at a time.
const BUFFER: usize = 16 * 1024;

/// Streams. Both ends buffer, so they need no `BufReader` or `BufWriter`. They need the `std`
/// feature.
impl<T: Integer> Codec<T> {
    /// Encodes into `output`. The bytes are those of [`encode`](Self::encode), however the values
    /// are split between calls.
    ///
    /// Start a new file: a stream written after a finished one decodes wrongly, because of the
    /// padding between. [`append`](Self::append) extends a stream.
    ///
    /// ```
    /// let mut writer = zeckendorf::Codec::<u32>::new().writer(Vec::new());
    /// writer.write(1)?;
    /// writer.write_all(&[2, 3, 4, 65, 1000])?;
    /// assert_eq!(writer.finish()?, [0xd9, 0xda, 0x46, 0x08, 0x06]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn writer<W: Write>(self, output: W) -> Writer<T, W> {
        Writer {
            codec: self,
            waiting: Vec::with_capacity(BATCH),
            packer: Packer::new(self.order),
            output: Some(output),
        }
    }

    /// Decodes `input` to its end. The items are those of [`decode_iter`](Self::decode_iter),
    /// however the bytes arrive, and each comes as soon as its bytes have.
    ///
    /// ```
    /// let input: &[u8] = &[0xd9, 0xda, 0x46, 0x08, 0x06];
    /// let reader = zeckendorf::Codec::<u32>::new().reader(input);
    /// assert_eq!(reader.collect::<Result<Vec<_>, _>>()?, [1, 2, 3, 4, 65, 1000]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn reader<R: Read>(self, input: R) -> Reader<T, R> {
        Reader {
            input,
            buffer: vec![0; BUFFER],
            filled: 0,
            exhausted: false,
            lookahead: Lookahead::new(self),
        }
    }
}

/// The encoder that [`Codec::writer`] returns.
///
/// End with [`finish`](Self::finish). Dropping it also writes what is left, but hides any error.
/// After an I/O error the stream is broken, and every later call fails.
#[must_use]
pub struct Writer<T: Integer, W: Write> {
    codec: Codec<T>,
    /// Values that wait to make up a batch. Each has a codeword.
    waiting: Vec<T>,
    packer: Packer,
    /// `None` once it has failed or been handed back.
    output: Option<W>,
}

impl<T: Integer, W: Write> Writer<T, W> {
    /// Adds one value.
    ///
    /// # Errors
    /// The output fails, or `value` is zero and the codec is from [`Codec::new`]. A zero is
    /// left out, and writing can go on.
    #[inline]
    pub fn write(&mut self, value: T) -> Result<(), StreamError> {
        if self.output.is_none() {
            return Err(broken().into());
        }
        if value.rank() == 0 && self.codec.bias == 0 {
            let index = self.packer.count() + self.waiting.len() as u64;
            return Err(EncodeError::Zero { index }.into());
        }
        self.waiting.push(value);
        if self.waiting.len() == BATCH {
            self.pack(&[])?;
        }
        Ok(())
    }

    /// Adds each of `values`.
    ///
    /// # Errors
    /// As for [`write`](Self::write). The values before a zero are written, and those after it
    /// are not.
    pub fn write_all(&mut self, values: &[T]) -> Result<(), StreamError> {
        if self.output.is_none() {
            return Err(broken().into());
        }
        let (batches, rest) = values.as_chunks::<BATCH>();
        batches.iter().try_for_each(|batch| self.pack(batch))?;
        rest.iter().try_for_each(|&value| self.write(value))
    }

    /// Pads the stream to a whole byte, writes and flushes it all, and hands back the output.
    ///
    /// # Errors
    /// The output fails, or has failed before.
    pub fn finish(mut self) -> io::Result<W> {
        self.close()
    }

    /// Codes the waiting values and then `batch`, and writes out a full buffer.
    fn pack(&mut self, batch: &[T]) -> Result<(), StreamError> {
        self.pack_waiting();
        let packed = self.codec.pack(batch, &mut self.packer);
        if self.packer.bytes.len() >= BUFFER {
            self.output = Some(self.send()?);
        }
        Ok(packed?)
    }

    fn pack_waiting(&mut self) {
        let packed = self.codec.pack(&self.waiting, &mut self.packer);
        packed.expect("zeros were refused");
        self.waiting.clear();
    }

    /// Writes the complete bytes. The output is taken out, so that a failure leaves none.
    fn send(&mut self) -> io::Result<W> {
        let mut output = self.output.take().ok_or_else(broken)?;
        output.write_all(&self.packer.bytes)?;
        self.packer.bytes.clear();
        Ok(output)
    }

    fn close(&mut self) -> io::Result<W> {
        self.pack_waiting();
        self.packer.pad();
        let mut output = self.send()?;
        output.flush()?;
        Ok(output)
    }
}

fn broken() -> io::Error {
    io::Error::other("the stream is broken: an earlier write failed")
}

impl<T: Integer, W: Write> Drop for Writer<T, W> {
    fn drop(&mut self) {
        if self.output.is_some() {
            drop(self.close());
        }
    }
}

impl<T: Integer, W: Write> fmt::Debug for Writer<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("codec", &self.codec)
            .finish_non_exhaustive()
    }
}

/// The iterator that [`Codec::reader`] returns. It ends after an I/O error, and after damage
/// unless it is made [`recovering`](Self::recovering).
#[must_use = "iterators are lazy"]
pub struct Reader<T, R> {
    input: R,
    buffer: Vec<u8>,
    filled: usize,
    exhausted: bool,
    lookahead: Lookahead<T>,
}

impl<T: Integer, R: Read> Reader<T, R> {
    /// Goes on after damage, as [`DecodeIter::recovering`](crate::DecodeIter::recovering) does.
    ///
    /// ```
    /// let input: &[u8] = &[0b0011_0000, 0, 0, 0b11_1011_00];
    /// let reader = zeckendorf::Codec::<u8>::new().reader(input).recovering();
    /// assert!(reader.map(Result::ok).eq([Some(3), None, Some(4)]));
    /// ```
    pub fn recovering(mut self) -> Self {
        self.lookahead.decoder.recovering = true;
        self
    }

    #[cold]
    fn read_on(&mut self) -> Result<(), StreamError> {
        loop {
            let bytes = &self.buffer[..self.filled];
            self.lookahead.refill(bytes, self.exhausted)?;
            if self.lookahead.ended || !self.lookahead.is_empty() {
                return Ok(());
            }
            self.fetch().inspect_err(|_| self.lookahead.ended = true)?;
        }
    }

    /// Reads more bytes in after the unfinished codeword, which is far shorter than the buffer.
    fn fetch(&mut self) -> io::Result<()> {
        let used = self.lookahead.decoder.forget_read_bytes();
        self.buffer.copy_within(used..self.filled, 0);
        self.filled -= used;
        let added = loop {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += added;
        self.exhausted = added == 0;
        Ok(())
    }
}

impl<T: Integer, R: Read> Iterator for Reader<T, R> {
    type Item = Result<T, StreamError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.lookahead.is_empty()
            && let Err(error) = self.read_on()
        {
            return Some(Err(error));
        }
        self.lookahead.pop().map(Ok)
    }
}

impl<T: Integer, R: Read> FusedIterator for Reader<T, R> {}

impl<T: Integer, R> fmt::Debug for Reader<T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("decoder", &self.lookahead.decoder)
            .finish_non_exhaustive()
    }
}

/// Why a [`Reader`] or [`Writer`] failed. It converts to an [`io::Error`], so `?` works in a
/// function that returns one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The input or output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A value has no codeword.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The stream is damaged.
    #[error(transparent)]
    Decode(#[from] DecodeError),
}

impl From<StreamError> for io::Error {
    fn from(error: StreamError) -> Self {
        match error {
            StreamError::Io(error) => error,
            StreamError::Encode(error) => Self::new(io::ErrorKind::InvalidInput, error),
            StreamError::Decode(error) => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
