//! Grundy values, kept for each heap as the few limits at which its value steps up.
//!
//! A heap's value is the least that no take within the limit leads to, so all that matters is the
//! smallest take that leads to each value. One step of a smaller heap is reached, with the same
//! value, from a whole run of larger heaps. The table is built in one sweep that opens and closes
//! these runs, and looks only at the nearest heap on offer for each value.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use crate::Position;
use crate::position::STANDARD_MULTIPLIER;

/// The Grundy value of every standard position up to some number of stones.
///
/// A position is lost exactly when its value is zero, and a sum of games when the exclusive or of
/// their values is. This wins a game of two heaps, each with its own limit, where a turn is a move
/// in either heap:
///
/// ```
/// use fibonacci_nim::{GrundyTable, Position};
///
/// let table = GrundyTable::new(100)?;
/// let total = |[a, b]: &[Position; 2]| table.value(a).unwrap() ^ table.value(b).unwrap();
/// let options = |heaps: [Position; 2]| {
///     (0..2).flat_map(move |side| {
///         heaps[side].moves().map(move |take| {
///             let mut after = heaps;
///             after[side].play(take).unwrap();
///             after
///         })
///     })
/// };
///
/// // Either heap alone is won, and so is their sum.
/// let mut heaps = [Position::new(100, 10), Position::new(43, 5)];
/// assert_ne!(total(&heaps), 0);
/// loop {
///     heaps = options(heaps).find(|after| total(after) == 0).expect("we always have a move");
///     match options(heaps).last() {
///         Some(reply) => heaps = reply,
///         None => break,
///     }
/// }
/// assert_eq!(heaps.map(|heap| heap.stones()), [0, 0]);
/// # Ok::<(), fibonacci_nim::GrundyError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct GrundyTable {
    /// Where each heap's steps start, and where the last heap's end.
    starts: Vec<u32>,
    steps: Vec<Step>,
}

/// A heap has `value` from `limit` up to its next step. Below its first step it has 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    limit: u32,
    value: u32,
}

impl GrundyTable {
    /// The most stones that a table can cover.
    pub const MAX_STONES: u64 = 1_000_000;

    /// Works out the values of all heaps of up to `max_stones`, under every limit.
    ///
    /// # Errors
    /// `max_stones` is over [`MAX_STONES`](Self::MAX_STONES).
    pub fn new(max_stones: u64) -> Result<Self, GrundyError> {
        let max_stones = within(max_stones, Self::MAX_STONES)?;
        let (mut starts, mut steps) = (vec![0], Vec::new());
        let mut sweep = Sweep::default();
        for stones in 0..=max_stones {
            let start = steps.len();
            sweep.push_steps(stones, &mut steps);
            sweep.offer(stones, &steps[start..]);
            starts.push(steps.len() as u32);
        }
        starts.shrink_to_fit();
        steps.shrink_to_fit();
        Ok(Self { starts, steps })
    }

    /// The largest heap in the table.
    #[must_use]
    pub fn max_stones(&self) -> u64 {
        self.starts.len() as u64 - 2
    }

    /// The Grundy value of `position`.
    ///
    /// ```
    /// use fibonacci_nim::{GrundyTable, Position};
    ///
    /// let table = GrundyTable::new(20)?;
    /// assert_eq!(table.value(&Position::new(3, 3))?, 3);
    /// assert_eq!(table.value(&Position::opening(13))?, 0);
    /// # Ok::<(), fibonacci_nim::GrundyError>(())
    /// ```
    ///
    /// # Errors
    /// The heap is larger than the table, or the rules are a variant.
    pub fn value(&self, position: &Position) -> Result<u32, GrundyError> {
        if position.multiplier() != STANDARD_MULTIPLIER || position.is_misere() {
            return Err(GrundyError::Variant);
        }
        let stones = within(position.stones(), self.max_stones())? as usize;
        let steps = &self.steps[self.starts[stones] as usize..self.starts[stones + 1] as usize];
        let reached = |step: &&Step| u64::from(step.limit) <= position.limit();
        Ok(steps.iter().rfind(reached).map_or(0, |step| step.value))
    }
}

impl fmt::Debug for GrundyTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GrundyTable")
            .field("max_stones", &self.max_stones())
            .finish_non_exhaustive()
    }
}

fn within(stones: u64, max: u64) -> Result<u32, GrundyError> {
    if stones > max {
        return Err(GrundyError::TooManyStones { stones, max });
    }
    Ok(stones as u32)
}

/// Any heap in some run, which ends before `until`, gets one same value by moving to `target`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    target: u32,
    until: u32,
}

#[derive(Default)]
struct Sweep {
    /// The offers whose runs lie ahead, each after its first heap and its value.
    waiting: BinaryHeap<Reverse<(u32, u32, Offer)>>,
    /// For each value, the offers whose runs have begun, with the nearest target on top.
    open: Vec<BinaryHeap<Offer>>,
}

impl Sweep {
    /// Appends the steps of the heap `stones`, once all smaller heaps have been offered.
    fn push_steps(&mut self, stones: u32, steps: &mut Vec<Step>) {
        self.open_offers(stones);
        let mut reach = 0;
        for (offers, value) in self.open.iter_mut().zip(1..) {
            while offers.peek().is_some_and(|offer| offer.until <= stones) {
                offers.pop();
            }
            let Some(nearest) = offers.peek() else { break };
            let take = stones - nearest.target;
            match steps.last_mut() {
                Some(step) if take <= reach => step.value = value,
                _ => {
                    reach = take;
                    steps.push(Step { limit: take, value });
                }
            }
        }
    }

    fn open_offers(&mut self, stones: u32) {
        while let Some(&Reverse((from, value, offer))) = self.waiting.peek()
            && from == stones
        {
            self.waiting.pop();
            let value = value as usize;
            if self.open.len() <= value {
                self.open.resize_with(value + 1, BinaryHeap::new);
            }
            // An offer that is no nearer and ends no later will never be the best again.
            let offers = &mut self.open[value];
            while offers
                .peek()
                .is_some_and(|old| old.target < offer.target && old.until <= offer.until)
            {
                offers.pop();
            }
            offers.push(offer);
        }
    }

    /// Offers the heap `target`, which has these steps, to all larger heaps.
    fn offer(&mut self, target: u32, steps: &[Step]) {
        let (mut from, mut value) = (target + 1, 0);
        let ends = steps.iter().map(|step| {
            let take = step.limit.div_ceil(STANDARD_MULTIPLIER);
            (target + take, step.value)
        });
        for (until, next_value) in ends.chain([(u32::MAX, 0)]) {
            if from < until {
                let offer = Offer { target, until };
                self.waiting.push(Reverse((from, value, offer)));
            }
            (from, value) = (until, next_value);
        }
    }
}

/// Why a Grundy value is not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GrundyError {
    /// The heap is larger than the table, or than any table can be.
    #[error("Grundy values go up to {max} stones, not {stones}")]
    TooManyStones {
        /// The heap asked for.
        stones: u64,
        /// The largest heap allowed.
        max: u64,
    },
    /// The position is misère, or its multiplier is not 2.
    #[error("Grundy values are for normal play with a multiplier of 2")]
    Variant,
}
