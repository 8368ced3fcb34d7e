//! The controls of one search, perft or bench, shared by the reading and the working thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::search::StopHandle;

/// Made when its command is read, so that a `stop` or `ponderhit` cannot come too early.
pub(super) struct Task {
    pub read_at: Instant,
    pub handle: StopHandle,
    stopped: OnceLock<()>,
    /// Set by `stop` and by `ponderhit`.
    pondering_ended: OnceLock<()>,
    draw_offered: AtomicBool,
}

impl Task {
    pub fn new() -> Arc<Task> {
        Arc::new(Task {
            read_at: Instant::now(),
            handle: StopHandle::new(),
            stopped: OnceLock::new(),
            pondering_ended: OnceLock::new(),
            draw_offered: AtomicBool::new(false),
        })
    }

    pub fn stop(&self) {
        self.handle.stop();
        let _ = self.stopped.set(());
        let _ = self.pondering_ended.set(());
    }

    pub fn ponder_hit(&self) {
        self.handle.ponder_hit();
        let _ = self.pondering_ended.set(());
    }

    pub fn has_pondering_ended(&self) -> bool {
        self.pondering_ended.get().is_some()
    }

    pub fn wait_for_stop(&self) {
        self.stopped.wait();
    }

    pub fn wait_for_end_of_pondering(&self) {
        self.pondering_ended.wait();
    }

    pub fn offer_draw(&self) {
        self.draw_offered.store(true, Relaxed);
    }

    pub fn is_draw_offered(&self) -> bool {
        self.draw_offered.load(Relaxed)
    }
}
