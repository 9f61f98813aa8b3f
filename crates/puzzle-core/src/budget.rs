use alloc::sync::Arc;
use core::fmt;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use crate::Meter;

/// How much work a solver may do, on how many threads, and who hears of its progress.
///
/// [`Budget::default`] is the solver's own node count, about a second's work. Under a node limit
/// on one thread, a solver gives the same answer on every run and platform.
///
/// ```
/// use puzzle_core::{Budget, CancelFlag};
///
/// let cancel = CancelFlag::new();
/// let budget = Budget::nodes(1_000_000)
///     .with_threads(2)
///     .with_cancel(&cancel)
///     .with_progress(|progress| println!("best so far: {}", progress.value));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    pub(crate) limit: Limit,
    pub(crate) extra_threads: usize,
    pub(crate) cancel: Option<CancelFlag>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Limit {
    #[default]
    SolversOwn,
    Given {
        nodes: Option<u64>,
        time: Option<Duration>,
    },
}

impl Budget {
    /// The most threads that a budget asks for.
    const MAX_THREADS: usize = 256;

    fn limited(nodes: Option<u64>, time: Option<Duration>) -> Self {
        Self {
            limit: Limit::Given { nodes, time },
            ..Self::default()
        }
    }

    /// Stops after about this many nodes. Each solver says what it counts as one.
    pub fn nodes(nodes: u64) -> Self {
        Self::limited(Some(nodes), None)
    }

    /// Stops after this long, counted from the start of each search.
    ///
    /// On ordinary boards that holds within 5% or a millisecond. A solver always finishes a first
    /// answer, which on the very largest can take longer.
    ///
    /// Exists only where there is a clock: with `std`, and not on `wasm32-unknown-unknown`.
    ///
    /// ```
    /// let budget = puzzle_core::Budget::time(std::time::Duration::from_millis(100));
    /// ```
    #[cfg(all(
        feature = "std",
        not(all(target_family = "wasm", target_os = "unknown"))
    ))]
    pub fn time(time: Duration) -> Self {
        Self::limited(None, Some(time))
    }

    /// Runs until the solver is done or cancelled, which on a hard position may be never.
    pub fn unlimited() -> Self {
        Self::limited(None, None)
    }

    /// Also stops, with the best answer so far, once `flag` is raised.
    pub fn with_cancel(mut self, flag: &CancelFlag) -> Self {
        self.cancel = Some(flag.clone());
        self
    }

    /// Lets the solver use this many threads, from 1 (the default) to 256.
    ///
    /// It takes effect with a solver crate's `rayon` feature. With more than one thread, the
    /// moves may differ from run to run.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.extra_threads = threads.clamp(1, Self::MAX_THREADS) - 1;
        self
    }

    /// Calls `callback` now and then during the search, on the searching thread.
    pub fn with_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// For solver authors: starts spending. `default_nodes` is the limit of [`Budget::default`].
    #[must_use]
    pub fn start(&self, default_nodes: u64) -> Meter {
        match self.limit {
            Limit::SolversOwn => Meter::new(self.clone(), Some(default_nodes), None),
            Limit::Given { nodes, time } => Meter::new(self.clone(), nodes, time),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("limit", &self.limit)
            .field("threads", &(self.extra_threads + 1))
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// Stops a search from another thread or from a progress callback. Clones share one flag.
///
/// ```
/// use puzzle_core::{Budget, CancelFlag, Stop};
///
/// let cancel = CancelFlag::new();
/// let meter = Budget::unlimited().with_cancel(&cancel).start(0);
/// cancel.cancel();
/// assert_eq!(meter.stop(), Some(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    /// A flag that is not raised.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The state of a search, as given to [`Budget::with_progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes spent so far.
    pub nodes: u64,
    /// The value of the best solution so far.
    pub value: usize,
    /// The tightest bound proven so far.
    pub bound: usize,
}
