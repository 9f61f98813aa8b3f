//! Brings all the tiles of a large board near their homes at once.
//!
//! Carrying one tile costs three to five moves a step. But wherever the blank goes, half of the
//! tiles around it want to go the opposite way. So the blank makes trip after trip across the
//! board, each by the route that does the most good. Once the tiles are not too far from home, a
//! beam search finds better routes, since it may turn back and move a tile twice.

mod hauler;
mod route;
#[cfg(test)]
mod tests;
mod view;

use alloc::vec::Vec;

use hauler::Hauler;

use super::beam::Beam;
use super::evaluation::costs::TupleCosts;
use super::evaluation::terms::{LARGE, Weights};
use super::grid::Extent;
use super::pace::Pace;
use super::workload::{
    LEVEL_NODES, MOVE_NODES, STATE_NODES, TRIP_NODES, Workload, hauling_nodes, near, setup_nodes,
};
use crate::rules::direction::Move;
use crate::rules::layout::Layout;
use crate::rules::metric::Metric;
use crate::util::random::Random;

// All of these are tuned.

/// The beam hauls better than trips do from this mean distance down, and on a thin board from this
/// many tenths of the shorter side.
const FARTHEST: u64 = 14;
const FARTHEST_SIDE_TENTHS: u64 = 7;
/// It must be this wide, and this many tenths of the squared mean distance.
const LEAST_WIDTH: u64 = 50;
const LEAST_WIDTH_TENTHS: u64 = 15;
/// Width pays more here than near the goal, so the beam gets one part in this many more.
const EXTRA_WIDTH_PARTS: usize = 3;
/// The mean distance that the beam's weights were made for.
const USUAL_DISTANCE: f32 = 6.0;
/// At that distance: how much more their squares count in hauling, and the rate for the
/// [tolls](view::View::toll).
const SQUARES_WEIGHT: f32 = 1.6;
const TOLL_RATE: f32 = 550.0;
/// The most levels between two updates of the tolls, and the most that may bring no gain.
const STRETCH_LEVELS: u64 = 2000;
const IDLE_LEVELS: usize = 20;
/// The levels by which the last stretch may run on.
const OVERRUN: u64 = 30;

/// Progress is judged after this many moves for each cell, and must be one part in `STALLED` of
/// the best that it could be.
const MOVES_PER_JUDGEMENT: usize = 8;
const STALLED: i64 = 5;

/// The price of a turn where runs are counted, until that stalls the haul.
const TURN_PRICE: i64 = 300;

const SETUP_NODES_PER_CELL: u64 = 2;
const CELLS_SURVEYED_PER_NODE: u64 = 2;

/// Hauls until the tiles are [`near`] their homes, progress ends, or only enough budget is left to
/// finish constructively. Returns the moves and the layout after them.
pub(super) async fn haul(
    layout: &Layout,
    tuples: &TupleCosts,
    pace: &mut Pace<'_>,
    random: &mut Random,
) -> (Vec<Move>, Layout) {
    let (mut hauler, near) = (Hauler::new(layout), near(layout));
    if pace.best.metric == Metric::Multi {
        hauler.turn_price = TURN_PRICE;
    }
    pace.spend(SETUP_NODES_PER_CELL * hauler.cells()).await;
    let mut is_going = stage(&mut hauler, near, None, pace, random).await;
    // The beam's weights suit one scale of distances, so each stage takes off only a third.
    while is_going && hauler.manhattan() > near {
        let (layout, weights) = (hauler.layout(), weights(&hauler));
        let width = Workload::of(&layout).width(pace.left()).unwrap_or(1);
        let mut beam = Beam::new(&layout, &weights, tuples, width, random.seed(), pace.meter).await;
        pace.spend(setup_nodes(&layout)).await;
        let goal = near.max(hauler.manhattan() * 2 / 3);
        is_going = stage(&mut hauler, goal, Some(&mut beam), pace, random).await;
        beam.release(pace.meter).await;
    }
    let hauled = hauler.layout();
    (hauler.moves, hauled)
}

/// Whether a beam this wide should take over from trips.
fn suits_beam(hauler: &Hauler, width: usize) -> bool {
    let (manhattan, cells) = (hauler.manhattan(), hauler.cells());
    let side = hauler.views[0].length.min(hauler.views[1].length) as u64;
    // Two lines leave a trip little choice of route.
    let is_too_thin = side > 2 && 10 * manhattan > FARTHEST_SIDE_TENTHS * side * cells;
    let least_width = LEAST_WIDTH.max(LEAST_WIDTH_TENTHS * (manhattan / cells).pow(2) / 10);
    manhattan <= FARTHEST * cells && !is_too_thin && width as u64 >= least_width
}

