//! The xiangqi engine protocols: UCCI 3.0, and UCI as Pikafish, Fairy-Stockfish and Cyclone speak it.
//!
//! `docs/protocol.md` lists the commands and options.

mod agenda;
mod ambition;
mod arguments;
mod bench;
mod command;
mod dialect;
mod error;
mod go;
mod inspect;
mod options;
mod ranks;
mod session;
mod task;
mod think;

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::thread;

use super::STACK_BYTES;
use super::input::read_line;
use super::output::Sink;
use agenda::Agenda;
use command::Command;
use session::Session;

/// Obeys the commands in `input`, until `quit` or its end, and writes the answers to `output`.
///
/// The calling thread reads, and another one searches. At the end of input a bounded search is
/// finished and an unbounded one is stopped.
///
/// # Errors
///
/// Only if reading or writing fails, or no thread can be started. A failed write ends the search,
/// and is returned once the read in progress is over. A bad command is answered in `output`.
///
/// ```
/// let commands = "position fen 3k5/R8/9/9/9/9/9/9/9/1R2K4 w\ngo perft 1\n";
/// let mut answers = Vec::new();
/// qipan::protocol::ucci::run(commands.as_bytes(), &mut answers)?;
/// assert!(String::from_utf8_lossy(&answers).contains("b0b9: 1\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Sink::new(output);
    let agenda = Agenda::new(&output);
    thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _closer = Closer(&agenda);
            let mut session = Session::new(&output);
            while let Some(command) = agenda.next() {
                session.execute(command);
            }
        })?;
        let _closer = Closer(&agenda);
        listen(input, &agenda)
    })?;
    output.finish()
}

/// Like [`run`], with a program's arguments for input. Each command is finished before the next.
///
/// An argument that starts with the name of a command begins one, and any other adds to the last:
/// `go`, `perft`, `5` is one command, and `setoption name Hash value 1`, `bench`, `quit` are three.
///
/// # Errors
///
/// As for [`run`].
pub fn run_arguments(
    arguments: impl IntoIterator<Item = OsString>,
    output: impl Write + Send,
) -> io::Result<()> {
    run(arguments::script(arguments).as_slice(), output)
}

fn listen(mut input: impl BufRead, agenda: &Agenda) -> io::Result<()> {
    while agenda.wait_for_room()
        && let Some(line) = read_line(&mut input)?
    {
        if let Some(command) = Command::parse(&line) {
            agenda.submit(command);
        }
    }
    Ok(())
}

/// Closes the agenda however a thread ends, so that the other one does not wait for ever.
struct Closer<'a, 'o>(&'a Agenda<'o>);

impl Drop for Closer<'_, '_> {
    fn drop(&mut self) {
        self.0.close();
    }
}
