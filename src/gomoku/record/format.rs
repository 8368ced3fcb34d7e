//! The file formats, and telling them apart.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{Encoding, piskvork, renlib, rif, sgf};

/// A signature is looked for in this many bytes.
const START_BYTES: usize = 4096;

/// A kind of file. Its text is its extension, or `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format, with any number of games.
    Sgf,
    /// A library of RenLib: one tree on 15×15.
    Lib,
    /// One line of moves on 15×15, a byte each.
    Pos,
    /// One game of Piskvork or Gomocup.
    Psq,
    /// The XML database of the Renju International Federation.
    Rif,
    /// A game on each line, as [`Record::to_moves`](super::Record::to_moves) writes it.
    Moves,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] =
        &[Format::Sgf, Format::Lib, Format::Pos, Format::Psq, Format::Rif, Format::Moves];

    /// The format that the extension of `path` names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Format> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }

    /// The format that a whole file shows by its content. A list of moves shows none.
    pub fn of_content(bytes: &[u8]) -> Option<Format> {
        let start = Encoding::UTF_8.decode(&bytes[..bytes.len().min(START_BYTES)]);
        let signed = [
            (renlib::has_signature(bytes), Format::Lib),
            (piskvork::has_signature(&start), Format::Psq),
            (rif::has_signature(&start), Format::Rif),
            (sgf::has_signature(&start), Format::Sgf),
            (renlib::is_position(bytes), Format::Pos),
        ];
        signed.into_iter().find_map(|(is_signed, format)| is_signed.then_some(format))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["sgf", "lib", "pos", "psq", "rif", "moves"][*self as usize])
    }
}

/// The text names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a format is sgf, lib, pos, psq, rif or moves")]
#[non_exhaustive]
pub struct ParseFormatError;

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Format, ParseFormatError> {
        let is_named = |format: &Format| format.to_string().eq_ignore_ascii_case(text.trim());
        Format::ALL.iter().copied().find(is_named).ok_or(ParseFormatError)
    }
}
