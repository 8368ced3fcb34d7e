//! What a search has found.

use std::time::Duration;

use super::Score;

/// A principal variation and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The score for the side to move at the root.
    pub score: Score,
    /// The expected moves of both sides. Never empty. Those of a forced win or loss run to the end
    /// of the game.
    pub moves: Vec<M>,
}

/// The state of a search: after each iteration for the progress callback, and at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The best line's score, or that of the position itself if there is no line.
    pub score: Score,
    /// The lines, best first. Empty only if there is no move to search.
    pub lines: Vec<Line<M>>,
    /// The depth of the last finished iteration, in plies.
    pub depth: u32,
    /// The longest line searched, in plies.
    pub selective_depth: u32,
    /// The moves made, by all threads.
    pub nodes: u64,
    /// The positions looked up in endgame tables, by all threads.
    pub table_hits: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hash_full: u32,
}

impl<M: Copy> Report<M> {
    /// The move to play, or `None` if there was no move to search.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply expected to the best move.
    pub fn ponder_move(&self) -> Option<M> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// What the transposition table holds about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableEntry<M> {
    /// The best move found there.
    pub best_move: Option<M>,
    /// The depth to which it was searched.
    pub depth: u32,
    /// The score is at least this.
    pub lower_bound: Option<Score>,
    /// The score is at most this.
    pub upper_bound: Option<Score>,
}
