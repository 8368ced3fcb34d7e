//! What every game has in common, and the trait that gives your own game a search.

use std::fmt::{self, Debug, Display};
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

/// One of the two players. It displays as `first` or `second`, and indexes an array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Side {
    /// The player who opens the game.
    First,
    /// The player who answers.
    Second,
}

impl Side {
    /// The first, then the second.
    pub const ALL: [Side; 2] = [Side::First, Side::Second];
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["first", "second"][*self])
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a finished game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

/// Who won and why, in a game's own terms. It displays as `red-wins (checkmate)` or
/// `draw (full board)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome<Player, Reason> {
    winner: Option<Player>,
    reason: Reason,
}

impl<Player: Copy, Reason: Copy> Outcome<Player, Reason> {
    pub(crate) fn win(winner: Player, reason: Reason) -> Self {
        Outcome { winner: Some(winner), reason }
    }

    pub(crate) fn draw(reason: Reason) -> Self {
        Outcome { winner: None, reason }
    }

    /// The winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// The rule that ended the game.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl<Player: Into<Side>, Reason> From<Outcome<Player, Reason>> for GameResult {
    fn from(outcome: Outcome<Player, Reason>) -> GameResult {
        outcome.winner.map_or(GameResult::Draw, |winner| GameResult::Win(winner.into()))
    }
}

impl<Player: Display, Reason: Display> Display for Outcome<Player, Reason> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.winner {
            Some(winner) => write!(f, "{winner}-wins ({})", self.reason),
            None => write!(f, "draw ({})", self.reason),
        }
    }
}

/// An end that the board does not show. Its text is `resignation red`, `time black` or `agreement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Decision<Player> {
    /// This player resigns.
    Resignation(Player),
    /// This player has run out of time.
    Time(Player),
    /// The players agree to a draw.
    Agreement,
}

impl<Player: Display> Display for Decision<Player> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Decision::Resignation(loser) => write!(f, "resignation {loser}"),
            Decision::Time(loser) => write!(f, "time {loser}"),
            Decision::Agreement => f.write_str("agreement"),
        }
    }
}

impl<Player: FromStr<Err: Display>> FromStr for Decision<Player> {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let (kind, loser) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let parsed = || loser.parse().map_err(|fault| ParseGameError(format!("{fault}")));
        match kind {
            "resignation" => parsed().map(Decision::Resignation),
            "time" => parsed().map(Decision::Time),
            "agreement" if loser.is_empty() => Ok(Decision::Agreement),
            _ => Err(ParseGameError(
                "expected agreement, or resignation or time and the loser".into(),
            )),
        }
    }
}

/// Why a text is not a game. It names the field, and the move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseGameError(pub(crate) String);

/// A game of two players with no chance and nothing hidden.
///
/// Implement it, and [`GenericEngine`](crate::search::GenericEngine) searches the game with the same
/// limits, table, threads and reports as the built-in engines. `examples/connect_four.rs` is a
/// whole example.
pub trait Game: Clone + Send + Sync {
    /// One move by one player.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// Whose turn it is. A side may move several times in a row.
    fn side_to_move(&self) -> Side;

    /// Appends the legal moves to `moves`, likely good ones first. A game that is over has none,
    /// unless it can be played on.
    ///
    /// Positions with the same [`key`](Game::key) should list them in the same order, because the
    /// search remembers a best move by its place in the list.
    fn append_moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays one of the moves that [`append_moves`](Game::append_moves) listed.
    fn make(&mut self, mv: Self::Move);

    /// Takes back `mv`, the last move made.
    fn unmake(&mut self, mv: Self::Move);

    /// The result, once the game is over. A position with no result and no moves counts as a draw.
    fn result(&self) -> Option<GameResult>;

    /// A hash of the position, side to move included. It need not be well mixed.
    fn key(&self) -> u64;

    /// How good the position looks for the side to move. Values beyond ±10,000 are clamped.
    fn evaluate(&self) -> i32;
}
