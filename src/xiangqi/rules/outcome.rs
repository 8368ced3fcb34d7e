//! How a game ends.

use std::fmt;

use crate::xiangqi::Color;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser has no legal move, though not in check.
    Stalemate,
    /// A position came up for the third time, and the loser checked with every move in between.
    PerpetualCheck,
    /// A position came up for the third time, and the loser chased one piece with every move.
    PerpetualChase,
    /// A draw: both sides checked with every move of a repetition.
    MutualPerpetualCheck,
    /// A draw: both sides chased with every move of a repetition.
    MutualPerpetualChase,
    /// A draw: a position came up for the third time, and neither side offended.
    Repetition,
    /// A draw: too many moves without a capture.
    MoveLimit,
    /// A draw: neither side has a chariot, horse, cannon or pawn.
    NoAttackingPieces,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::PerpetualCheck => "perpetual check",
            Reason::PerpetualChase => "perpetual chase",
            Reason::MutualPerpetualCheck => "mutual perpetual check",
            Reason::MutualPerpetualChase => "mutual perpetual chase",
            Reason::Repetition => "repetition",
            Reason::MoveLimit => "move limit",
            Reason::NoAttackingPieces => "no attacking pieces",
        })
    }
}

/// Who won and why. It displays as `red-wins (checkmate)` or `draw (repetition)`.
pub type Outcome = crate::game::Outcome<Color, Reason>;
