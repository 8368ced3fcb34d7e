//! `qipan xiangqi convert`.

mod destination;
mod json;
mod sources;
mod target;

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::ensure;
use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Cause, Loss, Record};

use super::encoding::OutputEncoding;
use super::files::{self, Reading};
use super::moves;
use crate::progress::Progress;
use crate::terminal;
use destination::Destination;
use sources::{Listing, Source};
pub use target::Target;

const NOTES: &str = "\
A broken game is reported and left out, the others are converted, and the exit status is 1.
A game whose only faults are in variations is written without those.
What the new format cannot hold is a warning.

Examples:
  qipan xiangqi convert game.xqf --to pgn
  qipan xiangqi convert games.pgn --to pgn --notation wxf -o wxf.pgn
  qipan xiangqi convert collection/ --to xqf -o converted/
  cat *.pgn | qipan xiangqi convert - --to moves";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Record files, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// How PGN and JSON write moves
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    /// One file for all games, or a folder for a file per input [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: OutputEncoding,
    /// Also write what was read of a broken game
    #[arg(long)]
    partial: bool,
    /// Allow an input to be overwritten, if all of it was read
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    ensure!(
        options.to.has_encodings() || options.encoding.is_utf8(),
        "--output-encoding is for pgn and dhtmlxq only"
    );
    options.to.check(options.notation, options.encoding)?;
    let Listing { sources, unreadable, skipped } = sources::list(&options.inputs);
    let mut conversion = Conversion {
        options,
        destination: Destination::new(options, &sources, out)?,
        progress: Progress::new("{binary_bytes}/{binary_total_bytes}, {eta} left")?,
        total_bytes: sources.iter().map(|source| source.size).sum(),
        bytes_read: 0,
        games: 0,
        errors: 0,
        skipped,
    };
    unreadable.iter().for_each(|error| conversion.complain(error));
    sources.iter().try_for_each(|source| conversion.convert(source))?;
    let Conversion { destination, progress, games, errors, skipped, .. } = conversion;
    drop(progress);
    destination.finish(errors == 0)?;
    match skipped {
        0 => {}
        1 => terminal::report("note", "skipped 1 file that is no record"),
        _ => terminal::report("note", format_args!("skipped {skipped} files that are no records")),
    }
    ensure!(errors == 0, "{errors} could not be read whole, {games} converted");
    ensure!(games > 0, "no game found");
    Ok(())
}

struct Conversion<'a, W: Write> {
    options: &'a Options,
    destination: Destination<'a, W>,
    progress: Progress,
    total_bytes: u64,
    bytes_read: u64,
    games: u64,
    errors: u64,
    /// Files in folders that are no records.
    skipped: u64,
}

impl<W: Write> Conversion<'_, W> {
    fn convert(&mut self, source: &Source) -> anyhow::Result<()> {
        let errors_before = self.errors;
        let input = match files::open(&source.path) {
            Ok(input) => input,
            Err(error) => {
                self.complain(&error);
                return Ok(());
            }
        };
        let (count, report) = (Cell::new(self.bytes_read), self.progress.reporter());
        let reader = self.options.reading.reader(Counted { input, count: &count }, &source.path);
        let mut games = reader.zip(1..).peekable();
        let mut warned = HashSet::new();
        while let Some((game, number)) = games.next() {
            let record = match &game {
                Ok(record) => Some(record),
                Err(error) if source.is_optional && matches!(error.cause(), Cause::NoGame) => {
                    self.skipped += 1;
                    None
                }
                Err(error) => {
                    self.complain(error);
                    for other in error.others() {
                        self.progress.suspend(|| terminal::report("error", other));
                    }
                    if self.options.partial { error.partial() } else { error.pruned() }
                }
            };
            let Some(record) = record else { continue };
            let is_one_of_many = number > 1 || games.peek().is_some();
            for loss in self.write(record, source, is_one_of_many.then_some(number))? {
                if warned.insert(loss.clone()) {
                    let warning = format!("{}: game {number}: {loss}", files::name(&source.path));
                    self.progress.suspend(|| terminal::report("warning", warning));
                }
            }
            if self.destination.can_share_terminal() && self.total_bytes >= count.get() {
                report(count.get(), self.total_bytes);
            }
        }
        // Windows does not replace a file that is open.
        drop(games);
        self.bytes_read = count.get();
        self.destination.end_source(self.errors == errors_before)
    }

    fn write(
        &mut self,
        record: &Record,
        source: &Source,
        number: Option<u64>,
    ) -> anyhow::Result<Vec<Loss>> {
        let Options { to, notation, encoding, .. } = *self.options;
        let (bytes, losses) = to.write(record, notation, encoding)?;
        self.destination.write(&bytes, source, number)?;
        self.games += 1;
        Ok(losses)
    }

    fn complain(&mut self, error: &impl std::fmt::Display) {
        self.errors += 1;
        self.progress.suspend(|| terminal::report("error", format_args!("{error:#}")));
    }
}

struct Counted<'a> {
    input: Box<dyn Read>,
    count: &'a Cell<u64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&read| self.count.update(|count| count + read as u64))
    }
}
