//! The best answer of one search, and telling the caller of it.

use alloc::vec::Vec;

use puzzle_core::{Incumbent, Meter, Search, Stop};

use crate::rules::direction::Move;
use crate::rules::metric::Metric;
use crate::search::effort::REPORT_NODES;

/// Called on the searching thread between batches of work, so that progress keeps coming.
pub(crate) type Heartbeat<'a> = &'a mut (dyn FnMut() + Send);

/// A copy of the moves waits for a node of other work for this many of them, so that copying
/// millions stays a small part of the search.
const MOVES_COPIED_PER_NODE: u64 = 16;

pub(crate) struct Best {
    /// A solution in which no move undoes the one before.
    pub(crate) moves: Vec<Move>,
    pub(crate) metric: Metric,
    /// The moves' count in that metric, when they were last reported.
    counted: usize,
    /// No solution is shorter. If all solutions of a plain board have one parity, so has this.
    pub(crate) bound: usize,
    /// What a paused search shows.
    shown: Incumbent<Move>,
    /// The counts of nodes at the last report, and at the last copy of the moves.
    reported_at: u64,
    copied_at: u64,
}

impl Best {
    pub(crate) fn new(moves: Vec<Move>, bound: usize) -> Self {
        Self::in_metric(moves, bound, Metric::Single)
    }

    pub(crate) fn in_metric(moves: Vec<Move>, bound: usize, metric: Metric) -> Self {
        let counted = metric.count(&moves);
        Self {
            shown: Incumbent::new(moves.clone(), counted, bound),
            moves,
            metric,
            counted,
            bound,
            reported_at: 0,
            copied_at: 0,
        }
    }

    /// The length of the solution. Counting runs is slow, so that waits for a report.
    pub(crate) fn value(&self) -> usize {
        match self.metric {
            Metric::Single => self.moves.len(),
            Metric::Multi => self.counted,
        }
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.value() <= self.bound
    }

    /// Keeps and reports a solution if it is shorter.
    pub(crate) fn offer(&mut self, moves: Vec<Move>, meter: &Meter) {
        if self.metric.count(&moves) < self.value() {
            self.moves = moves;
            self.report(meter);
        }
    }

    /// Keeps and reports a proven bound if it is higher.
    pub(crate) fn tighten(&mut self, bound: usize, meter: &Meter) {
        if bound > self.bound {
            self.bound = bound;
            self.announce(meter);
        }
    }

    /// Makes the moves and the bound known, to a paused search and to the progress callback.
    pub(crate) fn report(&mut self, meter: &Meter) {
        self.counted = self.metric.count(&self.moves);
        self.announce(meter);
    }

    fn announce(&mut self, meter: &Meter) {
        let (length, now) = (self.value(), meter.nodes_spent());
        if now - self.copied_at >= self.moves.len() as u64 / MOVES_COPIED_PER_NODE {
            self.shown.offer(length, || {
                self.copied_at = now;
                self.moves.clone()
            });
        }
        self.shown.tighten(self.bound);
        self.reported_at = now;
        meter.report(length, self.bound);
    }

    /// Reports, unless it did a short while ago.
    pub(crate) fn report_if_due(&mut self, meter: &Meter) {
        if meter.nodes_spent() - self.reported_at >= REPORT_NODES {
            self.announce(meter);
        }
    }

    /// Like [`Meter::checkpoint`], and keeps progress coming.
    pub(crate) async fn checkpoint(&mut self, nodes: u64, meter: &Meter) -> Option<Stop> {
        self.report_if_due(meter);
        meter.checkpoint(nodes).await
    }

    /// A search that shows this answer, and ends with what `improve` makes of it.
    pub(crate) fn search<F>(
        self,
        meter: Meter,
        improve: impl FnOnce(Self, Meter) -> F,
    ) -> Search<Move>
    where
        F: Future<Output = Self> + Send + 'static,
    {
        Search::new(meter, self.shown.clone(), |meter, _| {
            let work = improve(self, meter.clone());
            async move {
                let best = work.await;
                let length = best.metric.count(&best.moves);
                meter.finish(best.moves, length, best.bound)
            }
        })
    }
}