/// Squared distances grow faster than the tuples' costs do, so they are scaled down by this.
fn scale(hauler: &Hauler) -> f32 {
    let mean = hauler.manhattan() as f32 / hauler.cells() as f32;
    2.0 * USUAL_DISTANCE / (mean + USUAL_DISTANCE)
}

/// For a beam that hauls, and so has no focus.
fn weights(hauler: &Hauler) -> Weights {
    let mut distance = LARGE.distance;
    for square in &mut distance[1..3] {
        *square = (f32::from(*square) * scale(hauler) * SQUARES_WEIGHT) as i16;
    }
    Weights {
        distance,
        home: [0; 4],
        progress: [0; 2],
        focus: [[0; 3]; 3],
    }
}

/// Hauls until the Manhattan distance is `goal`, or a beam should take over. Returns whether it got
/// that far. With a `beam`, which must show the same board, trips only get that out of a rut.
async fn stage(
    hauler: &mut Hauler,
    goal: u64,
    mut beam: Option<&mut Beam<'_>>,
    pace: &mut Pace<'_>,
    random: &mut Random,
) -> bool {
    let (cells, mut judged) = (hauler.cells(), (hauler.moves.len(), hauler.squares()));
    while hauler.manhattan() > goal {
        let (manhattan, left) = (hauler.manhattan(), pace.left());
        let work = Workload::scattered(manhattan, cells);
        let Some(width) = work.width(left) else {
            return false;
        };
        let levels = STRETCH_LEVELS.min(manhattan - goal + OVERRUN) as usize;
        let wider = width + width / EXTRA_WIDTH_PARTS;
        let is_gaining = match &mut beam {
            Some(beam) => stretch(hauler, beam, wider, levels, pace).await,
            None if pace.best.metric == Metric::Single && suits_beam(hauler, width) => return true,
            None => false,
        };
        if !is_gaining {
            let is_hasty = left < work.finishing_nodes() + hauling_nodes(manhattan);
            hauler.travel(is_hasty, random);
            if let Some(beam) = &mut beam {
                beam.grid.play(hauler.route.iter().copied());
            }
            let nodes = MOVE_NODES[usize::from(is_hasty)] * hauler.route.len() as u64;
            pace.spend(TRIP_NODES + nodes).await;
        }
        let moves = hauler.moves.len().saturating_sub(judged.0);
        if moves >= MOVES_PER_JUDGEMENT * cells as usize {
            // At its best, a move gains about the mean distance.
            if STALLED * (judged.1 - hauler.squares()) < moves as i64 * (manhattan / cells) as i64 {
                if hauler.turn_price == 0 {
                    return false;
                }
                hauler.turn_price /= 4;
            }
            judged = (hauler.moves.len(), hauler.squares());
        }
    }
    true
}

/// Hauls by `beam` for up to `levels` moves. Returns whether it kept gaining to the end.
async fn stretch(
    hauler: &mut Hauler,
    beam: &mut Beam<'_>,
    width: usize,
    levels: usize,
    pace: &mut Pace<'_>,
) -> bool {
    hauler.survey();
    let ([rows, columns], rate) = (&hauler.views, TOLL_RATE * scale(hauler));
    let column_tolls =
        Vec::from_iter((0..columns.length).map(|column| columns.toll(column, rate, 0.0)));
    for row in 0..rows.length {
        let tolls = &mut beam.evaluation.tolls[Extent::spot((row as i32, 0))..];
        let row_toll = rows.toll(row, rate, 0.0);
        for (toll, column_toll) in tolls.iter_mut().zip(&column_tolls) {
            *toll = row_toll + column_toll;
        }
    }
    pace.spend(hauler.cells() / CELLS_SURVEYED_PER_NODE).await;
    let mut is_open = beam.start();
    while is_open && beam.depth < levels {
        let nodes = LEVEL_NODES + STATE_NODES * beam.states.len() as u64;
        pace.spend(nodes).await;
        is_open = beam.advance(width, pace.meter).await;
        is_open &= beam.idle_levels() < IDLE_LEVELS && !pace.is_stopped();
    }
    hauler.play(beam.conclude());
    is_open
}
