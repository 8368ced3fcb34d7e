//! Writing whole lines from several threads.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

/// A writer that flushes every line and falls silent after its first error.
pub(super) struct Sink<W: ?Sized> {
    failure: OnceLock<io::Error>,
    writer: Mutex<W>,
}

/// A [`Sink`] of any writer, so that the protocols are compiled once.
pub(super) type Output<'a> = Sink<dyn Write + Send + 'a>;

impl<W> Sink<W> {
    pub fn new(writer: W) -> Sink<W> {
        Sink { failure: OnceLock::new(), writer: Mutex::new(writer) }
    }

    /// The first error, if there was one.
    pub fn finish(self) -> io::Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}

impl Output<'_> {
    pub fn line(&self, text: impl Display) {
        let line = format!("{text}\n");
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.has_failed()
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            let _ = self.failure.set(error);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }
}
