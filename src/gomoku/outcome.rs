//! How a game ends.

use std::fmt;

use super::{Forbidden, Stone};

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
pub type Outcome = crate::game::Outcome<Stone, Reason>;
