//! What every game has in common, and the trait that gives your own game a search.

use std::fmt::Debug;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who opens the game.
    First,
    /// The player who answers.
    Second,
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
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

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
