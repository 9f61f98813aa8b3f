//! A small neural network that estimates the moves left, and is updated move by move, like the
//! NNUE of a chess program.
//!
//! Its one hidden layer is a convolution. Around each cell are two windows of 3x3 cells. One sees
//! the tiles that stand there, and so what is in whose way now. The other sees the tiles whose
//! homes are there, and so whether they will arrive together. One more, the overview, sees which
//! parts of the board are unfinished, and where the blank is.
//!
//! ```text
//! sum  = bias + a row of weights for each tile seen, by its cell and its offset from home
//! cost = Σ output * clamp(sum, 0, 4)² over all windows and units, + each tile's own cost
//! ```
//!
//! Half of the units see the board transposed, with the same weights. A move changes twelve
//! windows of places, nine of homes and the overview, each of 32 sums of 16 bits.

#[cfg(test)]
pub(super) mod plain;
pub(super) mod shape;
#[cfg(test)]
mod tests;
mod wiring;

use alloc::boxed::Box;
use core::ops::RangeInclusive;

use fearless_simd::{Simd, SimdBase, i16x32, i32x16};
use puzzle_core::Meter;
use shape::{CELLS, MAX_SIDE};
use wiring::{COST_SHIFT, LARGEST_SUM, NUMBERS, OVERVIEW, Windows, Wiring, apart, number, source};

use crate::rules::direction::Move;
use crate::rules::layout::Layout;
use crate::util::cpu::{HAS_VECTORS, dispatch};

/// What the trainer in `fit` wrote: 16 bits a weight, low byte first, where 1024 is one.
pub(super) const FITTED: &[u8] = include_bytes!("weights.bin");

/// What a state of the beam costs with the network, in nodes. Measured.
pub(super) const STATE_NODES: u64 = 40;

/// Whether the network should replace the tuples on `layout`, if they could have a beam this wide.
///
/// Without vectors it takes fifteen times as long. So a build that has none does without it, and so
/// does a search with no time limit, whose answer must be the same on every platform.
pub(super) fn pays(layout: &Layout, width: usize, meter: &Meter) -> bool {
    // All tuned.
    const SIDES: RangeInclusive<usize> = 4..=MAX_SIDE;
    const LEAST_CELLS: usize = 21;
    const LEAST_WIDTH: usize = 160;
    HAS_VECTORS
        && meter.time_left().is_some()
        && SIDES.contains(&layout.width)
        && SIDES.contains(&layout.height)
        && layout.homes.len() >= LEAST_CELLS
        && width >= LEAST_WIDTH
}

/// The network, at one position.
#[derive(Clone)]
pub(super) struct Network {
    wiring: Wiring,
    sums: Box<Windows>,
    /// The number of the home of what stands in each cell, or zero for a wall. The entry under the
    /// blank is stale.
    homes: [u8; NUMBERS],
    blank: u8,
}

impl Network {
    /// At `layout`, whose sides are at most [`MAX_SIDE`], with `weights` in the form of [`FITTED`].
    pub(super) fn new(layout: &Layout, weights: &[u8]) -> Self {
        let (wiring, mut sums) = Wiring::new(layout, weights);
        let cell_of = |place| shape::cell(layout, place);
        let (mut homes, blank) = ([0; NUMBERS], number(cell_of(layout.blank)));
        sums[0][OVERVIEW].add(wiring.blank(blank));
        for (place, home) in layout.tiles() {
            let (place, home) = (number(cell_of(place)), number(cell_of(home)));
            homes[usize::from(place)] = home;
            let tile = wiring.tile(place, home);
            sums[0][OVERVIEW].add(tile.astray);
            for (sight, seen) in [place, home].into_iter().enumerate() {
                for (input, cell) in tile.inputs[sight].iter().zip(CELLS) {
                    sums[sight][usize::from(seen.wrapping_sub(apart(cell)))].add(input);
                }
            }
        }
        Self {
            wiring,
            sums,
            homes,
            blank,
        }
    }

    /// Makes legal moves.
    pub(super) fn walk(&mut self, moves: &[Move]) {
        dispatch!(simd => for mv in moves {
            match mv {
                Move::Up => self.slide::<_, 0>(simd),
                Move::Down => self.slide::<_, 1>(simd),
                Move::Left => self.slide::<_, 2>(simd),
                Move::Right => self.slide::<_, 3>(simd),
            }
        });
    }

    /// How the cost would change with each legal move but `skipped`.
    pub(super) fn changes(&self, skipped: Option<Move>) -> [i32; 4] {
        dispatch!(simd => [
            self.change::<_, 0>(simd, skipped),
            self.change::<_, 1>(simd, skipped),
            self.change::<_, 2>(simd, skipped),
            self.change::<_, 3>(simd, skipped),
        ])
    }

    #[inline(always)]
    fn slide<S: Simd, const MOVE: usize>(&mut self, simd: S) {
        let (source, sums) = (source::<MOVE>(self.blank), &mut *self.sums);
        let home = self.homes[usize::from(source)];
        self.wiring.visit::<S, MOVE>(
            simd,
            self.blank,
            home,
            #[inline(always)]
            |sight, window, change| {
                let sum = &mut sums[sight][window];
                (sum.load(simd) + change).store_array(&mut sum.0);
            },
        );
        self.homes[usize::from(self.blank)] = home;
        self.blank = source;
    }

    #[inline(always)]
    fn change<S: Simd, const MOVE: usize>(&self, simd: S, skipped: Option<Move>) -> i32 {
        let home = self.homes[usize::from(source::<MOVE>(self.blank))];
        if (home == 0) | (skipped == Some(Move::ALL[MOVE])) {
            return 0;
        }
        let (sums, outputs) = (&*self.sums, &*self.wiring.outputs);
        let [zero, most] = [0, LARGEST_SUM].map(|sum| i16x32::splat(simd, sum));
        let mut total = i32x16::splat(simd, 0);
        let own = self.wiring.visit::<S, MOVE>(
            simd,
            self.blank,
            home,
            #[inline(always)]
            |sight, window, change| {
                let sum = sums[sight][window].load(simd);
                let (old, new) = (sum.max(zero).min(most), (sum + change).max(zero).min(most));
                // The difference of two squares takes no more multiplications than one square.
                let weighted = (new + old) * outputs[sight][window].load(simd);
                total += simd.pairwise_dot_product_i16x32(weighted, new - old);
            },
        );
        own + (total.reduce_sum() >> COST_SHIFT)
    }
}
