//! Moves as people write them: ICCS, WXF, Chinese, Vietnamese and algebraic.

mod algebraic;
mod dialect;
mod error;
mod relative;
mod spelling;
mod tandem;
mod vietnamese;
mod write;

use std::fmt;
use std::str::FromStr;

pub(crate) use dialect::Dialect;
#[cfg(feature = "records")]
pub(crate) use dialect::Reading;
pub use error::NotationError;
pub use write::MoveText;

use super::{Move, Position};

/// A way to write moves. Its own text is `iccs`, `wxf`, `chinese`, `traditional` or `vietnamese`.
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
    /// The initials of the Vietnamese names: `P2-5`, `M8.7`, `X1/2`.
    Vietnamese,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = &[
        Notation::Iccs,
        Notation::Wxf,
        Notation::Chinese,
        Notation::Traditional,
        Notation::Vietnamese,
    ];

    fn name(self) -> &'static str {
        ["iccs", "wxf", "chinese", "traditional", "vietnamese"][self as usize]
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a notation is iccs, wxf, chinese, traditional or vietnamese")]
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
    /// and a file number for one of two like pieces on that file. `P5.4` is WXF's pawn move if that
    /// is legal, and otherwise the Vietnamese cannon move.
    ///
    /// ```
    /// use qipan::xiangqi::Position;
    ///
    /// for text in ["炮二平五", "砲２平５", "C2.5", "H2-E2", "Che2", "P2-5"] {
    ///     assert_eq!(Position::new().parse_move(text)?, "h2e2".parse()?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        self.parse_move_preferring(text, Notation::Wxf)
    }

    /// Like [`parse_move`](Position::parse_move), but of two legal meanings the one in `notation`
    /// is taken. Only WXF and Vietnamese share spellings, such as `P5.4`.
    pub fn parse_move_preferring(
        &self,
        text: &str,
        notation: Notation,
    ) -> Result<Move, NotationError> {
        let (usual, other) = Dialect::FROM_RANK_ZERO.read(self, text);
        let mut readings = [Some(usual.mv), other.map(|other| other.mv)];
        if notation == Notation::Vietnamese {
            readings.reverse();
        }
        let [first, second] = readings;
        error::either(first, || second).unwrap_or(Err(NotationError::Unreadable))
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
