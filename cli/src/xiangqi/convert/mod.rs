//! `qipan xiangqi convert`.

mod json;
mod target;

use std::io::{Read, Write};
use std::path::Path;

use anyhow::ensure;
use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Loss, ReadError, Record};

use super::encoding::OutputEncoding;
use super::files::{self, Reading};
use super::moves;
use crate::convert::{self, Converter, Layout};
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
    #[command(flatten)]
    files: convert::Files,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// How PGN and JSON write moves
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    encoding: OutputEncoding,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    ensure!(
        options.to.has_encodings() || options.encoding.is_utf8(),
        "--output-encoding is for pgn and dhtmlxq only"
    );
    options.to.check(options.notation, options.encoding)?;
    convert::run(options, &options.files, out)
}

impl Converter for Options {
    type Record = Record;
    type Error = ReadError;
    const RECORDS: &[&str] = files::RECORDS;
    const MAYBE_RECORDS: &[&str] = files::MAYBE_RECORDS;

    fn layout(&self) -> Layout {
        let plain = Layout::text(self.to.extension());
        match self.to {
            Target::Xqf => Layout { holds_one_game: true, is_binary: true, ..plain },
            Target::Json => Layout { frame: [b"[\n", b",\n", b"\n]\n"], ..plain },
            _ => Layout { frame: [self.encoding.byte_order_mark(), b"", b""], ..plain },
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
        let (bytes, losses) = self.to.write(record, self.notation, self.encoding)?;
        Ok((bytes, losses.iter().map(Loss::to_string).collect()))
    }
}
