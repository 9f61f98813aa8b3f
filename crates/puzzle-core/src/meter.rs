use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;
use core::task::Poll;
use core::time::Duration;

use portable_atomic::{AtomicU64, Ordering};
use spin::RwLock;

use crate::budget::{Budget, Nodes, Progress};
use crate::cancel::CancelFlag;
use crate::solution::{Solution, Stop};

/// For solver authors: a [`Budget`] being spent.
///
/// Threads share one by reference. Clones and portions add to the same count of nodes.
///
/// ```
/// use puzzle_core::{Budget, Stop};
///
/// let meter = Budget::nodes(1000).start(0);
/// let first_phase = meter.portion(0.25);
/// while first_phase.spend(10).is_none() {}
/// assert_eq!(meter.nodes_left(), Some(750));
/// assert_eq!(meter.spend(750), Some(Stop::NodeLimit));
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    shared: Arc<Shared>,
    /// The stretch of the shared node count that this meter covers, if nodes are limited.
    nodes: Option<Range<u64>>,
    /// The same for the time spent.
    time: Option<Range<Duration>>,
}

#[derive(Debug, Default)]
struct Shared {
    budget: Budget,
    spent: AtomicU64,
    /// The clock's reading, in nanoseconds, at which no time is spent.
    origin: AtomicU64,
    /// The count of nodes at which the slice ends, and a meter with its clock and cancel flag.
    /// Written only between slices, when nothing reads it.
    slice: RwLock<Option<(u64, Meter)>>,
    /// Raised when one of the search's threads panics, so that the others do not keep it waiting.
    abandoned: CancelFlag,
}

impl Budget {
    /// For solver authors: starts spending. `default_nodes` is the limit of [`Budget::default`].
    #[must_use]
    pub fn start(&self, default_nodes: u64) -> Meter {
        let meter = Meter {
            nodes: match self.nodes {
                Nodes::SolversOwn => Some(0..default_nodes),
                Nodes::AtMost(nodes) => Some(0..nodes),
                Nodes::Unlimited => None,
            },
            time: self.time.as_ref().map(|time| Duration::ZERO..time.0),
            shared: Arc::new(Shared {
                budget: self.clone(),
                ..Shared::default()
            }),
        };
        meter.set_time_spent(Duration::ZERO);
        meter
    }
}

impl Meter {
    /// Counts `nodes` as spent, and says why to stop if it is time to.
    ///
    /// Under a time limit this reads the clock, so call it every few microseconds at most.
    #[must_use]
    pub fn spend(&self, nodes: u64) -> Option<Stop> {
        self.charge(nodes);
        self.stop()
    }

    /// Counts `nodes` as spent, for work that goes on or ends whatever the budget says.
    pub fn charge(&self, nodes: u64) {
        self.shared.spent.fetch_add(nodes, Ordering::Relaxed);
    }

    /// Why to stop, if it is time to.
    #[must_use]
    pub fn stop(&self) -> Option<Stop> {
        let cancel = self.shared.budget.cancel.as_ref();
        if cancel.is_some_and(CancelFlag::is_cancelled) || self.abandoned().is_cancelled() {
            Some(Stop::Cancelled)
        } else if self.nodes_left() == Some(0) {
            Some(Stop::NodeLimit)
        } else if self.time_left() == Some(Duration::ZERO) {
            Some(Stop::TimeLimit)
        } else {
            None
        }
    }

    /// Like [`spend`](Self::spend), but first pauses the [`Search`](crate::Search) if its slice is
    /// over. Await it at least once a millisecond.
    pub async fn checkpoint(&self, nodes: u64) -> Option<Stop> {
        self.charge(nodes);
        self.pause_point().await;
        self.stop()
    }

    /// Pauses the [`Search`](crate::Search) if its slice is over, for work that goes on whatever
    /// the budget says.
    pub async fn pause_point(&self) {
        if self.should_pause() {
            pause().await;
        }
    }

    /// Whether the slice is over, so that a plain loop should return to a
    /// [`pause_point`](Self::pause_point). The answer must not change what the search does next.
    #[must_use]
    pub fn should_pause(&self) -> bool {
        let is_over =
            |(end, rest): &(u64, Self)| self.nodes_spent() >= *end || rest.stop().is_some();
        self.shared.slice.read().as_ref().is_some_and(is_over) || self.abandoned().is_cancelled()
    }

    /// The nodes spent since [`Budget::start`], by every portion and thread.
    #[must_use]
    pub fn nodes_spent(&self) -> u64 {
        self.shared.spent.load(Ordering::Relaxed)
    }

