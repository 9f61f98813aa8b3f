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
//! cost = Σ output * clamp(sum, 0, 4)² over all windows and units, + a cost for each tile's distance
//! ```
//!
//! Half of the units see the board transposed, with the same weights. A move changes twelve
//! windows of places, nine of homes and the overview, each of 32 sums of 16 bits.

#[cfg(test)]
pub(super) mod plain;
pub(super) mod shape;
#[cfg(test)]
mod tests;

use alloc::boxed::Box;
use alloc::vec;
use core::array;
use core::ops::RangeInclusive;

use fearless_simd::{Simd, SimdBase, i16x32, i32x16};
use shape::{
    CELLS, FAR_STEPS, Frame, HALF, KINDS, MAX_SIDE, NEAR_STEPS, OVERVIEW_OUTPUT, REACH, Sight,
};

use crate::rules::direction::Move;
use crate::rules::layout::Layout;
use crate::search::symmetry::Offset;
use crate::util::cpu::dispatch;

/// What the trainer in `fit` wrote: 16 bits a weight, low byte first, where 1024 is one.
pub(super) const FITTED: &[u8] = include_bytes!("weights.bin");

/// What a state of the beam costs with the network, in nodes. Measured.
pub(super) const STATE_NODES: u64 = 40;

/// Whether the network beats the tuples on `layout`, if they could have a beam this wide.
pub(super) fn pays(layout: &Layout, width: usize) -> bool {
    // All tuned.
    const SIDES: RangeInclusive<usize> = 4..=MAX_SIDE;
    const LEAST_CELLS: usize = 21;
    const LEAST_WIDTH: usize = 160;
    SIDES.contains(&layout.width)
        && SIDES.contains(&layout.height)
        && layout.homes.len() >= LEAST_CELLS
        && width >= LEAST_WIDTH
}

/// The low bits that inputs and outputs lose, and the most that a sum counts for, so that two sums
/// times an output fit 16 bits.
const INPUT_SHIFT: u32 = 4;
const OUTPUT_SHIFT: u32 = 3;
const LARGEST_SUM: i16 = 4 << (10 - INPUT_SHIFT);
/// From an output times a squared sum to a cost, where 1024 is one move.
const COST_SHIFT: u32 = 2 * (10 - INPUT_SHIFT) - OUTPUT_SHIFT;

/// Cells are numbered by a byte, with a margin of one. A row is long enough for the difference of
/// two numbers to tell rows and columns.
const STRIDE: i32 = 2 * MAX_SIDE as i32 + 1;
const NUMBERS: usize = 256;

const fn apart((rows, columns): Offset) -> u8 {
    (rows * STRIDE + columns) as u8
}

const fn number((row, column): Offset) -> u8 {
    apart((row + 1, column + 1))
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([i16; 2 * HALF]);

impl Lanes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    fn add(&mut self, other: &Self) {
        self.0 = array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane]));
    }
}

/// The inputs and costs that belong to one cell.
#[derive(Clone, Copy, Default)]
struct CellWiring {
    /// To the overview: of the tile whose home this is, by its distance, and of the blank.
    astray: [Lanes; NEAR_STEPS],
    blank: Lanes,
    costs: [i32; FAR_STEPS],
}

/// What follows from the offset between a tile and its home.
#[derive(Clone, Copy, Default)]
struct Way {
    cost: i16,
    kind: u8,
    steps: u8,
}

/// The windows of places by their cells' numbers, and those of homes. The overview stands among
/// the first, under a number that no cell has.
type Windows = [[Lanes; NUMBERS]; 2];
const OVERVIEW: usize = NUMBERS - 1;

