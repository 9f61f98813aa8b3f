//! The network's weights, laid out for one board so that a move finds its own by addition.

use alloc::boxed::Box;
use alloc::vec;
use core::array;

use fearless_simd::{Simd, SimdBase, i16x32};

use super::shape::{
    self, CELLS, FAR_STEPS, Frame, HALF, KINDS, MAX_SIDE, NEAR_STEPS, OVERVIEW_OUTPUT, REACH, Sight,
};
use crate::rules::direction::Move;
use crate::rules::layout::Layout;
use crate::search::symmetry::Offset;

/// The low bits that inputs and outputs lose, and the most that a sum counts for, so that two sums
/// times an output fit 16 bits.
pub(super) const INPUT_SHIFT: u32 = 4;
pub(super) const OUTPUT_SHIFT: u32 = 3;
pub(super) const LARGEST_SUM: i16 = 4 << (10 - INPUT_SHIFT);
/// From an output times a squared sum to a cost, where 1024 is one move.
pub(super) const COST_SHIFT: u32 = 2 * (10 - INPUT_SHIFT) - OUTPUT_SHIFT;

/// Cells are numbered by a byte, with a margin of one. A row is long enough for the difference of
/// two numbers to tell rows and columns.
const STRIDE: i32 = 2 * MAX_SIDE as i32 + 1;
pub(super) const NUMBERS: usize = 256;

pub(super) const fn apart((rows, columns): Offset) -> u8 {
    (rows * STRIDE + columns) as u8
}

pub(super) const fn number((row, column): Offset) -> u8 {
    apart((row + 1, column + 1))
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [i16; 2 * HALF]);

const NOTHING: Lanes = Lanes([0; 2 * HALF]);

impl Lanes {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    pub(super) fn add(&mut self, other: &Self) {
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
pub(super) type Windows = [[Lanes; NUMBERS]; 2];
pub(super) const OVERVIEW: usize = NUMBERS - 1;

/// The weights, laid out for one board.
#[derive(Clone)]
pub(super) struct Wiring {
    /// By the kind of a tile, the sight, and the cell of the window.
    inputs: Box<[[[Lanes; CELLS.len()]; 2]; KINDS]>,
    pub(super) outputs: Box<Windows>,
    cells: Box<[CellWiring; NUMBERS]>,
    /// By the number of a home less that of a place, plus [`NUMBERS`].
    ways: Box<[Way; 2 * NUMBERS]>,
}

/// An array that is never on the stack, which may be small.
fn boxed<T: Clone, const N: usize>(filler: T) -> Box<[T; N]> {
    let Ok(array) = vec![filler; N].into_boxed_slice().try_into() else {
        unreachable!("the length is N")
    };
    array
}

/// From the blank to the tile that a move slides.
const fn towards(mv: usize) -> Offset {
    let [rows, columns] = Move::ALL[mv].delta();
    (rows as i32, columns as i32)
}

pub(super) const fn source<const MOVE: usize>(blank: u8) -> u8 {
    blank.wrapping_add(apart(towards(MOVE)))
}

/// What one tile in one place adds to the sums and to the cost.
pub(super) struct TileWiring<'a> {
    pub(super) inputs: &'a [[Lanes; CELLS.len()]; 2],
    pub(super) astray: &'a Lanes,
    cost: i32,
}

/// Repeats a block for each index, so that all that follows from the index is a constant.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] $block:block) => {
        $({ let $index: usize = $value; $block })*
    };
}

impl Wiring {
    /// With the sums of a board that has neither tiles nor a blank.
    pub(super) fn new(layout: &Layout, weights: &[u8]) -> (Self, Box<Windows>) {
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
        sums[0][OVERVIEW] = input(&|frame| frame.blank_home(cell_of(layout.blank_home)));
        (wiring, sums)
    }

    /// What the blank in a cell adds to the overview.
    #[inline(always)]
    pub(super) fn blank(&self, cell: u8) -> &Lanes {
        &self.cells[usize::from(cell)].blank
    }

    #[inline(always)]
    pub(super) fn tile(&self, place: u8, home: u8) -> TileWiring<'_> {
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
    pub(super) fn visit<S: Simd, const MOVE: usize>(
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
            let enters = &new.inputs[0][cell];
            if row.abs().max(column.abs()) <= 1 {
                let leaves = &old.inputs[0][(3 * row + column + 4) as usize];
                exchange(simd, &mut visit, 0, window(blank, cell), [enters, leaves]);
            } else {
                // Then a window on the other side has only the tile, in the opposite cell.
                let leaves = &old.inputs[0][8 - cell];
                exchange(simd, &mut visit, 0, window(blank, cell), [enters, &NOTHING]);
                exchange(simd, &mut visit, 0, window(source, 8 - cell), [&NOTHING, leaves]);
            }
        });
        // Far from home, a step looks like none.
        if !core::ptr::eq(old.inputs, new.inputs) {
            unrolled!(cell in [0 1 2 3 4 5 6 7 8] {
                let inputs = [&new.inputs[1][cell], &old.inputs[1][cell]];
                exchange(simd, &mut visit, 1, window(home, cell), inputs);
            });
        }
        let [from, to] = [blank, source].map(|cell| self.blank(cell));
        let change = new.astray.load(simd) - old.astray.load(simd);
        visit(0, OVERVIEW, change + to.load(simd) - from.load(simd));
        new.cost - old.cost
    }
}

/// Visits a window as one input enters it and another leaves.
///
/// Without vectors this is 32 times the code, and a copy for each window would take the
/// WebAssembly compiler gigabytes. So it is inlined only where there are some.
#[cfg_attr(
    any(
        target_feature = "sse2",
        target_feature = "neon",
        target_feature = "simd128"
    ),
    inline(always)
)]
fn exchange<S: Simd>(
    simd: S,
    visit: &mut impl FnMut(usize, usize, i16x32<S>),
    sight: usize,
    window: usize,
    [enters, leaves]: [&Lanes; 2],
) {
    visit(sight, window, enters.load(simd) - leaves.load(simd));
}
