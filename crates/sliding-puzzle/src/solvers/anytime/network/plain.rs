//! The network as a plain sum over the board, in floating point: the twin that the tests compare
//! it with, and the model that the trainer fits.

use alloc::vec::Vec;
use core::array;

use super::shape::{self, CELLS, Frame, HALF, OVERVIEW_OUTPUT, Sight};
use crate::rules::layout::Layout;
use crate::search::symmetry::Offset;
use crate::solvers::anytime::evaluation::terms::UNIT;

type Units = [f32; HALF];

const LARGEST_SUM: f32 = 4.0;

/// Rows of weights that add to windows' sums, each by its index.
type Inputs = Vec<(usize, usize)>;

/// One board, and what is known of its last position.
pub(crate) struct Plain {
    frames: [Frame; 2],
    cells: Vec<Offset>,
    /// For each frame, sight and cell: the windows that see it, and the rows for a tile at home.
    watchers: Vec<Inputs>,
    /// For each window. The two overviews are last.
    outputs: Vec<usize>,
    biases: Inputs,
    /// Of the last position: other inputs, watchers with the shift of their rows, tiles' costs.
    inputs: Inputs,
    watched: Vec<(usize, isize)>,
    costs: Vec<usize>,
    sums: Vec<Units>,
}

#[inline(always)]
fn row(weights: &[f32], first: usize) -> Units {
    *weights[first..].first_chunk().unwrap()
}

#[inline(always)]
fn add(to: &mut [f32], row: Units) {
    let to: &mut Units = to.first_chunk_mut().unwrap();
    *to = array::from_fn(|unit| to[unit] + row[unit]);
}

/// The weights of a file like [`FITTED`](super::FITTED).
pub(crate) fn decode(bytes: &[u8]) -> Vec<f32> {
    let weight = |&bytes| f32::from(i16::from_le_bytes(bytes)) / UNIT as f32;
    bytes.as_chunks().0.iter().map(weight).collect()
}

fn offset(from: Offset, to: Offset) -> Offset {
    (to.0 - from.0, to.1 - from.1)
}

/// Each frame with each sight.
fn views(frames: [Frame; 2]) -> impl Iterator<Item = (Frame, Sight)> {
    let sights = |frame| [(frame, Sight::Places), (frame, Sight::Homes)];
    frames.into_iter().flat_map(sights)
}

impl Plain {
    pub(crate) fn new(layout: &Layout) -> Self {
        let (frames, places) = (Frame::both(layout), 0..layout.homes.len());
        let cells: Vec<_> = places.map(|place| shape::cell(layout, place)).collect();
        let (mut watchers, mut outputs, mut biases) = (Vec::new(), Vec::new(), Vec::new());
        for (frame, sight) in views(frames) {
            let first = outputs.len();
            for &cell in &cells {
                let windows = (first..).zip(cells.iter().map(|&middle| offset(middle, cell)));
                let near = windows.filter(|(_, within)| CELLS.contains(within));
                let rows =
                    near.map(|(window, within)| (window, frame.input(sight, within, (0, 0))));
                watchers.push(rows.collect());
                biases.push((outputs.len(), frame.bias(sight, cell)));
                outputs.push(frame.output(sight, cell));
            }
        }
        for frame in frames {
            biases.push((outputs.len(), frame.blank_home(cells[layout.blank_home])));
            outputs.push(OVERVIEW_OUTPUT);
        }
        Self {
            frames,
            cells,
            watchers,
            outputs,
            biases,
            inputs: Vec::new(),
            watched: Vec::new(),
            costs: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// Lists the weights that a position uses.
    fn survey(&mut self, layout: &Layout) {
        let cells = &self.cells;
        self.inputs.clone_from(&self.biases);
        self.watched.clear();
        self.costs.clear();
        let overviews = || (self.outputs.len() - 2..).zip(self.frames);
        let blank = |(overview, frame): (_, Frame)| (overview, frame.blank(cells[layout.blank]));
        self.inputs.extend(overviews().map(blank));
        for (place, home) in layout.tiles() {
            let way = offset(cells[place], cells[home]);
            self.costs.push(shape::by_offset(way));
            for (overview, frame) in overviews() {
                self.inputs
                    .push((overview, frame.astray(cells[home], shape::steps(way))));
                self.costs
                    .push(frame.by_zone(cells[home], shape::steps(way)));
            }
            for (view, (frame, sight)) in views(self.frames).enumerate() {
                let [there, at_home] = [way, (0, 0)].map(|way| frame.input(sight, (0, 0), way));
                let seen = view * cells.len() + [place, home][sight as usize];
                self.watched.push((seen, there as isize - at_home as isize));
            }
        }
    }

    /// Calls `visit` with each window's sums and each row that adds to them.
    #[inline(always)]
    fn each_input(&mut self, mut visit: impl FnMut(&mut Units, usize)) {
        for &(window, row) in &self.inputs {
            visit(&mut self.sums[window], row);
        }
        for &(seen, shift) in &self.watched {
            for &(window, row) in &self.watchers[seen] {
                visit(&mut self.sums[window], row.wrapping_add_signed(shift));
            }
        }
    }

    /// The cost of a position of the board, in moves.
    pub(crate) fn cost(&mut self, layout: &Layout, weights: &[f32]) -> f32 {
        self.survey(layout);
        self.sums.clear();
        self.sums.resize(self.outputs.len(), [0.0; HALF]);
        self.each_input(|sums, input| add(sums, row(weights, input)));
        let mut total = [0.0; HALF];
        for (sums, &output) in self.sums.iter_mut().zip(&self.outputs) {
            *sums = sums.map(|sum| sum.clamp(0.0, LARGEST_SUM));
            let output = row(weights, output);
            add(
                &mut total,
                array::from_fn(|unit| output[unit] * sums[unit] * sums[unit]),
            );
        }
        let own = self.costs.iter().map(|&index| weights[index]);
        own.chain(total).sum()
    }

    /// Adds `factor` times the slope of a position's cost by each weight.
    pub(crate) fn add_slopes(
        &mut self,
        layout: &Layout,
        factor: f32,
        weights: &[f32],
        slopes: &mut [f32],
    ) {
        self.cost(layout, weights);
        for (sums, &output) in self.sums.iter_mut().zip(&self.outputs) {
            add(&mut slopes[output..], sums.map(|sum| factor * sum * sum));
            let output = row(weights, output);
            *sums = array::from_fn(|unit| {
                if sums[unit] < LARGEST_SUM {
                    2.0 * factor * sums[unit] * output[unit]
                } else {
                    0.0
                }
            });
        }
        self.each_input(|sums, input| add(&mut slopes[input..], *sums));
        self.costs.iter().for_each(|&index| slopes[index] += factor);
    }
}
