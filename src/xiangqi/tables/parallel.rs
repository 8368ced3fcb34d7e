//! Sharing a list of jobs among threads.

use std::sync::{Mutex, PoisonError};

/// Does every job, on this thread and up to `threads - 1` others. The results keep their order.
pub(super) fn map<J, R: Send>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let helpers = threads.min(jobs.size_hint().1.unwrap_or(threads)).saturating_sub(1);
    let (jobs, results) = (Mutex::new(jobs.enumerate()), Mutex::new(Vec::new()));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || {
        let done: Vec<_> = std::iter::from_fn(next).map(|(at, job)| (at, work(job))).collect();
        results.lock().unwrap_or_else(PoisonError::into_inner).extend(done);
    };
    std::thread::scope(|scope| {
        for _ in 0..helpers {
            // A thread that the system refuses only makes the work slower.
            let _ = std::thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
