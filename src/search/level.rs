//! Playing strength, from a beginner's to the best.

use std::fmt;
use std::str::FromStr;

use super::{Limits, Line, Score};
use crate::hash::Dice;

/// How well the engine plays, from 1 for a beginner to 8 for full strength. Its text is the number.
///
/// Give it to [`Request::level`](super::Request::level),
/// [`tictactoe::choose_move`](crate::tictactoe::choose_move) or
/// [`nim::Solver::choose_move_at`](crate::nim::Solver::choose_move_at).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 1.
    pub const BEGINNER: Level = Level(1);
    /// Level 8, which gives nothing away.
    pub const FULL: Level = Level(8);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Level> {
        if number >= Level::BEGINNER.0 && number <= Level::FULL.0 {
            Some(Level(number))
        } else {
            None
        }
    }

    /// From 1 to 8.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Every level, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Level> + ExactSizeIterator {
        (Level::BEGINNER.0..=Level::FULL.0).map(Level)
    }

    /// In a solved game, whether this move is played at random.
    pub(crate) fn lapses(self, dice: &mut Dice) -> bool {
        dice.below(100) < [90, 70, 54, 40, 28, 17, 8, 0][usize::from(self.0 - 1)]
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        let (depth, nodes, candidates, blur, overlooked_percent) = match self.0 {
            1 => (1, 2_000, 12, 300, 50),
            2 => (1, 2_000, 8, 200, 20),
            3 => (2, 3_000, 6, 130, 6),
            4 => (3, 5_000, 4, 80, 0),
            5 => (5, 12_000, 3, 50, 0),
            6 => (8, 40_000, 3, 25, 0),
            7 => (12, 150_000, 2, 12, 0),
            _ => return None,
        };
        Some(Handicap { depth, nodes, candidates, blur, overlooked_percent })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The text names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from 1 (beginner) to 8 (full strength)")]
#[non_exhaustive]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Level, ParseLevelError> {
        text.trim().parse().ok().and_then(Level::new).ok_or(ParseLevelError)
    }
}

/// How a search is weakened: as a person is weak, by a short sight, a vague judgement, and moves
/// that never come to mind. Nothing depends on the speed of the machine.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    depth: u32,
    nodes: u64,
    /// How many of the best moves are weighed against each other.
    pub candidates: usize,
    /// The most points by which a move can seem better than it is.
    blur: u64,
    overlooked_percent: u64,
}

impl Handicap {
    pub fn tighten(self, limits: &mut Limits) {
        limits.depth = Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth)));
        limits.nodes = Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes)));
    }

    /// Drops some of the `moves`, which are in random order, but never all.
    pub fn overlook<M>(self, moves: &mut Vec<M>, dice: &mut Dice) {
        let seen = moves.iter().filter(|_| dice.below(100) >= self.overlooked_percent).count();
        moves.truncate(seen.max(1));
    }

    /// Brings the line that seems best to the front.
    pub fn choose<M>(self, lines: &mut [Line<M>], dice: &mut Dice) {
        let seeming = |place: &usize| match lines[*place].score {
            Score::Points(points) => Score::Points(points + dice.below(self.blur) as i32),
            forced => forced,
        };
        if let Some(chosen) = (0..lines.len()).max_by_key(seeming) {
            lines[..=chosen].rotate_right(1);
        }
    }
}
