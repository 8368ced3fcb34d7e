//! How a game ends.

use std::fmt;

use super::{Forbidden, Stone};
use crate::game::Decision;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Reason {
    /// The winner has a winning line.
    Five,
    /// Black played a forbidden point in renju.
    Forbidden(Forbidden),
    /// A draw: no point is left.
    FullBoard,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// A draw: the players agreed.
    Agreement,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Five => f.write_str("five in a row"),
            Reason::Forbidden(kind) => write!(f, "forbidden {kind}"),
            Reason::FullBoard => f.write_str("full board"),
            Reason::Resignation => f.write_str("resignation"),
            Reason::Time => f.write_str("time"),
            Reason::Agreement => f.write_str("agreement"),
        }
    }
}

/// Who won and why. It displays as `black-wins (five in a row)` or `draw (full board)`.
pub type Outcome = crate::game::Outcome<Stone, Reason>;

impl From<Decision<Stone>> for Outcome {
    fn from(decision: Decision<Stone>) -> Outcome {
        match decision {
            Decision::Resignation(loser) => Outcome::win(!loser, Reason::Resignation),
            Decision::Time(loser) => Outcome::win(!loser, Reason::Time),
            Decision::Agreement => Outcome::draw(Reason::Agreement),
        }
    }
}
