//! One pass of IDA* over pattern tables: wide for the first moves, then deep, the best subtree
//! first.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use puzzle_core::Meter;

use super::node::{Context, Node, SubtreeOrder};
use super::pass::Pass;
use super::worker::Worker;
use crate::rules::layout::Layout;
use crate::search::best::Heartbeat;
use crate::search::sequence::Sequence;
use crate::tables::probe::Entry;
use crate::tables::size::MAX_LOOKUPS;

/// The batches that a pass takes alone. A shorter one is not worth starting threads for.
#[cfg(feature = "rayon")]
const BATCHES_ALONE: u64 = 16;

/// Looks for a solution of `bound` moves, given that none is shorter.
pub(super) async fn search(
    context: &Context<'_>,
    layout: &Layout,
    entries: &[Entry],
    bound: usize,
    meter: &Meter,
    heartbeat: Heartbeat<'_>,
) -> Pass {
    // Nodes are copied, so they carry no more entries than they need.
    macro_rules! with_entries {
        ($count:expr) => {{
            let root = Node::<$count>::root(context.tables, layout, entries, bound);
            search_from(context, root, wide_moves(layout), meter, heartbeat).await
        }};
    }
    match context.tables.lookups() {
        ..=4 => with_entries!(4),
        5..=6 => with_entries!(6),
        7..=8 => with_entries!(8),
        9..=10 => with_entries!(10),
        _ => with_entries!(MAX_LOOKUPS),
    }
}

/// The depth at which an open board has a few hundred subtrees. Measured.
fn wide_moves(layout: &Layout) -> u64 {
    match layout.width {
        2 => 14,
        3 => 10,
        _ => 8,
    }
}

async fn search_from<const N: usize>(
    context: &Context<'_>,
    mut root: Node<N>,
    mut wide_moves: u64,
    meter: &Meter,
    heartbeat: Heartbeat<'_>,
) -> Pass {
    // A node remembers only its first moves. The rest are found again from there, at little cost.
    let mut moves = Vec::new();
    while root.left > 0 {
        match explore(
            context,
            root,
            core::mem::take(&mut wide_moves),
            meter,
            heartbeat,
        )
        .await
        {
            Pass::Found(opening) => {
                moves.extend(opening.moves());
                opening.moves().for_each(|mv| context.play(&mut root, mv));
                root.opening = Sequence::EMPTY;
            }
            Pass::Exhausted => return Pass::Exhausted,
            Pass::Stopped => return Pass::Stopped,
        }
    }
    Pass::Found(moves)
}

async fn explore<const N: usize>(
    context: &Context<'_>,
    root: Node<N>,
    wide_moves: u64,
    meter: &Meter,
    heartbeat: Heartbeat<'_>,
) -> Pass<Sequence> {
    let mut worker = Worker::new(context, vec![root]);
    for batch in 0_u64.. {
        #[cfg(feature = "rayon")]
        if batch == wide_moves + BATCHES_ALONE && meter.workers() > 1 {
            return super::threaded::explore(context, worker.stack, meter, heartbeat).await;
        }
        if batch == wide_moves {
            put_nearest_on_top(&mut worker.stack, context.order);
        }
        let ending = if batch < wide_moves {
            worker.widen(meter)
        } else {
            worker.advance(meter)
        };
        if let Some(pass) = ending {
            return pass;
        }
        heartbeat();
        if meter.checkpoint(0).await.is_some() {
            break;
        }
    }
    Pass::Stopped
}

fn put_nearest_on_top<const N: usize>(stack: &mut [Node<N>], order: &SubtreeOrder) {
    for node in &mut *stack {
        node.subtree = SubtreeOrder::index(node.opening);
    }
    stack.sort_by_cached_key(|node| Reverse(order.nearest(node.subtree)));
}
