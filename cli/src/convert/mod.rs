//! What every game's `convert` shares: finding the inputs, reporting faults, and placing the output.

mod destination;
pub mod sources;

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::progress::Progress;
use crate::{files, terminal};
use destination::Destination;
pub use destination::Layout;
use sources::{Listing, Source};

#[derive(clap::Args)]
pub struct Files {
    /// Record files, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// One file for all games, or a folder for a file per input [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also write what was read of a broken game
    #[arg(long)]
    partial: bool,
    /// Allow an input to be overwritten, if all of it was read
    #[arg(long)]
    force: bool,
}

/// A game that could not be read whole.
pub trait Broken<Record>: Display {
    /// Whether the whole file holds no game.
    fn is_no_game(&self) -> bool;
    fn partial(&self) -> Option<&Record>;
    /// The partial game, if it lacks only variations.
    fn pruned(&self) -> Option<&Record>;
    /// The game's further faults.
    fn others(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One game's readers, and the format to write.
pub trait Converter {
    type Record;
    type Error: Broken<Self::Record>;
    /// The extensions of the files that are read in a folder.
    const RECORDS: &[&str];
    /// Those of files that are often records, and often not.
    const MAYBE_RECORDS: &[&str];

    fn layout(&self) -> Layout;

    fn read(
        &self,
        input: impl Read,
        path: &Path,
    ) -> impl Iterator<Item = Result<Self::Record, Self::Error>>;

    /// The bytes of a game, and what they lack.
    fn write(&self, record: &Self::Record) -> anyhow::Result<(Vec<u8>, Vec<String>)>;
}

pub fn run<C: Converter>(converter: &C, files: &Files, out: &mut impl Write) -> anyhow::Result<()> {
    let Listing { sources, unreadable, skipped } =
        sources::list(&files.inputs, C::RECORDS, C::MAYBE_RECORDS);
    let mut conversion = Conversion {
        takes_partial: files.partial,
        destination: Destination::new(files, converter.layout(), &sources, out)?,
        progress: Progress::new("{binary_bytes}/{binary_total_bytes}, {eta} left")?,
        total_bytes: sources.iter().map(|source| source.size).sum(),
        bytes_read: 0,
        games: 0,
        errors: 0,
        skipped,
    };
    unreadable.iter().for_each(|error| conversion.complain(error));
    sources.iter().try_for_each(|source| conversion.convert(converter, source))?;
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
    takes_partial: bool,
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
    fn convert(&mut self, converter: &impl Converter, source: &Source) -> anyhow::Result<()> {
        let errors_before = self.errors;
        let input = match files::open(&source.path) {
            Ok(input) => input,
            Err(error) => {
                self.complain(&error);
                return Ok(());
            }
        };
        let (count, report) = (Cell::new(self.bytes_read), self.progress.reporter());
        let reader = converter.read(Counted { input, count: &count }, &source.path);
        let mut games = reader.zip(1..).peekable();
        let mut warned = HashSet::new();
        while let Some((game, number)) = games.next() {
            let record = match &game {
                Ok(record) => Some(record),
                Err(error) if source.is_optional && error.is_no_game() => {
                    self.skipped += 1;
                    None
                }
                Err(error) => {
                    self.complain(error);
                    for other in error.others() {
                        self.progress.suspend(|| terminal::report("error", other));
                    }
                    if self.takes_partial { error.partial() } else { error.pruned() }
                }
            };
            let Some(record) = record else { continue };
            let located = |text: &dyn Display| {
                format!("{}: game {number}: {text:#}", files::name(&source.path))
            };
            let (bytes, losses) = match converter.write(record) {
                Ok(written) => written,
                Err(error) => {
                    self.complain(&located(&error));
                    continue;
                }
            };
            let is_one_of_many = number > 1 || games.peek().is_some();
            self.destination.write(&bytes, source, is_one_of_many.then_some(number))?;
            self.games += 1;
            for loss in losses.into_iter().filter(|loss| warned.insert(loss.clone())) {
                self.progress.suspend(|| terminal::report("warning", located(&loss)));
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

    fn complain(&mut self, error: &impl Display) {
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
