//! Steering a search from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use web_time::Instant;

/// Ends a search from another thread. Clones share one state.
///
/// Give it to a search with [`Limits::stop_on`](super::Limits::stop_on). A stopped handle stays
/// stopped, so a stop that comes before the search has begun is never lost; make one per search.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl StopHandle {
    /// A handle that has not been stopped.
    pub fn new() -> StopHandle {
        StopHandle::default()
    }

    /// Makes the search return its best result so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// A guard that stops the search when it is dropped, as when a client's request is cancelled.
    pub fn guard(&self) -> StopGuard {
        StopGuard(self.clone())
    }

    /// Whether [`stop`](StopHandle::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Starts the clock of a search that [ponders](super::Limits::ponder).
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
    }

    pub(super) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }
}

/// Stops its [`StopHandle`] when it is dropped.
#[derive(Debug)]
#[must_use = "dropping the guard stops the search at once"]
pub struct StopGuard(StopHandle);

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.0.stop();
    }
}
