//! The formats that `convert` writes.

use std::path::Path;

use clap::ValueEnum;
use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Loss, Record};

use super::json;
use crate::xiangqi::encoding::OutputEncoding;
use crate::{atomic, terminal};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// Tags, moves, variations and comments as text
    Pgn,
    /// XQStudio's binary format, one game a file
    Xqf,
    /// The forum format of dpxq.com
    #[value(alias = "ubb")]
    Dhtmlxq,
    /// An array with one object a game
    Json,
    /// One line a game: the start FEN, a tab, the main line in ICCS
    Moves,
}

impl Target {
    pub fn extension(self) -> &'static str {
        ["pgn", "xqf", "ubb", "json", "txt"][self as usize]
    }

    /// The record format that the extension of `path` names.
    pub fn of_path(path: &Path) -> Option<Target> {
        let is_named = |target: &Target| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(target.extension()))
        };
        [Target::Pgn, Target::Xqf, Target::Dhtmlxq].into_iter().find(is_named)
    }

    pub fn has_encodings(self) -> bool {
        matches!(self, Target::Pgn | Target::Dhtmlxq)
    }

    /// Refuses an encoding in which this format could not be read back.
    pub fn check(self, notation: Notation, encoding: OutputEncoding) -> anyhow::Result<()> {
        match self {
            Target::Pgn => encoding.check_notation(notation),
            Target::Dhtmlxq => encoding.check("红胜"),
            _ => Ok(()),
        }
    }

    /// Writes a file with just this game, and warns of what it cannot hold.
    pub fn save(
        self,
        record: &Record,
        notation: Notation,
        encoding: OutputEncoding,
        path: &Path,
    ) -> anyhow::Result<()> {
        self.check(notation, encoding)?;
        let (bytes, losses) = self.write(record, notation, encoding)?;
        losses.iter().for_each(|loss| terminal::report("warning", loss));
        let mark = if self.has_encodings() { encoding.byte_order_mark() } else { b"" };
        atomic::write(path, [mark, &bytes].concat())
    }

    pub fn write(
        self,
        record: &Record,
        notation: Notation,
        encoding: OutputEncoding,
    ) -> anyhow::Result<(Vec<u8>, Vec<Loss>)> {
        let text = match self {
            Target::Pgn => record.to_pgn(notation),
            Target::Dhtmlxq => record.to_dhtmlxq(),
            Target::Xqf => {
                let written = record.to_xqf();
                return Ok((written.data, written.losses));
            }
            Target::Json => return Ok((json::game(record, notation)?, vec![])),
            Target::Moves => {
                let mut line = format!("{}\t", record.start_position()).into_bytes();
                for mv in record.main_line() {
                    let [from, to] =
                        [mv.from(), mv.to()].map(|at| [b'a' + at.file(), b'0' + at.rank()]);
                    line.extend([from[0], from[1], to[0], to[1], b' ']);
                }
                line.pop_if(|last| *last == b' ');
                line.push(b'\n');
                return Ok((line, vec![]));
            }
        };
        Ok(encoding.encode(text))
    }
}
