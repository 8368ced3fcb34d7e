//! Moves as people write them: ICCS, WXF, Chinese and algebraic.

mod algebraic;
mod error;
mod relative;
mod spelling;
mod tandem;
mod write;

use std::fmt;
use std::str::FromStr;

pub use error::NotationError;
pub use write::MoveText;

use super::{Move, Position};
use relative::Relative;
use spelling::Spelling;

/// A way to write moves. Its own text is `iccs`, `wxf`, `chinese` or `traditional`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Two squares: `h2e2`.
    Iccs,
    /// The World Xiangqi Federation's letters: `C2=5`, `H8+7`.
    Wxf,
    /// Simplified characters: 炮二平五, 马８进７.
    Chinese,
    /// Traditional characters: 炮二平五, 馬８進７.
    Traditional,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] =
        &[Notation::Iccs, Notation::Wxf, Notation::Chinese, Notation::Traditional];

    fn name(self) -> &'static str {
        ["iccs", "wxf", "chinese", "traditional"][self as usize]
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a notation is iccs, wxf, chinese or traditional")]
#[non_exhaustive]
pub struct ParseNotationError;

impl FromStr for Notation {
    type Err = ParseNotationError;

    fn from_str(text: &str) -> Result<Notation, ParseNotationError> {
        let is_named = |notation: &Notation| notation.name().eq_ignore_ascii_case(text.trim());
        Notation::ALL.iter().copied().find(is_named).ok_or(ParseNotationError)
    }
}

impl Position {
    /// The legal move that `text` stands for, in any [`Notation`] or in XBoard's algebraic form.
    ///
    /// Every spelling with one legal meaning is taken: either script and either side's characters
    /// and numerals, full-width forms, any letter case, spaces, marks such as `!` after the move,
    /// and a file number for one of two like pieces on that file.
    ///
    /// ```
    /// use qipan::xiangqi::Position;
    ///
    /// for text in ["炮二平五", "砲２平５", "C2.5", "H2-E2", "Che2"] {
    ///     assert_eq!(Position::new().parse_move(text)?, "h2e2".parse()?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        self.parse_move_with_ranks(text, 0)
    }

    /// Like `parse_move`, for programs that count ranks from 1 to 10.
    #[cfg(feature = "records")]
    pub(crate) fn parse_move_from_rank_one(&self, text: &str) -> Result<Move, NotationError> {
        self.parse_move_with_ranks(text, 1)
    }

    fn parse_move_with_ranks(&self, text: &str, first_rank: u8) -> Result<Move, NotationError> {
        let spelling = Spelling::of(text).ok_or(NotationError::Unreadable)?;
        match Relative::parse(&spelling.ascii) {
            Some(relative) => relative.resolve(self),
            None if spelling.is_chinese => Err(NotationError::Unreadable),
            None => algebraic::read(self, &spelling.ascii, first_rank),
        }
    }

    /// The one legal move among `fits`.
    #[inline]
    fn single_legal(
        &self,
        fits: impl Iterator<Item = Move> + Clone,
    ) -> Result<Move, NotationError> {
        let mut legal = fits.clone().filter(|&mv| self.is_legal(mv));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(first), Some(second)) => Err(NotationError::Ambiguous {
                candidates: [first, second].into_iter().chain(legal).collect(),
            }),
            (None, _) => Err(NotationError::nearest(fits.filter_map(|mv| self.after(mv).err()))),
        }
    }
}
