//! How a game ends.

use std::fmt;

use crate::game::Decision;
use crate::xiangqi::Color;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser has no legal move, though not in check.
    Stalemate,
    /// The loser checked with every move of a repetition.
    PerpetualCheck,
    /// The loser chased with every move of a repetition.
    PerpetualChase,
    /// A draw: both sides checked with every move of a repetition.
    MutualPerpetualCheck,
    /// A draw: both sides chased with every move of a repetition.
    MutualPerpetualChase,
    /// A draw: a position was repeated, and neither side offended.
    Repetition,
    /// A draw: too many moves without a capture.
    MoveLimit,
    /// A draw: neither side has a chariot, horse, cannon or pawn.
    NoAttackingPieces,
    /// Under the mainland rules, each of the loser's moves in a repetition was a check, a mate threat
    /// or a chase.
    PerpetualAttack,
    /// A draw: both sides attacked so.
    MutualPerpetualAttack,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// A draw: the players agreed.
    Agreement,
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
            Reason::PerpetualAttack => "perpetual attack",
            Reason::MutualPerpetualAttack => "mutual perpetual attack",
            Reason::Resignation => "resignation",
            Reason::Time => "time",
            Reason::Agreement => "agreement",
        })
    }
}

/// Who won and why. It displays as `red-wins (checkmate)` or `draw (repetition)`.
pub type Outcome = crate::game::Outcome<Color, Reason>;

impl From<Decision<Color>> for Outcome {
    fn from(decision: Decision<Color>) -> Outcome {
        match decision {
            Decision::Resignation(loser) => Outcome::win(!loser, Reason::Resignation),
            Decision::Time(loser) => Outcome::win(!loser, Reason::Time),
            Decision::Agreement => Outcome::draw(Reason::Agreement),
        }
    }
}
