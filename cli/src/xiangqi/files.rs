//! Reading record files.

use std::io::Read;
use std::path::Path;

use qipan::xiangqi::record::{Cause, Encoding, Format, ReadError, Reader, Record};

use crate::convert::Broken;
use crate::files;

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
