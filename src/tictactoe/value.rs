//! What a position is worth.

use std::fmt;

use super::Position;
use crate::game::GameResult;

/// The result under best play, for the side to move. It displays as `loss`, `draw` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The opponent can force a win, or has won.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Value {
    /// The value of a game that is over. Only the side that moved last can have won it.
    pub(super) fn of_finished(position: &Position) -> Option<Value> {
        position.result().map(|end| if end == GameResult::Draw { Value::Draw } else { Value::Loss })
    }
}

impl std::ops::Neg for Value {
    type Output = Value;

    /// The same result as the other side sees it.
    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        })
    }
}
