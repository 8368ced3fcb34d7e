//! Why a text is not one legal move.

use crate::xiangqi::{IllegalMove, Move};

/// Why a text does not stand for exactly one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// It has the shape of no notation.
    #[error("it is not written like a move, such as h2e2, C2=5 or 炮二平五")]
    Unreadable,
    /// No piece stands where it says, or the move is off the board or not of that piece's kind.
    #[error("it is illegal: no piece of the side to move fits it")]
    NoPieceFits,
    /// The move that it stands for breaks this rule.
    #[error("it is illegal: {0}")]
    Illegal(IllegalMove),
    /// It stands for several legal moves.
    #[error("it is ambiguous: it fits {}", listed(candidates))]
    #[non_exhaustive]
    Ambiguous {
        /// Two or more.
        candidates: Vec<Move>,
    },
}

impl NotationError {
    /// The fault of the reading that comes closest to being legal.
    #[cold]
    pub(super) fn nearest(faults: impl Iterator<Item = IllegalMove>) -> NotationError {
        let is_close = |fault: &IllegalMove| {
            matches!(fault, IllegalMove::KingInCheck | IllegalMove::FacingKings)
        };
        faults.max_by_key(is_close).map_or(NotationError::NoPieceFits, NotationError::Illegal)
    }

    /// Whether the text has no legal meaning, so that another reading of it may be tried.
    pub(super) fn leaves_room(&self) -> bool {
        !matches!(self, NotationError::Ambiguous { .. })
    }
}

/// `None` where the text does not have the shape of that reading.
type Attempt = Option<Result<Move, NotationError>>;

/// The first reading, unless it has no legal meaning and the second has.
pub(super) fn either(first: Attempt, second: impl FnOnce() -> Attempt) -> Attempt {
    let is_void =
        |reading: &Result<_, NotationError>| reading.as_ref().is_err_and(|e| e.leaves_room());
    match first {
        None => second(),
        Some(first) if is_void(&first) => second().filter(|r| !is_void(r)).or(Some(first)),
        first => first,
    }
}

fn listed(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" and ")
}
