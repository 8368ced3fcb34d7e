//! A plain alpha-beta search for any [`Game`].

use std::fmt;

use super::score::{INFINITE, MAX_EVAL, WIN};
use super::table::{Bound, Entry};
use super::{Context, Engine, PvTable, Strategy, Window, Worker};
use crate::game::{Game, GameResult};
use crate::hash::split_mix;

/// The engine for a [`Game`] of your own.
pub type GenericEngine<G> = Engine<AlphaBeta<G>>;

/// Principal variation search with a transposition table and killer moves.
///
/// It prunes nothing that could change the result, so the wins and losses that it reports are
/// proved, provided that [`Game::key`] tells positions apart.
pub struct AlphaBeta<G: Game> {
    game: Option<G>,
    pv: PvTable<G::Move>,
    /// The last move that refuted something at each ply.
    killers: Vec<Option<G::Move>>,
    /// Move lists kept for their capacity.
    spare_lists: Vec<Vec<G::Move>>,
}

impl<G: Game> fmt::Debug for AlphaBeta<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta").finish_non_exhaustive()
    }
}

impl<G: Game> Strategy for AlphaBeta<G> {
    type Game = G;
}

impl<G: Game> Worker<G> for AlphaBeta<G> {
    // The scale of a user's evaluation is unknown.
    fn aspiration() -> Option<i32> {
        None
    }

    fn new() -> Self {
        let killers = vec![None; super::score::MAX_PLY];
        AlphaBeta { game: None, pv: PvTable::new(), killers, spare_lists: Vec::new() }
    }

    fn begin(&mut self, game: &G, _: &mut Vec<G::Move>) -> i32 {
        self.game = Some(game.clone());
        game.evaluate()
    }

    fn search_move(
        &mut self,
        context: &mut Context<'_>,
        mv: G::Move,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        let mut game = self.game.take().expect("a search begins before it tries a move");
        let score = self.try_move(context, &mut game, (mv, rank), 0, depth, window);
        self.game = Some(game);
        score
    }

    fn continuation(&self) -> &[G::Move] {
        self.pv.line(1)
    }

    fn table_key(&self, game: &G) -> u64 {
        split_mix(game.key())
    }

    fn decode_move(game: &G, code: u16) -> Option<G::Move> {
        let mut moves = Vec::new();
        game.append_moves(&mut moves);
        moves.get(usize::from(code).checked_sub(1)?).copied()
    }
}

impl<G: Game> AlphaBeta<G> {
    /// The mover's score after `mv`. Later moves are first tried with a zero window.
    fn try_move(
        &mut self,
        context: &mut Context<'_>,
        game: &mut G,
        (mv, rank): (G::Move, usize),
        ply: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        if !context.enter_node(ply) {
            return 0;
        }
        let mover = game.side_to_move();
        game.make(mv);
        let mut search = |window: Window| {
            if game.side_to_move() == mover {
                self.node(context, game, ply + 1, depth - 1, window)
            } else {
                -self.node(context, game, ply + 1, depth - 1, -window)
            }
        };
        let mut score = search(if rank == 0 { window } else { Window::above(window.alpha) });
        if rank > 0 && window.alpha < score && score < window.beta {
            score = search(window);
        }
        game.unmake(mv);
        score
    }

    fn node(
        &mut self,
        context: &mut Context<'_>,
        game: &mut G,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        self.pv.clear(ply);
        let win = WIN - ply as i32;
        match game.result() {
            Some(GameResult::Win(side)) => {
                return if side == game.side_to_move() { win } else { -win };
            }
            Some(GameResult::Draw) => return 0,
            None if depth == 0 => return game.evaluate().clamp(-MAX_EVAL, MAX_EVAL),
            None => {}
        }
        // A quicker win has been found elsewhere.
        if win <= window.alpha || -win >= window.beta {
            return window.alpha.clamp(-win, win);
        }
        let key = self.table_key(game);
        let stored = context.table.probe(key, ply);
        let is_pv = window.beta - window.alpha > 1;
        if let Some(entry) = stored.filter(|e| !is_pv && e.depth >= depth && e.decides(window.beta))
        {
            return entry.score;
        }

        let mut moves = self.spare_lists.pop().unwrap_or_default();
        moves.clear();
        game.append_moves(&mut moves);
        let hinted = stored.and_then(|entry| usize::from(entry.mv).checked_sub(1));
        let hinted = hinted.filter(|&index| index < moves.len());
        let killer = moves.iter().position(|&mv| Some(mv) == self.killers[ply]);
        let killer = killer.filter(|_| killer != hinted);
        let others = (0..moves.len()).filter(|&index| ![hinted, killer].contains(&Some(index)));

        let mut best = if moves.is_empty() { 0 } else { -INFINITE };
        let mut best_code = 0;
        for (rank, index) in hinted.into_iter().chain(killer).chain(others).enumerate() {
            let narrowed = Window { alpha: window.alpha.max(best), ..window };
            let score = self.try_move(context, game, (moves[index], rank), ply, depth, narrowed);
            if context.aborted {
                return 0;
            }
            best = best.max(score);
            if score > narrowed.alpha {
                best_code = u16::try_from(index + 1).unwrap_or(0);
                self.pv.extend(ply, moves[index]);
            }
            if score >= window.beta {
                self.killers[ply] = Some(moves[index]);
                break;
            }
        }
        self.spare_lists.push(moves);
        let bound = Bound::of(best, window.alpha, window.beta);
        let entry = Entry { mv: best_code, score: best, eval: 0, depth, bound, was_pv: is_pv };
        context.table.store(key, ply, entry);
        best
    }
}
