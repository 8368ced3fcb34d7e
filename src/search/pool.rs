//! The helper threads, which sleep between searches.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// A thread ends when its sender is dropped.
#[derive(Default)]
pub(super) struct Pool(Vec<Sender<Job<'static>>>);

/// The results of jobs under way. Dropping it waits for them.
struct Pending<T>(Vec<Receiver<thread::Result<T>>>);

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.0.iter().for_each(|results| results.iter().for_each(drop));
    }
}

impl Pool {
    /// Ends the threads beyond `count`. New ones start when there are jobs for them.
    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    /// Runs each of `jobs` on a thread of its own, and meanwhile `own` on this one. A job is left
    /// out if the system refuses its thread.
    pub fn run<T: Send, R>(
        &mut self,
        jobs: impl Iterator<Item = impl FnOnce() -> T + Send>,
        own: impl FnOnce() -> R,
    ) -> (R, Vec<T>) {
        let mut pending = Pending(Vec::new());
        for (index, job) in jobs.enumerate() {
            let Some(thread) = self.thread(index) else { break };
            let (sender, results) = channel();
            pending.0.push(results);
            let job: Job<'_> =
                Box::new(move || drop(sender.send(catch_unwind(AssertUnwindSafe(job)))));
            // SAFETY: what `job` borrows outlives this call. Even in a panic, the call does not end
            // until `pending` has seen `sender` dropped, and the job uses no borrow after that.
            let _ = thread.send(unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) });
        }
        let own = own();
        let results = pending.0.iter().flatten();
        (own, results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    }

    fn thread(&mut self, index: usize) -> Option<&Sender<Job<'static>>> {
        if index == self.0.len() {
            let (sender, jobs) = channel::<Job<'static>>();
            thread::Builder::new().spawn(|| jobs.into_iter().for_each(|job| job())).ok()?;
            self.0.push(sender);
        }
        self.0.get(index)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_same_threads_serve_every_run() {
        let mut pool = Pool::default();
        let mut run = || pool.run((0..3).map(|_| || thread::current().id()), || ()).1;
        let first = run();
        assert!(first.len() == 3 && first[0] != first[1]);
        assert_eq!(run(), first);
    }

    #[test]
    fn a_panic_on_either_side_waits_for_the_jobs_and_spares_the_pool() {
        let mut pool = Pool::default();
        for panics_here in [false, true] {
            let is_done = &AtomicBool::new(false);
            let job = |index| {
                move || {
                    assert!(panics_here || index == 1);
                    thread::sleep(Duration::from_millis(20 * index as u64));
                    is_done.fetch_or(index == 1, SeqCst);
                }
            };
            let run = AssertUnwindSafe(|| pool.run((0..2).map(job), || assert!(!panics_here)));
            assert!(catch_unwind(run).is_err() && is_done.load(SeqCst));
        }
        assert_eq!(pool.run((0..2).map(|index| move || index), || ()).1, [0, 1]);
    }
}
