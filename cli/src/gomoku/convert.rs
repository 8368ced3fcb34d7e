//! `qipan gomoku convert`.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::ensure;
use clap::ValueEnum;
use qipan::gomoku::Rule;
use qipan::gomoku::record::{Encoding, Format, Loss, ReadError, Record, Written};

use super::files::Reading;
use crate::convert::{self, Converter, Layout};
use crate::{atomic, terminal};

const NOTES: &str = "\
A broken game is reported and left out, the others are converted, and the exit status is 1.
A game whose only faults are in variations is written without those.
What the new format cannot hold is a warning.

Examples:
  qipan gomoku convert openings.lib --to sgf
  qipan gomoku convert game.psq --rule renju --to sgf -o game.sgf
  qipan gomoku convert collection/ --to psq -o converted/
  qipan gomoku convert games.rif --to moves";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// All that a record holds, as text
    Sgf,
    /// RenLib's binary tree on 15x15, one a file
    Lib,
    /// Piskvork's main line, one game a file
    Psq,
    /// One line a game: the size, a tab, the main line
    Moves,
}

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    files: convert::Files,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Give every game this rule: freestyle, exact, renju, caro or caro-long
    #[arg(long)]
    rule: Option<Rule>,
    /// The code page of a library's text [default: gb18030]
    #[arg(long, value_name = "ENCODING")]
    output_encoding: Option<Encoding>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let is_utf8 = options.output_encoding.is_none_or(|encoding| encoding == Encoding::UTF_8);
    ensure!(is_utf8 || options.to == Target::Lib, "--output-encoding is for lib only");
    convert::run(options, &options.files, out)
}

impl Converter for Options {
    type Record = Record;
    type Error = ReadError;
    const RECORDS: &[&str] = &["sgf", "lib", "pos", "psq", "rif"];
    const MAYBE_RECORDS: &[&str] = &["txt", "xml"];

    fn layout(&self) -> Layout {
        let plain = Layout::text(["sgf", "lib", "psq", "txt"][self.to as usize]);
        match self.to {
            Target::Lib => Layout { holds_one_game: true, is_binary: true, ..plain },
            Target::Psq => Layout { holds_one_game: true, ..plain },
            Target::Sgf | Target::Moves => plain,
        }
    }

    fn read(
        &self,
        input: impl Read,
        path: &Path,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.reading.reader(input, path)
    }

    fn write(&self, record: &Record) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let ruled = self.rule.map(|rule| {
            let mut record = record.clone();
            record.set_rule(Some(rule));
            record
        });
        let (bytes, losses) =
            self.to.write(ruled.as_ref().unwrap_or(record), self.output_encoding)?;
        Ok((bytes, losses.iter().map(Loss::to_string).collect()))
    }
}

impl Target {
    /// The record format that the extension of `path` names.
    pub fn of_path(path: &Path) -> Option<Target> {
        match Format::of_path(path)? {
            Format::Sgf => Some(Target::Sgf),
            Format::Lib => Some(Target::Lib),
            Format::Psq => Some(Target::Psq),
            _ => None,
        }
    }

    /// Writes a file with just this game, and warns of what it cannot hold.
    pub fn save(self, record: &Record, path: &Path) -> anyhow::Result<()> {
        let (bytes, losses) = self.write(record, None)?;
        losses.iter().for_each(|loss| terminal::report("warning", loss));
        atomic::write(path, bytes)
    }

    fn write(
        self,
        record: &Record,
        encoding: Option<Encoding>,
    ) -> anyhow::Result<(Vec<u8>, Vec<Loss>)> {
        fn parts(written: Written<impl Into<Vec<u8>>>) -> (Vec<u8>, Vec<Loss>) {
            (written.data.into(), written.losses)
        }
        Ok(match self {
            Target::Sgf => parts(record.to_sgf()),
            Target::Lib => parts(record.to_lib(encoding.unwrap_or(Encoding::GB18030))?),
            Target::Psq => parts(record.to_psq()?),
            Target::Moves => ((record.to_moves() + "\n").into(), Vec::new()),
        })
    }
}
