//! The part of a search that differs from game to game.

use super::score::MAX_PLY;
use super::{Context, Pacing, Request};
use crate::game::Game;

/// A way to search the positions of one kind of game. Only this crate implements it: for your own
/// game, use [`AlphaBeta`](super::AlphaBeta).
pub trait Strategy: Worker<<Self as Strategy>::Game> {
    /// The game that it plays.
    type Game: Game;
}

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that only asks whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }
}

/// The same window for the other side.
impl std::ops::Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a solver beside the search has shown about the root.
pub enum Proof<M> {
    /// The moves of both sides, to the end of the game.
    Win(Vec<M>),
    /// The same, where another defence may last up to this many plies.
    WinWithin(usize, Vec<M>),
    /// There is none of the length that the limits wait for.
    NoWin,
}

/// One thread's search below the root, with whatever it learns from search to search.
pub trait Worker<G: Game>: Send + Sized {
    /// Half the width of the first aspiration window, or `None` to search with a full one.
    fn aspiration() -> Option<i32>;

    fn pacing() -> Pacing {
        Pacing::DEFAULT
    }

    fn new() -> Self;

    /// A worker with the same settings, which has learned nothing.
    fn sibling(&self) -> Self {
        Self::new()
    }

    /// Takes from the next search's `request` what bears on the play below the root.
    fn configure(&mut self, _request: &Request<G::Move>) {}

    /// Gets ready to search `game`, and narrows and orders its legal `moves`, leaving at least one.
    /// Returns its static score.
    fn begin(&mut self, game: &G, moves: &mut Vec<G::Move>) -> i32;

    /// Puts the root's likelier `moves` first, where no seed is to vary the play by their order.
    fn order(&self, _moves: &mut [G::Move]) {}

    /// The score of a root move. `rank` is the number of moves searched before it.
    fn search_move(
        &mut self,
        context: &mut Context<'_>,
        mv: G::Move,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32;

    /// Lets a solver work after an iteration that gave `score`. The root's `moves` are best first.
    fn prove(
        &mut self,
        _context: &mut Context<'_>,
        _moves: impl Iterator<Item = G::Move>,
        _score: i32,
    ) -> Option<Proof<G::Move>> {
        None
    }

    /// The moves expected after the root move just searched, if its score was inside the window.
    fn continuation(&self) -> &[G::Move];

    /// The `score` of a `line` from the root, without what only steers the play.
    fn shown_score(&self, _line: &[G::Move], score: i32) -> i32 {
        score
    }

    /// The key under which the last search stored `game`.
    fn table_key(&self, game: &G) -> u64;

    /// The legal move of `game` that the table's `code` stands for.
    fn decode_move(game: &G, code: u16) -> Option<G::Move>;
}

/// The best line from each ply of the line being searched.
pub(crate) struct PvTable<M>(Vec<Vec<M>>);

impl<M: Copy> PvTable<M> {
    pub fn new() -> PvTable<M> {
        PvTable(vec![Vec::new(); MAX_PLY + 2])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes the line at `ply` be `mv` followed by the line one ply deeper.
    pub fn extend(&mut self, ply: usize, mv: M) {
        if let [line, rest, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    pub fn replace(&mut self, ply: usize, line: Vec<M>) {
        self.0[ply] = line;
    }

    pub fn line(&self, ply: usize) -> &[M] {
        &self.0[ply]
    }
}
