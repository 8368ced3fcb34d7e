//! The file formats, and telling them apart.

use std::fmt;
use std::str::FromStr;

use super::ccbridge::{cbf, cbl, cbr};
use super::{che, dhtmlxq, mxq, pgn, xqf};

/// A kind of file. Its own text is its name in lower case, such as `pgn` or `dhtmlxq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tags, then moves in any notation. A bare list of moves reads as PGN without tags.
    Pgn,
    /// XQStudio's binary format.
    Xqf,
    /// The forum format of dpxq.com, alone or inside a web page.
    DhtmlXq,
    /// Keyword lines, then moves between `START{` and `}END`.
    Wxf,
    /// One game of 象棋桥 (CCBridge), binary.
    Cbr,
    /// A library of 象棋桥, with any number of games.
    Cbl,
    /// One game of 象棋桥, as XML.
    Cbf,
    /// A game played on QQ, as a row of numbers.
    Che,
    /// A game played on 弈天 (Movesky).
    Mxq,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Pgn,
        Format::Xqf,
        Format::DhtmlXq,
        Format::Wxf,
        Format::Cbr,
        Format::Cbl,
        Format::Cbf,
        Format::Che,
        Format::Mxq,
    ];

    /// The binary format of a file that starts so.
    pub(super) fn of_signature(start: &[u8]) -> Option<Format> {
        let signed = [
            (xqf::has_signature(start), Format::Xqf),
            (cbr::has_signature(start), Format::Cbr),
            (cbl::has_signature(start), Format::Cbl),
            (mxq::has_signature(start), Format::Mxq),
        ];
        signed.into_iter().find_map(|(is_signed, format)| is_signed.then_some(format))
    }

    /// The format of a text that starts so. The first telling line decides, since a comment may
    /// quote another format.
    pub(super) fn of_text(start: &str) -> Format {
        if che::has_signature(start) {
            return Format::Che;
        }
        let telling = |line: &str| {
            if pgn::is_tag_line(line) {
                Some(Format::Pgn)
            } else if cbf::has_root(line) {
                Some(Format::Cbf)
            } else if dhtmlxq::has_markup(line) {
                Some(Format::DhtmlXq)
            } else {
                pgn::is_wxf_landmark(line).then_some(Format::Wxf)
            }
        };
        let otherwise = || if dhtmlxq::is_page(start) { Format::DhtmlXq } else { Format::Pgn };
        start.split(['\n', '\r']).find_map(telling).unwrap_or_else(otherwise)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pgn", "xqf", "dhtmlxq", "wxf", "cbr", "cbl", "cbf", "che", "mxq"][*self as usize])
    }
}

/// The text names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a format is pgn, xqf, dhtmlxq, wxf, cbr, cbl, cbf, che or mxq")]
#[non_exhaustive]
pub struct ParseFormatError;

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Format, ParseFormatError> {
        let is_named = |format: &Format| format.to_string().eq_ignore_ascii_case(text.trim());
        Format::ALL.iter().copied().find(is_named).ok_or(ParseFormatError)
    }
}
