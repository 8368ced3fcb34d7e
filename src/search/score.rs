//! Scores: the public enum, and the packed integers that the searches use.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// No search line is longer.
pub(crate) const MAX_PLY: usize = 128;
pub(crate) const INFINITE: i32 = 32_001;
/// A win on the board. A win in `n` plies is `WIN - n`.
pub(crate) const WIN: i32 = 32_000;
/// Every score at least this high is a forced win. Threat sequences run past `MAX_PLY`.
pub(crate) const MIN_WIN: i32 = WIN - 1_000;
/// No static evaluation is higher.
pub(crate) const MAX_EVAL: i32 = 10_000;

/// How good a position is for the side to move. Better scores compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Score {
    /// An estimate in the game's own units, with 0 for level.
    Points(i32),
    /// A forced win within this many plies.
    WinIn(u32),
    /// A forced loss within this many plies. 0 is a game already lost.
    LossIn(u32),
}

impl Score {
    /// Whether these points are no estimate but a win or loss that the rules will declare, as for
    /// perpetual check in xiangqi. Its sign says which.
    pub fn is_by_rule(self) -> bool {
        matches!(self, Score::Points(points) if points.unsigned_abs() > MAX_EVAL as u32)
    }

    pub(crate) fn unpack(score: i32) -> Score {
        match score {
            MIN_WIN.. => Score::WinIn(WIN.abs_diff(score)),
            _ if score <= -MIN_WIN => Score::LossIn(WIN.abs_diff(-score)),
            _ => Score::Points(score),
        }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Score::LossIn(plies) => (-1, plies.into()),
            Score::Points(points) => (0, points.into()),
            Score::WinIn(plies) => (1, -i64::from(plies)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The same position's score for the other side.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Points(points) => Score::Points(points.saturating_neg()),
            Score::WinIn(plies) => Score::LossIn(plies),
            Score::LossIn(plies) => Score::WinIn(plies),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Score::Points(points) => format!("{points:+}"),
            Score::WinIn(plies) => format!("win in {plies}"),
            Score::LossIn(plies) => format!("loss in {plies}"),
        })
    }
}
