//! How every search of a [`Board`] begins.

use alloc::vec::Vec;

use puzzle_core::{Budget, Meter};

use crate::rules::board::Board;
use crate::rules::direction::Move;
use crate::rules::layout::Layout;
use crate::search::best::Best;
use crate::search::effort::DEFAULT_NODES;
use crate::search::error::{Started, checked_solution};
use crate::solvers::constructive;

/// The constructive method seldom beats this multiple of the Manhattan distance by much, so a
/// shorter warm start is not worth comparing with it.
const CONSTRUCTIVE_STRETCH: usize = 4;

/// Checks the input, finds a first answer, and hands that to `improve` as a search that pauses.
pub(crate) fn begin<F: Future<Output = Best> + Send + 'static>(
    board: &Board,
    earlier: Option<&[Move]>,
    total: &Budget,
    improve: impl FnOnce(Layout, Best, Meter) -> F,
) -> Started {
    let meter = total.start(DEFAULT_NODES);
    let (earlier, layout) = (checked_solution(board, earlier)?, board.layout());
    let moves = match earlier {
        None => constructive::solve(&layout),
        Some(moves) if moves.len() <= CONSTRUCTIVE_STRETCH * layout.manhattan() => moves,
        Some(moves) => core::cmp::min_by_key(moves, constructive::solve(&layout), Vec::len),
    };
    let best = Best::new(moves, layout.linear_conflict());
    Ok(best.search(meter, |best, meter| improve(layout, best, meter)))
}
