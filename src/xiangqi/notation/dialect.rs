//! The conventions that a single move may leave open, and a whole game settles.

use super::relative::Relative;
use super::spelling::Spelling;
use super::{NotationError, algebraic, vietnamese};
use crate::xiangqi::{Move, Position};

/// What is known of how a game is written. `None` is still open.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// 0 in ICCS, 1 in Fairy-Stockfish and the sites built on it.
    pub first_rank: Option<u8>,
    /// `P` is a pawn in WXF and a cannon in Vietnamese, and `B` an elephant or a pawn.
    pub is_vietnamese: Option<bool>,
}

/// What a text means, and the dialect that a game has if it means that.
pub(crate) struct Reading {
    pub mv: Result<Move, NotationError>,
    #[cfg_attr(not(feature = "records"), expect(dead_code))]
    pub dialect: Dialect,
}

impl Dialect {
    pub(super) const FROM_RANK_ZERO: Dialect = Dialect { first_rank: Some(0), is_vietnamese: None };

    /// The usual reading of `text`, and another if this dialect leaves one open.
    #[inline]
    pub(crate) fn read(self, position: &Position, text: &str) -> (Reading, Option<Reading>) {
        let unreadable = || (Reading { mv: Err(NotationError::Unreadable), dialect: self }, None);
        let Some(spelling) = Spelling::of(text) else { return unreadable() };
        let wxf = Relative::parse(&spelling.ascii);
        if spelling.is_chinese {
            let Some(chinese) = wxf else { return unreadable() };
            return (Reading { mv: chinese.resolve(position), dialect: self }, None);
        }
        let by_letters = |relative: Relative, is_vietnamese| Reading {
            mv: relative.resolve(position),
            dialect: Dialect { is_vietnamese: Some(is_vietnamese), ..self },
        };
        let by_squares = |first_rank| Reading {
            mv: algebraic::read(position, &spelling.ascii, first_rank),
            dialect: Dialect { first_rank: Some(first_rank), ..self },
        };
        match (wxf, vietnamese::parse(&spelling), self.is_vietnamese) {
            (Some(wxf), Some(other), None) => {
                (by_letters(wxf, false), Some(by_letters(other, true)))
            }
            (Some(wxf), None, _) | (Some(wxf), _, Some(false)) => (by_letters(wxf, false), None),
            (_, Some(vietnamese), _) => (by_letters(vietnamese, true), None),
            (None, None, _) => match self.first_rank {
                Some(first_rank) => (by_squares(first_rank), None),
                None => (by_squares(0), Some(by_squares(1))),
            },
        }
    }
}
