//! Counting the work of inner loops.

use alloc::vec::Vec;

use crate::rules::field::{Field, Listing};
use crate::rules::moves::Move;
use crate::search::effort::{BYTES_PER_PAUSE, STEPS_PER_NODE, STEPS_PER_PAUSE, per_node};
use crate::search::task::{Reporter, Task};

/// The search must end now: its budget is spent, or its question is answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Gathers steps, and passes them to the meter in batches. It only counts, pauses and stops: no
/// plan or bound changes across a call.
pub(crate) struct Steps<'a> {
    task: Task<'a>,
    reporter: Reporter,
    unbilled: usize,
    /// Steps since the last pause point that cost no nodes.
    free: usize,
    /// The nodes billed so far.
    pub(crate) nodes: u64,
}

impl<'a> Steps<'a> {
    pub(crate) fn new(task: Task<'a>) -> Self {
        Self {
            task,
            reporter: Reporter::default(),
            unbilled: 0,
            free: 0,
            nodes: 0,
        }
    }

    /// For plain loops, which should return to a [`spend`](Self::spend) once it [is
    /// due](Self::is_due).
    #[inline]
    pub(crate) fn count(&mut self, steps: usize) {
        self.unbilled += steps;
    }

    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        self.unbilled >= STEPS_PER_PAUSE
    }

    /// Counts `steps`, and after a batch of them pauses or stops as the meter says.
    #[inline]
    pub(crate) async fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        self.count(steps);
        if !self.is_due() {
            return Ok(());
        }
        let nodes = (self.unbilled / STEPS_PER_NODE) as u64;
        self.unbilled %= STEPS_PER_NODE;
        self.nodes += nodes;
        self.reporter.update(self.task);
        let stop = self.task.meter.checkpoint(nodes).await;
        stop.map_or(Ok(()), |_| Err(Stopped))
    }

    /// Only pauses, for work that must be finished or is paid for elsewhere.
    #[inline]
    pub(crate) async fn pass(&mut self, steps: usize) {
        self.free += steps;
        if self.free >= STEPS_PER_PAUSE {
            self.free = 0;
            self.task.meter.pause_point().await;
        }
    }

    /// Gives back most of a list's memory a piece at a time, as freeing it whole can take a frame.
    pub(crate) async fn release<T>(&mut self, list: &mut Vec<T>) {
        list.clear();
        let batch = BYTES_PER_PAUSE / size_of::<T>();
        while let Some(rest) = list.capacity().checked_sub(batch) {
            list.shrink_to(rest);
            self.task.meter.pause_point().await;
        }
    }

    /// [`Field::list_more`], and then a pause point.
    pub(crate) async fn list_more(
        &mut self,
        field: &mut Field,
        listing: &mut Listing,
        moves: &mut Vec<Move>,
    ) -> bool {
        let before = listing.shapes + moves.len();
        let has_more = field.list_more(listing, moves);
        self.pass(listing.shapes + moves.len() - before).await;
        has_more
    }

    /// Replaces `moves` with those of `field`, pausing as it goes. Returns the nodes to pay.
    pub(crate) async fn list_moves(&mut self, field: &mut Field, moves: &mut Vec<Move>) -> u64 {
        moves.clear();
        let mut listing = Listing::default();
        while self.list_more(field, &mut listing, moves).await {}
        listing_nodes(listing.shapes, moves)
    }
}

impl Drop for Steps<'_> {
    fn drop(&mut self) {
        let nodes = self.unbilled.div_ceil(STEPS_PER_NODE);
        self.task.meter.charge(nodes as u64);
    }
}

/// The price of a listing that tried so many `shapes`.
pub(crate) fn listing_nodes(shapes: usize, moves: &[Move]) -> u64 {
    (1 + shapes / per_node::SHAPES_TRIED + moves.len() / per_node::MOVES_LISTED) as u64
}
