//! How a game ends.

use std::fmt;

use super::{Forbidden, Stone};
use crate::game::GameResult;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The winner has a winning line.
    Five,
    /// Black played a forbidden point in renju.
    Forbidden(Forbidden),
    /// A draw: no point is left.
    FullBoard,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Five => f.write_str("five in a row"),
            Reason::Forbidden(kind) => write!(f, "forbidden {kind}"),
            Reason::FullBoard => f.write_str("full board"),
        }
    }
}

/// Who won and why. It displays as `black-wins (five in a row)` or `draw (full board)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub(super) winner: Option<Stone>,
    pub(super) reason: Reason,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Stone> {
        self.winner
    }

    /// The rule that ended the game.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner.map_or(GameResult::Draw, |winner| GameResult::Win(winner.into()))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner}-wins ({})", self.reason),
            None => write!(f, "draw ({})", self.reason),
        }
    }
}
