//! The search of captures, check evasions and mates in one at the horizon.

use super::adjudication::is_decisive;
use super::node::Finding;
use super::{Node, Picker, Searcher, margins};
use crate::cpu;
use crate::search::score::{MAX_EVAL, WIN};
use crate::search::table::Bound;
use crate::search::{Context, Window};
use crate::xiangqi::Bitboard;
use crate::xiangqi::eval::reach::Threats;

/// These many are searched, and more only while all lose.
const QUIET_EVASIONS: i32 = 2;

impl Searcher {
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        window: Window,
    ) -> i32 {
        cpu::tuned(
            #[inline(always)]
            || self.quiesce_inline(context, node, window),
        )
    }

    #[inline(always)]
    fn quiesce_inline(&mut self, context: &mut Context<'_>, node: &Node, window: Window) -> i32 {
        let Window { mut alpha, beta } = window;
        let is_pv = beta - alpha > 1;
        if is_pv {
            self.pv.clear(node.ply);
        }
        let key = match self.adjudicate(node, 0, window) {
            Ok(key) => key,
            Err(score) => return score,
        };
        if self.probing.may_cover(node)
            && let Some(score) = self.probe_tables(context, node, 0, window)
        {
            return score;
        }
        if !is_decisive(beta)
            && let Some(score) = self.plainly_above(node, beta)
        {
            return score;
        }
        let stored = self.probe(context, key, node);
        if let Some(entry) = stored.filter(|entry| !is_pv && entry.decides(beta)) {
            return entry.score;
        }
        let was_pv = stored.is_some_and(|entry| entry.was_pv);
        let in_check = node.safety.in_check;

        let mut best = node.ply as i32 - WIN;
        let mut raw_eval = None;
        if !in_check {
            (best, raw_eval) = self.static_eval(node, stored, window);
            if let Some(entry) = stored.filter(|e| !is_decisive(e.score) && e.decides(best)) {
                best = entry.score;
            }
            if best >= beta {
                if stored.is_none() && raw_eval.is_some() {
                    let bound = Bound::Lower;
                    Finding { mv: None, score: best, raw_eval, depth: -1, bound, was_pv }
                        .store(context, key, node);
                }
                return best;
            }
            alpha = alpha.max(best);
        }

        let stored_move = node.stored_move(stored).filter(|&mv| in_check || node.is_capture(mv));
        let attacked =
            self.tracker.known_threats(node.ply).map_or(Bitboard::FULL, |threats| threats.all);
        let mut picker = Picker::new(stored_move, None, attacked);
        if !in_check {
            picker.only_captures(
                (alpha - best - margins::horizon_capture()).clamp(-margins::horizon_loss(), 450),
            );
        } else {
            self.frames[node.ply].threats = Threats::NONE;
        }
        let (mut best_move, mut quiets) = (None, 0);
        while let Some(mv) = picker.next(self, node) {
            quiets += i32::from(!node.is_capture(mv));
            if best >= -MAX_EVAL && quiets > QUIET_EVASIONS {
                break;
            }
            context.table.prefetch(node.position.key_after(mv));
            let score = self.descend(
                context,
                node,
                Some(mv),
                #[inline(always)]
                |searcher, context, child| {
                    -searcher.quiesce(context, child, -Window { alpha, beta })
                },
            );
            if context.aborted {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if score >= beta {
                    break;
                }
                // Only an open window gets here. A mate found at the horizon needs its line.
                self.pv.extend(node.ply, mv);
            }
        }
        if !in_check
            && best < beta
            && let Some(mate) = node.quiet_mate()
        {
            (best, best_move) = (WIN - node.ply as i32 - 1, Some(mate));
            if is_pv {
                self.pv.replace(node.ply, vec![mate]);
            }
        }
        // A capture at the horizon tends to look better than it is.
        if best > beta && !is_decisive(best) && !is_decisive(beta) {
            best = beta + (best - beta) * margins::horizon_lead_kept() / 16;
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        Finding { mv: best_move, score: best, raw_eval, depth: 0, bound, was_pv }
            .store(context, key, node);
        best
    }
}
