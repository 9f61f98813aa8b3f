//! Sequences of moves: their text, their inverse, and cancelling.
//!
//! Move text is a letter for the direction in which each **tile** slides, with an optional repeat
//! count: `R2U` is right, right, up.
//!
//! ```
//! use sliding_puzzle::{Move, moves};
//!
//! let path = moves::parse("R2U")?;
//! assert_eq!(path, [Move::Right, Move::Right, Move::Up]);
//! assert_eq!(moves::format(&moves::invert(&path)), "DL2");
//! assert_eq!(moves::cancel(&moves::parse("RULRDL")?), []);
//!
//! // The same path, by the directions of the blank.
//! let of_blank: Vec<Move> = path.iter().map(|mv| mv.opposite()).collect();
//! assert_eq!(moves::format(&of_blank), "L2D");
//! # Ok::<(), sliding_puzzle::ParseMoveError>(())
//! ```

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::str::FromStr;

use crate::rules::direction::Move;
use crate::rules::error::ParseMoveError;
use crate::rules::limits;

/// The most moves that [`parse`] expands text into: 2^27.
pub const MAX_PARSED: usize = limits::MAX_PARSED;

/// Reads move text. Letters may be in either case, with whitespace or commas between moves.
///
/// # Errors
/// A character is out of place, or the text spells more than [`MAX_PARSED`] moves.
pub fn parse(text: &str) -> Result<Vec<Move>, ParseMoveError> {
    // Counting first refuses an overlong text before anything is allocated.
    let mut moves = Vec::with_capacity(for_each_run(text, |_, _| {})?);
    for_each_run(text, |mv, count| moves.resize(moves.len() + count, mv))?;
    Ok(moves)
}

/// Visits each move with its repeat count, and returns the sum of the counts.
fn for_each_run(text: &str, mut visit: impl FnMut(Move, usize)) -> Result<usize, ParseMoveError> {
    let mut total = 0;
    let mut characters = text.chars().enumerate().peekable();
    while let Some((index, found)) = characters.next() {
        if found.is_whitespace() || found == ',' {
            continue;
        }
        let mv = Move::ALL
            .into_iter()
            .find(|mv| mv.letter() == found.to_ascii_uppercase())
            .ok_or(ParseMoveError::NotADirection { index, found })?;
        let mut count = None;
        while let Some((_, digit)) = characters.next_if(|(_, c)| c.is_ascii_digit()) {
            let longer = count.unwrap_or(0) * 10 + (digit as usize - '0' as usize);
            count = Some(longer.min(MAX_PARSED + 1));
        }
        let count = count.unwrap_or(1);
        total += count;
        if total > MAX_PARSED {
            return Err(ParseMoveError::TooManyMoves { index });
        }
        visit(mv, count);
    }
    Ok(total)
}

/// Writes move text, with a count for each run of equal moves.
#[must_use]
pub fn format(moves: &[Move]) -> String {
    let mut text = String::new();
    for run in moves.chunk_by(|a, b| a == b) {
        text.push(run[0].letter());
        if run.len() > 1 {
            write!(text, "{}", run.len()).expect("a string takes any text");
        }
    }
    text
}

/// The moves that undo `moves`.
#[must_use]
pub fn invert(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|mv| mv.opposite()).collect()
}

/// Removes each move that is undone at once, until none is left. The effect stays the same.
#[must_use]
pub fn cancel(moves: &[Move]) -> Vec<Move> {
    let mut kept = Vec::with_capacity(moves.len());
    for &mv in moves {
        append(&mut kept, &[mv]);
    }
    kept
}

/// Appends `more`, less the moves that undo each other where the two meet.
#[inline]
pub(crate) fn append(moves: &mut Vec<Move>, more: &[Move]) {
    let pairs = moves.iter().rev().zip(more);
    let undone = pairs
        .take_while(|&(last, next)| last.opposite() == *next)
        .count();
    moves.truncate(moves.len() - undone);
    moves.extend_from_slice(&more[undone..]);
}

/// The slides that take the blank to another place in its row or column.
pub(crate) fn run_between(from: usize, to: usize, width: usize) -> impl Iterator<Item = Move> {
    let mv = Move::along(usize::from(from / width == to / width), from < to);
    core::iter::repeat_n(mv, from.abs_diff(to) / mv.offset(width).unsigned_abs())
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let mut only = None;
        let total = for_each_run(text, |mv, count| only = only.or((count > 0).then_some(mv)))?;
        only.filter(|_| total == 1)
            .ok_or(ParseMoveError::NotOneMove)
    }
}
