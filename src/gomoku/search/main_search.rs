//! Principal variation search over threats and pattern scores.
//!
//! Every win and loss that it returns is proved. No move is pruned until another has avoided a
//! loss, and a node is lost only once every legal move has been searched or ignores a threat.

use arrayvec::ArrayVec;

use super::picker::Picker;
use super::{Searcher, Situation, decode, encode};
use crate::cpu;
use crate::gomoku::patterns::Threat;
use crate::gomoku::{Point, eval};
use crate::search::history::nudge;
use crate::search::score::{INFINITE, MAX_EVAL, MAX_PLY, MIN_WIN, WIN};
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};

/// Depths are in these fractions of a ply.
pub(super) const PLY: i32 = 4;

/// A node about to have its moves searched.
#[derive(Clone, Copy)]
struct Visit {
    ply: usize,
    depth: i32,
    situation: Situation,
    stored: Option<Point>,
    eval: i32,
    improving: bool,
    expects_cut: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub point: Point,
    pub is_first: bool,
    /// The child's full depth.
    pub depth: i32,
    pub reduction: i32,
}

pub(super) fn p(i: usize) -> i32 { crate::gomoku::search::P[i] }

impl Searcher {
    #[inline(always)]
    fn search<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        depth: i32,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        cpu::tuned(
            #[inline(always)]
            || self.visit::<PV>(context, ply, depth, window, expects_cut),
        )
    }

    #[inline(always)]
    fn visit<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        mut depth: i32,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        if PV {
            self.pv.clear(ply);
        }
        let (situation, win) = (Situation::of(&self.board), WIN - ply as i32);
        match situation {
            Situation::Wins(plies) => return win - plies,
            Situation::Full => return 0,
            _ if ply >= MAX_PLY => return eval::evaluate(&self.board),
            // No line from here can beat a win already found nearer the root.
            _ if window.alpha >= win || window.beta <= -win => return window.alpha.clamp(-win, win),
            _ => {}
        }
        let is_forced = situation == Situation::Forced;
        let eval = if is_forced { -self.frames[ply - 1].eval } else { eval::evaluate(&self.board) };
        self.frames[ply].eval = eval;
        if depth <= 0 && !is_forced && (eval >= window.beta || !self.board.has(self.board.to_move, Threat::Four)) {
            return eval;
        }

        let key = self.board.key;
        let stored = context.table.probe(key, ply);
        // A proof holds at any depth.
        let is_enough = |e: &Entry| e.depth >= depth || (e.score.abs() >= MIN_WIN && (e.score > 0) == (e.score >= window.beta));
        if let Some(entry) = stored.filter(|e| !PV && is_enough(e) && e.decides(window.beta)) {
            return entry.score;
        }
        let store = |context: &Context<'_>, point: Option<Point>, score: i32, depth: i32, bound: Bound| {
            let entry = Entry { mv: encode(point), score, eval: 0, depth, bound, was_pv: PV };
            context.table.store(key, ply, entry);
        };
        if !is_forced && (stored.is_none() || depth <= 0) {
            match self.win_by_fours(context, ply) {
                Some((score, four)) => {
                    store(context, Some(four), score, depth.max(0), Bound::Lower);
                    if !PV || depth <= 0 {
                        if score >= window.beta || depth <= 0 { return score; }
                    }
                }
                None if depth <= 0 => {
                    if !context.aborted { store(context, None, eval, 0, Bound::Exact); }
                    return eval;
                }
                None => {}
            }
        }

        self.frames[ply + 1].killer = None;
        let improving = ply < 2 || eval > self.frames[ply - 2].eval;
        let stored_move = stored.and_then(|entry| decode(&self.board, entry.mv));
        if !PV && !is_forced && window.beta.abs() <= MAX_EVAL {
            let sharper = stored.filter(|e| e.score.abs() <= MAX_EVAL && e.decides(eval));
            let eval = sharper.map_or(eval, |entry| entry.score);
            let margin = (p(0) * depth - p(1) * i32::from(improving)) / PLY + p(2) * i32::from(situation == Situation::Threatened);
            if eval - margin.max(0) >= window.beta {
                return eval;
            }
            if eval + p(3) * depth / PLY + p(4) * depth * depth / (PLY * PLY) < window.beta {
                return eval;
            }
        }
        if stored_move.is_none() && depth >= 4 * PLY && !is_forced && (PV || expects_cut) {
            depth -= p(5);
        }

        let visit = Visit { ply, depth, situation, stored: stored_move, eval, improving, expects_cut };
        let (score, best) = self.search_moves::<PV>(context, &visit, window);
        if context.aborted {
            return 0;
        }
        store(context, best, score, depth.max(0), Bound::of(score, window.alpha, window.beta));
        score
    }

    /// The best score among the node's moves, and the move if it is above alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        visit: &Visit,
        mut window: Window,
    ) -> (i32, Option<Point>) {
        let Visit { ply, depth, situation, .. } = *visit;
        let us = self.board.to_move;
        let queue = std::mem::take(&mut self.frames[ply].queue);
        let mut picker = Picker::new(situation, visit.stored, ply, queue);
        let mut failures = ArrayVec::<Point, 24>::new();
        let loss = ply as i32 - WIN + situation.loss_if_ignored().unwrap_or(1);
        let (mut best, mut best_move) = (-INFINITE, None);
        let mut rank = 0;
        while let Some((point, shortfall)) = picker.next(self, best <= -MIN_WIN) {
            let plies = depth / PLY;
            if best > -MIN_WIN && situation != Situation::Forced {
                let most_moves = p(6) + plies * p(7) / 4 + plies * plies * p(8) / 8 + p(9) * i32::from(visit.improving);
                if rank >= most_moves || shortfall > p(10) + p(11) * plies {
                    break;
                }
            }
            context.table.prefetch(self.board.key_after(point));
            let cost = match situation {
                Situation::Forced => p(12),
                Situation::Threatened if !self.board.makes(point, us, Threat::Four) => p(13),
                _ => PLY,
            };
            let mut reduction = 0;
            if rank > 0 && depth >= 2 * PLY {
                let lateness = (depth as u32).ilog2() as i32 - 2;
                reduction = (shortfall * p(14) + lateness * (rank as u32 + 1).ilog2() as i32 * p(15) * 8) / 128
                    + p(16) * i32::from(visit.expects_cut)
                    - p(17) * i32::from(PV)
                    + p(18) * i32::from(situation == Situation::Threatened && self.board.makes(point, us, Threat::Four));
            }
            let attempt = Attempt { point, is_first: rank == 0, depth: depth - cost, reduction };
            rank += 1;

            let score = self.try_move::<PV>(context, ply, attempt, window, visit.expects_cut);
            if context.aborted {
                break;
            }
            best = best.max(score);
            if score <= window.alpha {
                let _ = failures.try_push(point);
                continue;
            }
            (window.alpha, best_move) = (score, Some(point));
            if PV {
                self.pv.extend(ply, point);
            }
            if score >= window.beta {
                self.learn(visit, point, &failures);
                break;
            }
        }
        self.frames[ply].queue = picker.into_queue();
        let _ = visit.eval;
        (best.max(loss), best_move)
    }

    /// Rewards the move that refuted the opponent's, and blames those tried in vain before it.
    #[inline(always)]
    fn learn(&mut self, visit: &Visit, best: Point, failures: &[Point]) {
        if visit.situation == Situation::Forced {
            return;
        }
        self.frames[visit.ply].killer = Some(best);
        let bonus = (p(19) * visit.depth).min(2_000);
        let history = &mut self.history[usize::from(visit.situation == Situation::Free)][self.board.to_move as usize];
        nudge(&mut history[best.index()], bonus);
        failures.iter().for_each(|failure| nudge(&mut history[failure.index()], -bonus));
    }

    /// Searches one move: reduced and with a zero window first, then in full if it surprises.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        Attempt { point, is_first, depth, reduction }: Attempt,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        if !context.enter_node(ply) {
            return 0;
        }
        self.board.make(point);
        self.frames[ply + 1].previous = Some(point);
        let mut score = INFINITE;
        if !PV || !is_first {
            let zero = -Window::above(window.alpha);
            let reduced = (depth - reduction).max(p(20)).min(depth);
            score = -self.search::<false>(context, ply + 1, reduced, zero, reduced < depth || !expects_cut);
            if score > window.alpha && score < MIN_WIN && reduced < depth {
                score = -self.search::<false>(context, ply + 1, depth, zero, !expects_cut);
            }
        }
        if PV && score > window.alpha {
            let proved = if (MIN_WIN..INFINITE).contains(&score) { score } else { -INFINITE };
            score = proved.max(-self.search::<true>(context, ply + 1, depth, -window, false));
        }
        self.board.unmake();
        score
    }
}
