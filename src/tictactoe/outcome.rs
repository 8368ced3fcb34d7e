//! How a game ends.

use std::fmt;

use crate::game::Side;

/// A player, by the mark that they make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mark {
    /// The first player.
    X,
    /// The second player.
    O,
}

impl From<Side> for Mark {
    fn from(side: Side) -> Mark {
        [Mark::X, Mark::O][side]
    }
}

impl From<Mark> for Side {
    fn from(mark: Mark) -> Side {
        Side::ALL[mark as usize]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["X", "O"][*self as usize])
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Reason {
    /// The winner has this many in a row, as the rules ask.
    Line(usize),
    /// A draw: no cell is left.
    FullBoard,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Line(length) => write!(f, "{length} in a row"),
            Reason::FullBoard => f.write_str("full board"),
        }
    }
}

/// Who won and why. It displays as `X-wins (3 in a row)` or `draw (full board)`.
pub type Outcome = crate::game::Outcome<Mark, Reason>;