    /// The nodes that remain, if nodes are limited.
    #[must_use]
    pub fn nodes_left(&self) -> Option<u64> {
        let limit = self.nodes.as_ref()?.end;
        Some(limit.saturating_sub(self.nodes_spent()))
    }

    /// The time that remains, if time is limited.
    #[must_use]
    pub fn time_left(&self) -> Option<Duration> {
        let limit = self.time.as_ref()?.end;
        Some(limit.saturating_sub(self.time_spent()))
    }

    /// How much of this meter is spent, from 0 to 1; `None` if it has no limit.
    #[must_use]
    pub fn fraction_spent(&self) -> Option<f64> {
        let spent = |left: f64, all: f64| if left > 0.0 { 1.0 - left / all } else { 1.0 };
        let of_nodes = (self.nodes_left().zip(self.nodes.as_ref()))
            .map(|(left, all)| spent(left as f64, (all.end - all.start) as f64));
        let of_time = (self.time_left().zip(self.time.as_ref()))
            .map(|(left, all)| spent(left.as_secs_f64(), (all.end - all.start).as_secs_f64()));
        of_nodes.into_iter().chain(of_time).reduce(f64::max)
    }

    /// The threads that the solver may use, at least one.
    #[must_use]
    pub fn threads(&self) -> usize {
        self.shared.budget.extra_threads + 1
    }

    /// A meter for one phase of a search: it starts now, and has `share` (0 to 1) of what is
    /// left. A portion of no limit has no limit.
    #[must_use]
    pub fn portion(&self, share: f64) -> Self {
        let nodes = self.nodes.as_ref().map(|all| {
            let now = self.nodes_spent().min(all.end);
            let left = all.end - now;
            now..now + left.min((left as f64 * share) as u64)
        });
        let time = self.time.as_ref().map(|all| {
            let now = self.time_spent().min(all.end);
            let left = all.end - now;
            let part = Duration::try_from_secs_f64(left.as_secs_f64() * share.max(0.0));
            now..now + part.map_or(left, |part| part.min(left))
        });
        let shared = Arc::clone(&self.shared);
        Self {
            shared,
            nodes,
            time,
        }
    }

    /// A meter for one phase of a search: it starts now, and stops after `nodes` or when this
    /// one does.
    #[must_use]
    pub fn capped(&self, nodes: u64) -> Self {
        let now = self.nodes_spent();
        let allowed = self.nodes_left().map_or(nodes, |left| left.min(nodes));
        Self {
            nodes: Some(now..now.saturating_add(allowed)),
            ..self.portion(1.0)
        }
    }

    /// Gives the best value and bound so far to the progress callback, if there is one.
    pub fn report(&self, value: usize, bound: usize) {
        if let Some(callback) = &self.shared.budget.progress {
            callback(Progress {
                nodes: self.nodes_spent(),
                value,
                bound,
            });
        }
    }

    /// Ends the search: reports once more, and wraps the answer with the reason for stopping.
    #[must_use]
    pub fn finish<M>(&self, moves: Vec<M>, value: usize, bound: usize) -> Solution<M> {
        let stop = if value == bound {
            Stop::Optimal
        } else {
            self.stop().unwrap_or(Stop::Finished)
        };
        self.report(value, bound);
        Solution {
            moves,
            value,
            bound,
            stop,
            nodes: self.nodes_spent(),
        }
    }

    pub(crate) fn time_spent(&self) -> Duration {
        // A caller's clock may step back.
        let origin = self.shared.origin.load(Ordering::Relaxed);
        Duration::from_nanos(self.now().saturating_sub(origin))
    }

    /// Counts on from `spent`, which leaves out the pause since it was read.
    pub(crate) fn set_time_spent(&self, spent: Duration) {
        let origin = self.now().saturating_sub(spent.as_nanos() as u64);
        self.shared.origin.store(origin, Ordering::Relaxed);
    }

    /// The one place that reads the clock.
    fn now(&self) -> u64 {
        let time = self.shared.budget.time.as_ref();
        time.map_or(0, |(_, now)| now().as_nanos() as u64)
    }

    pub(crate) fn begin_slice(&self, slice: &Budget) {
        let rest = slice.start(u64::MAX);
        let nodes = rest.nodes_left().unwrap_or(u64::MAX);
        *self.shared.slice.write() = Some((self.nodes_spent().saturating_add(nodes), rest));
    }

    pub(crate) fn abandoned(&self) -> &CancelFlag {
        &self.shared.abandoned
    }
}

/// Returns to whoever polls the search, once.
pub(crate) async fn pause() {
    let mut answer = Poll::Pending;
    core::future::poll_fn(move |_| core::mem::replace(&mut answer, Poll::Ready(()))).await;
}
