//! Counts one thread's nodes, and turns to the shared meter only now and then.

use puzzle_core::{Meter, Stop};

use crate::search::effort::NODES_PER_LOOK;

/// The nodes that are charged together. A node limit is noticed only then, so that it gives the
/// same answer however often the clock is read.
const BATCH: u64 = 32;

pub(super) struct Tally<'a> {
    meter: &'a Meter,
    pub(super) nodes: u64,
    charged: u64,
    next_look: u64,
    stop: Option<Stop>,
    /// Whether plain loops should return to [`Tally::pause_point`].
    pub(super) is_pause_due: bool,
}

impl<'a> Tally<'a> {
    pub(super) fn new(meter: &'a Meter) -> Self {
        Self {
            meter,
            nodes: 0,
            charged: 0,
            next_look: NODES_PER_LOOK,
            stop: meter.stop(),
            is_pause_due: false,
        }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.nodes - self.charged >= BATCH.min(NODES_PER_LOOK) {
            self.catch_up();
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        if self.nodes - self.charged >= BATCH {
            self.charge();
        }
        if self.nodes >= self.next_look {
            self.look();
        }
    }

    fn charge(&mut self) {
        self.meter.charge(self.nodes - self.charged);
        self.charged = self.nodes;
        if self.meter.nodes_left() == Some(0) {
            self.stop.get_or_insert(Stop::NodeLimit);
        }
    }

    /// Reads the clocks and the cancel flags.
    fn look(&mut self) {
        self.next_look = self.nodes + NODES_PER_LOOK;
        let stop = self.meter.stop().filter(|&stop| stop != Stop::NodeLimit);
        self.stop = stop.or(self.stop);
        self.is_pause_due = self.meter.should_pause();
    }

    pub(super) async fn pause_point(&mut self) {
        if core::mem::take(&mut self.is_pause_due) {
            self.meter.pause_point().await;
        }
    }

    /// Whether to start no more work.
    pub(super) fn is_spent(&self) -> bool {
        self.stop.is_some()
    }

    /// Whether to abandon even the work in hand.
    pub(super) fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop != Stop::NodeLimit)
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.charge();
    }
}
