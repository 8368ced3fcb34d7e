//! Reading record files.

use std::io::Read;
use std::path::Path;

use qipan::gomoku::Rule;
use qipan::gomoku::record::{Cause, Encoding, Format, ReadError, Reader, Record};

use crate::convert::Broken;
use crate::files;

/// Overrides for what is otherwise told from a file's bytes.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The format: sgf, lib, pos, psq, rif or moves [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The encoding, such as gbk, big5, shift_jis or windows-1251 [default: UTF-8, or else GBK]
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

pub fn rule_of(record: &Record, given: Option<Rule>) -> Rule {
    given.or(record.rule()).unwrap_or_default()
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
}
