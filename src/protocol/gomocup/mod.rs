//! The Gomocup (Piskvork) protocol for gomoku, renju and caro, with the Yixin-Board extensions.
//!
//! `docs/gomocup.md` lists the commands and settings.

mod board;
mod clock;
mod command;
mod error;
mod grid;
mod session;
mod settings;
mod swap2;
mod think;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::STACK_BYTES;
use super::output::Sink;
use crate::search::StopHandle;
use command::Command;
use error::Error;
use session::Session;

/// Reading pauses at this many waiting commands.
const BACKLOG: usize = 1024;
/// How long searches may go on after `END`, so that a piped script gets considered moves.
/// Managers allow about a second.
const GRACE: Duration = Duration::from_millis(300);

/// A command on its way from the reading to the working thread.
struct Job {
    command: Result<Command, Error>,
    read_at: Instant,
    /// Stopped by the next `YXSTOP`.
    stop: StopHandle,
    /// Stopped by the next command of any kind.
    superseded: StopHandle,
}

/// Obeys the commands in `input`, until `END` or its end, and writes the answers to `output`.
///
/// The calling thread reads, and another one searches. `seed` varies the Swap2 openings.
///
/// # Errors
///
/// Only if reading or writing fails, or no thread can be started. A bad command is answered in
/// `output`.
///
/// ```
/// let mut answers = Vec::new();
/// qipan::protocol::gomocup::run("START 15\nBEGIN\nEND\n".as_bytes(), &mut answers, 1)?;
/// assert_eq!(answers, b"OK\n7,7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run(input: impl BufRead, output: impl Write + Send, seed: u64) -> io::Result<()> {
    let sink = Sink::new(output);
    let output = &sink;
    thread::scope(|scope| {
        let (sender, jobs) = mpsc::sync_channel(BACKLOG);
        let (is_working, has_finished) = mpsc::channel::<()>();
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _is_working = is_working;
            Session::new(output, seed).serve(jobs);
        })?;
        let mut stop = StopHandle::new();
        let result = listen(input, sender, &mut stop);
        let _ = has_finished.recv_timeout(GRACE);
        stop.stop();
        result
    })?;
    sink.finish()
}

/// Queues commands. `stop` is the handle of all those since the last `YXSTOP`.
fn listen(mut input: impl BufRead, jobs: SyncSender<Job>, stop: &mut StopHandle) -> io::Result<()> {
    let mut superseded = StopHandle::new();
    loop {
        let next = command::read(&mut input);
        std::mem::take(&mut superseded).stop();
        match next? {
            None | Some((Ok(Command::End), _)) => return Ok(()),
            Some((Ok(Command::Stop), _)) => std::mem::take(stop).stop(),
            Some((command, read_at)) => {
                let (stop, superseded) = (stop.clone(), superseded.clone());
                if jobs.send(Job { command, read_at, stop, superseded }).is_err() {
                    return Ok(());
                }
            }
        }
    }
}