/// The weights, laid out for one board.
#[derive(Clone)]
struct Wiring {
    /// By the kind of a tile, the sight, and the cell of the window.
    inputs: Box<[[[Lanes; CELLS.len()]; 2]; KINDS]>,
    outputs: Box<Windows>,
    cells: Box<[CellWiring; NUMBERS]>,
    /// By the number of a home less that of a place, plus [`NUMBERS`].
    ways: Box<[Way; 2 * NUMBERS]>,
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

/// An array that is never on the stack, which may be small.
fn boxed<T: Clone, const N: usize>(filler: T) -> Box<[T; N]> {
    let Ok(array) = vec![filler; N].into_boxed_slice().try_into() else {
        unreachable!("the length is N")
    };
    array
}

impl Network {
    /// At `layout`, whose sides are at most [`MAX_SIDE`], with `weights` in the form of [`FITTED`].
    pub(super) fn new(layout: &Layout, weights: &[u8]) -> Self {
        let (frames, (weights, _)) = (Frame::both(layout), weights.as_chunks());
        let weight = |index: usize| i16::from_le_bytes(weights[index]);
        let lanes = |shift: u32, row: &dyn Fn(Frame) -> usize| {
            let mut lanes = Lanes::default();
            for (half, frame) in lanes.0.chunks_mut(HALF).zip(frames) {
                for (lane, &bytes) in half.iter_mut().zip(&weights[row(frame)..][..HALF]) {
                    *lane = ((i16::from_le_bytes(bytes) >> (shift - 1)) + 1) >> 1;
                }
            }
            lanes
        };
        let input = |row: &dyn Fn(Frame) -> usize| lanes(INPUT_SHIFT, row);
        let mut sums: Box<Windows> = boxed([Lanes::default(); NUMBERS]);
        let mut wiring = Wiring {
            inputs: boxed(Default::default()),
            outputs: sums.clone(),
            cells: boxed(CellWiring::default()),
            ways: boxed(Way::default()),
        };
        for (inputs, offset) in wiring.inputs.iter_mut().zip(shape::square(REACH)) {
            *inputs = [Sight::Places, Sight::Homes]
                .map(|sight| CELLS.map(|cell| input(&|frame| frame.input(sight, cell, offset))));
        }
        for offset @ (rows, columns) in shape::square(MAX_SIDE as i32 - 1) {
            wiring.ways[(NUMBERS as i32 + rows * STRIDE + columns) as usize] = Way {
                cost: weight(shape::by_offset(offset)),
                kind: shape::kind(offset) as u8,
                steps: shape::steps(offset) as u8,
            };
        }
        let cell_of = |place| shape::cell(layout, place);
        for cell in (0..layout.homes.len()).map(cell_of) {
            let at = usize::from(number(cell));
            for sight in [Sight::Places, Sight::Homes] {
                sums[sight as usize][at] = input(&|frame| frame.bias(sight, cell));
                wiring.outputs[sight as usize][at] =
                    lanes(OUTPUT_SHIFT, &|frame| frame.output(sight, cell));
            }
            let cost = |steps| frames.map(|frame| i32::from(weight(frame.by_zone(cell, steps))));
            wiring.cells[at] = CellWiring {
                astray: array::from_fn(|steps| input(&|frame| frame.astray(cell, steps))),
                blank: input(&|frame| frame.blank(cell)),
                costs: array::from_fn(|steps| cost(steps).iter().sum()),
            };
        }
        wiring.outputs[0][OVERVIEW] = lanes(OUTPUT_SHIFT, &|_| OVERVIEW_OUTPUT);

        let (mut homes, blank) = ([0; NUMBERS], number(cell_of(layout.blank)));
        sums[0][OVERVIEW] = input(&|frame| frame.blank_home(cell_of(layout.blank_home)));
        sums[0][OVERVIEW].add(&wiring.cells[usize::from(blank)].blank);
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

/// From the blank to the tile that a move slides.
const fn towards(mv: usize) -> Offset {
    let [rows, columns] = Move::ALL[mv].delta();
    (rows as i32, columns as i32)
}

const fn source<const MOVE: usize>(blank: u8) -> u8 {
    blank.wrapping_add(apart(towards(MOVE)))
}

/// What one tile in one place adds to the sums and to the cost.
struct TileWiring<'a> {
    inputs: &'a [[Lanes; CELLS.len()]; 2],
    astray: &'a Lanes,
    cost: i32,
}

/// Repeats a block for each index, so that all that follows from the index is a constant.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] $block:block) => {
        $({ let $index: usize = $value; $block })*
    };
}

impl Wiring {
    #[inline(always)]
    fn tile(&self, place: u8, home: u8) -> TileWiring<'_> {
        let way = self.ways[NUMBERS + usize::from(home) - usize::from(place)];
        let (cell, steps) = (&self.cells[usize::from(home)], usize::from(way.steps));
        TileWiring {
            inputs: &self.inputs[usize::from(way.kind)],
            astray: &cell.astray[steps.min(NEAR_STEPS - 1)],
            cost: i32::from(way.cost) + cell.costs[steps.min(FAR_STEPS - 1)],
        }
    }

    /// Calls `visit` with the sight, the number and the change of each window, as the tile of
    /// `home` slides into `blank`. Returns the change of the tile's own cost.
    #[inline(always)]
    fn visit<S: Simd, const MOVE: usize>(
        &self,
        simd: S,
        blank: u8,
        home: u8,
        mut visit: impl FnMut(usize, usize, i16x32<S>),
    ) -> i32 {
        let (source, step) = (source::<MOVE>(blank), towards(MOVE));
        let (old, new) = (self.tile(source, home), self.tile(blank, home));
        let window = |seen: u8, cell: usize| usize::from(seen.wrapping_sub(apart(CELLS[cell])));
        unrolled!(cell in [0 1 2 3 4 5 6 7 8] {
            // A window has the blank in `cell`, and the tile one step on unless that is outside.
            let (row, column) = (CELLS[cell].0 + step.0, CELLS[cell].1 + step.1);
            let enters = new.inputs[0][cell].load(simd);
            if row.abs().max(column.abs()) <= 1 {
                let leaves = old.inputs[0][(3 * row + column + 4) as usize].load(simd);
                visit(0, window(blank, cell), enters - leaves);
            } else {
                // Then a window on the other side has only the tile, in the opposite cell.
                visit(0, window(blank, cell), enters);
                visit(0, window(source, 8 - cell), -old.inputs[0][8 - cell].load(simd));
            }
        });
        // Far from home, a step looks like none.
        if !core::ptr::eq(old.inputs, new.inputs) {
            unrolled!(cell in [0 1 2 3 4 5 6 7 8] {
                let change = new.inputs[1][cell].load(simd) - old.inputs[1][cell].load(simd);
                visit(1, window(home, cell), change);
            });
        }
        let [from, to] = [blank, source].map(|cell| &self.cells[usize::from(cell)].blank);
        let change = new.astray.load(simd) - old.astray.load(simd);
        visit(0, OVERVIEW, change + to.load(simd) - from.load(simd));
        new.cost - old.cost
    }
}
