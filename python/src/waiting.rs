//! Long work without the GIL, which Ctrl-C stops.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use qipan::search::StopHandle;

use crate::values::Object;

const POLL: Duration = Duration::from_millis(10);
/// As for a main thread, which is more than Rust gives the others.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on another thread, since only this one may see signals. A signal, an exception
/// from `on_news` or the `threading.Event` stops `handle`, which `work` must heed.
pub fn wait_with_news<T: Send, N: Send>(
    py: Python<'_>,
    handle: &StopHandle,
    event: Option<&Object<'_>>,
    work: impl FnOnce(Sender<N>) -> T + Send,
    mut on_news: impl FnMut(N) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut news) = channel();
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || work(sender))?;
        let mut watch = || {
            let _stop_at_the_end = handle.guard();
            loop {
                let news = &mut news;
                match py.detach(move || news.recv_timeout(POLL)) {
                    Ok(item) => on_news(item)?,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                }
                py.check_signals()?;
                if let Some(event) = event
                    && event.call_method0("is_set")?.is_truthy()?
                {
                    handle.stop();
                }
            }
        };
        let watched = watch();
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        watched.map(|()| result)
    })
}

/// The same for work that has nothing to tell on the way.
pub fn wait<T: Send>(
    py: Python<'_>,
    event: Option<&Object<'_>>,
    work: impl FnOnce(&StopHandle) -> T + Send,
) -> PyResult<T> {
    let handle = StopHandle::new();
    wait_with_news(py, &handle, event, |_held_until_done| work(&handle), |()| Ok(()))
}

/// Waiting for the lock would hold the GIL, which its owner needs.
pub fn claim<T>(shared: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    match shared.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err("it is busy with another call: give each thread its own"))
        }
    }
}
