//! Principal variation search over threats and static scores.
//!
//! Every win and loss that it returns is proved. No move is pruned until another has avoided a
//! loss, and a node is lost only once every legal move has been searched or ignores a threat.

use arrayvec::ArrayVec;

use super::picker::Picker;
use super::pruning::{FINE, PLY};
use super::{Searcher, Situation, decode, encode, margins};
use crate::cpu;
use crate::gomoku::Point;
use crate::gomoku::patterns::Threat;
use crate::search::history::nudge;
use crate::search::score::{INFINITE, MAX_EVAL, MAX_PLY, MIN_WIN, WIN};
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};

/// A node about to have its moves searched.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub ply: usize,
    /// In fractions of [`PLY`].
    pub depth: i32,
    pub situation: Situation,
    pub stored: Option<Point>,
    pub eval: i32,
    /// Whether that static score has risen since the mover's last turn.
    pub improving: bool,
    pub expects_cut: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub point: Point,
    pub is_first: bool,
    /// The child's full depth.
    pub depth: i32,
    /// In [`FINE`] steps.
    pub reduction: i32,
}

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
        depth: i32,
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
            _ if ply >= MAX_PLY => return self.tracker.evaluate(&self.board),
            // No line from here can beat a win already found nearer the root.
            _ if window.alpha >= win || window.beta <= -win => {
                return window.alpha.clamp(-win, win);
            }
            _ => {}
        }
        let key = self.board.key;
        let stored = context.table.probe(key, ply);
        let is_proof = |e: &Entry| {
            (e.score >= MIN_WIN && e.bound.is_lower())
                || (e.score <= -MIN_WIN && e.bound.is_upper())
        };
        // A proof holds at any depth. The principal variation looks for a quicker one when deeper.
        let settles = |e: &Entry| match PV {
            true => is_proof(e) && e.depth >= depth,
            false => e.decides(window.beta) && (is_proof(e) || e.depth >= depth),
        };
        if let Some(entry) = stored.filter(settles) {
            return entry.score;
        }
        let is_forced = situation == Situation::Forced;
        let eval = match stored {
            _ if is_forced => -self.frames[ply - 1].eval,
            Some(entry) => entry.eval,
            None => self.tracker.evaluate(&self.board),
        };
        self.frames[ply].eval = eval;
        let store =
            |context: &Context<'_>, point: Option<Point>, score: i32, depth: i32, bound: Bound| {
                let entry = Entry { mv: encode(point), score, eval, depth, bound, was_pv: PV };
                context.table.store_fine(key, ply, entry, PLY);
            };
        let is_leaf = depth <= 0 && !is_forced;
        if is_leaf && (eval >= window.beta || !self.board.has(self.board.to_move, Threat::Four)) {
            // Only to spare the network the next time.
            if stored.is_none() {
                store(context, None, eval, 0, Bound::None);
            }
            return eval;
        }
        let stored = stored.filter(|entry| entry.bound != Bound::None);
        if !is_forced && (stored.is_none() || is_leaf) {
            let found = self.win_by_fours(context, ply);
            if context.aborted {
                return 0;
            } else if let Some((score, four)) = found {
                store(context, Some(four), score, depth.max(0), Bound::Lower);
                if is_leaf || (!PV && score >= window.beta) {
                    return score;
                }
            } else if is_leaf {
                store(context, None, eval, 0, Bound::Exact);
                return eval;
            }
        }

        self.frames[ply + 1].killer = None;
        let mut visit = Visit {
            ply,
            depth,
            situation,
            stored: stored.and_then(|entry| decode(&self.board, entry.mv)),
            eval,
            improving: ply < 2 || eval > self.frames[ply - 2].eval,
            expects_cut,
        };
        if !PV && !is_forced && window.beta.abs() <= MAX_EVAL {
            let sharper = stored.filter(|e| e.score.abs() <= MAX_EVAL && e.decides(eval));
            let eval = sharper.map_or(eval, |entry| entry.score);
            if let Some(score) = visit.settled_by(eval, window.beta) {
                return score;
            }
        }

        if visit.stored.is_none() && depth >= 4 * PLY && !is_forced && (PV || expects_cut) {
            visit.depth -= margins::unexplored_cost();
        }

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
            if best > -MIN_WIN && visit.has_tried_enough(rank, shortfall, window.alpha) {
                break;
            }
            context.table.prefetch(self.board.key_after(point));
            let is_four = self.board.makes(point, us, Threat::Four);
            let attempt = Attempt {
                point,
                is_first: rank == 0,
                depth: depth - visit.cost(is_four),
                reduction: visit.reduction(rank, shortfall, is_four)
                    - margins::relief_on_pv() * i32::from(PV),
            };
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
        (best.max(loss), best_move)
    }

    /// Rewards the move that refuted the opponent's, and blames those tried in vain before it.
    #[inline(always)]
    fn learn(&mut self, visit: &Visit, best: Point, failures: &[Point]) {
        if visit.situation == Situation::Forced {
            return;
        }
        self.frames[visit.ply].killer = Some(best);
        let bonus = (50 * visit.depth.max(0)).min(2_000);
        let history = &mut self.history[usize::from(visit.situation == Situation::Free)]
            [self.board.to_move as usize];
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
            let reduced = (depth - reduction / FINE).max(0).min(depth);
            score = -self.search::<false>(
                context,
                ply + 1,
                reduced,
                zero,
                reduced < depth || !expects_cut,
            );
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
