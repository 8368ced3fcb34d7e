//! Reading record files.

use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use qipan::xiangqi::record::{Cause, Encoding, Format, ReadError, Reader, Record};

use crate::convert::Broken;
use crate::convert::sources::{self, Source};
use crate::{files, terminal};

/// The extensions of the files that are read in a folder.
pub const RECORDS: &[&str] =
    &["pgn", "xqf", "ubb", "dhtmlxq", "wxf", "cbr", "cbl", "cbf", "che", "mxq"];
/// Those of files that are often records, and often not.
pub const MAYBE_RECORDS: &[&str] = &["txt", "html", "htm"];
const MOST_WARNINGS: u64 = 20;

pub fn list(inputs: &[PathBuf]) -> anyhow::Result<Vec<Source>> {
    sources::list_whole(inputs, RECORDS, MAYBE_RECORDS)
}

/// Reports the first broken games of a collection, and when dropped counts the rest.
#[derive(Default)]
pub struct Warnings(u64);

impl Warnings {
    pub fn add(&mut self, fault: impl Display) {
        self.0 += 1;
        if self.0 <= MOST_WARNINGS {
            terminal::report("warning", fault);
        }
    }
}

impl Drop for Warnings {
    fn drop(&mut self) {
        if let Some(more @ 1..) = self.0.checked_sub(MOST_WARNINGS) {
            terminal::report("warning", format_args!("and {more} more; `convert` lists them all"));
        }
    }
}

/// Overrides for what is otherwise told from a file's bytes.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The format: pgn (also bare move lists), xqf, dhtmlxq, wxf, cbr, cbl, cbf, che or mxq
    /// [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The encoding: utf-8, gbk, big5, utf-16le, utf-16be or latin1 [default: detected]
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl Reading {
    pub fn reader<R: Read>(&self, input: R, path: &Path) -> Reader<R> {
        Reader::new(input).name(files::name(path)).format(self.from).encoding(self.encoding)
    }

    /// Game `number` of the file, from 1, and whether more games follow it.
    pub fn game(&self, path: &Path, number: u32) -> anyhow::Result<(Record, bool)> {
        files::pick(self.reader(files::open(path)?, path), path, number)
    }
}

impl Broken<Record> for ReadError {
    fn is_no_game(&self) -> bool {
        matches!(self.cause(), Cause::NoGame)
    }

    fn partial(&self) -> Option<&Record> {
        self.partial()
    }

    fn pruned(&self) -> Option<&Record> {
        self.pruned()
    }

    fn others(&self) -> Vec<String> {
        self.others().iter().map(ReadError::to_string).collect()
    }
}
