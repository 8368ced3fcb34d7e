//! Where the search spends less: cuts of whole nodes, and skipped moves.

use super::adjudication::is_decisive;
use super::main_search::Visit;
use super::node::Finding;
use super::reductions::{PLY, late_move_reduction};
use super::{Node, Picker, Searcher, margins};
use crate::search::score::MAX_EVAL;
use crate::search::table::Bound;
use crate::search::{Context, Window};
use crate::xiangqi::{Bitboard, Move};

/// Up to this depth, a node is cut if its static score is far above beta.
pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 7;

/// The usual lead over beta that cuts a node of `depth`.
#[inline(always)]
pub(super) fn reverse_futility(depth: i32) -> i32 {
    (margins::reverse_futility() + margins::reverse_futility_square() * depth) * depth
        - margins::reverse_futility_base()
}

/// The score of a node that is cut by its static score.
#[inline(always)]
pub(super) fn discounted(eval: i32, beta: i32) -> i32 {
    beta + (eval - beta) * margins::lead_kept() / 16
}

#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    SkipQuiets,
}

impl Visit {
    /// Whether a quiet move searched to `depth` is unlikely to lift the score above `alpha`.
    #[inline(always)]
    pub fn is_futile(&self, depth: i32, alpha: i32) -> bool {
        let margin = margins::futility_base() + margins::futility_step() * depth;
        self.eval.is_some_and(|eval| depth < margins::futility_depth() && eval + margin <= alpha)
    }

    /// Whether a move is worth searching, once some other move has avoided a forced loss.
    #[inline(always)]
    pub fn judge_move(
        &self,
        node: &Node,
        mv: Move,
        rank: usize,
        history: i32,
        alpha: i32,
    ) -> Verdict {
        let worst_exchange = -margins::capture_exchange() * self.depth - history / 64;
        let verdict = if !node.is_capture(mv) {
            self.judge_quiet(node, mv, rank, history, alpha)
        } else if self
            .is_futile(self.depth, alpha - node.position.gain(mv) - margins::capture_futility())
        {
            Verdict::Skip
        } else if node.gains(mv, worst_exchange, self.attacked) {
            Verdict::Search
        } else {
            Verdict::Skip
        };
        // A check is always searched here. The usual mates start with a sacrifice, or land beside a
        // pinned advisor that the exchange takes for a defender.
        if verdict != Verdict::Search && node.gives_check(mv) { Verdict::Search } else { verdict }
    }

    #[inline(always)]
    fn judge_quiet(&self, node: &Node, mv: Move, rank: usize, history: i32, alpha: i32) -> Verdict {
        let depth = self.depth;
        let enough = (margins::late_move_base() + depth * depth * margins::late_move_step()) / 8
            + margins::late_moves_was_pv() * i32::from(self.was_pv);
        if rank as i32 >= enough + history / margins::late_move_history() {
            return Verdict::SkipQuiets;
        }
        let reduction = late_move_reduction(depth, rank) / PLY;
        let reduced = (depth - reduction + history / margins::futility_history()).max(0);
        if self.is_futile(reduced, alpha) {
            return Verdict::SkipQuiets;
        }
        let has_failed_often = depth <= 3 && history < -margins::bad_history() * depth;
        // A good history vouches for a move, and the exchange costs a good part of a node.
        if has_failed_often
            || (history < margins::trusted_history()
                && !node.gains(mv, -margins::quiet_exchange() * reduced * reduced, self.attacked))
        {
            return Verdict::Skip;
        }
        Verdict::Search
    }
}

impl Searcher {
    /// A score for a zero-window node that is too good or too bad to need its moves searched.
    #[inline(always)]
    pub(super) fn cut_node(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        beta: i32,
    ) -> Option<i32> {
        let static_eval = visit.eval.filter(|_| !is_decisive(beta))?;
        let sharper = visit.stored.filter(|e| !is_decisive(e.score) && e.decides(static_eval));
        let eval = sharper.map_or(static_eval, |entry| entry.score);
        let depth = visit.depth;

        let is_gift = self.frames[node.ply - 1]
            .eval
            .is_some_and(|before| before + static_eval > margins::gift());
        let stored_move = visit.stored.and_then(|entry| Move::from_bits(entry.mv));
        let needs_a_quiet_move = stored_move.is_some_and(|mv| !node.is_capture(mv));
        let margin = reverse_futility(depth)
            - margins::reverse_futility_improving() * i32::from(visit.improving)
            - margins::reverse_futility_gift() * i32::from(is_gift)
            + margins::reverse_futility_quiet() * depth * i32::from(needs_a_quiet_move);
        if depth <= REVERSE_FUTILITY_DEPTH && !visit.was_pv && eval - margin.max(0) >= beta {
            return Some(discounted(eval, beta));
        }
        if depth <= 3 && eval + margins::razor_step() * depth + margins::razor_base() < beta {
            let score = self.quiesce(context, node, Window::above(beta - 1));
            if score < beta {
                return Some(score);
            }
        }
        if depth >= 3 && eval >= beta && node.has_officer() && self.last_step().mv.is_some() {
            context.table.prefetch(node.position.passed().key());
            let reduction = (margins::null_reduction() + 64 * depth / 3) / 64
                + ((eval - beta) / margins::null_lead()).min(3);
            let shallow = depth - reduction;
            let score = self.descend(
                context,
                node,
                None,
                #[inline(always)]
                |searcher, context, child| {
                    -searcher.search::<false>(context, child, shallow, Window::above(-beta), false)
                },
            );
            self.frames[node.ply].is_threatened = score < -MAX_EVAL;
            if score >= beta {
                // A pass is no move, so it proves no forced win.
                return Some(if is_decisive(score) { beta } else { score });
            }
        }
        let raised = beta + margins::probcut();
        let looks_short = visit.stored.is_some_and(|e| e.depth >= depth - 3 && e.score < raised);
        if depth >= 5 && raised <= MAX_EVAL && !looks_short {
            return self.cut_by_capture(context, node, visit, raised, raised - static_eval);
        }
        None
    }

    /// ProbCut: a capture that clears `raised` in a shallow search would clear beta in a full one.
    #[inline(always)]
    fn cut_by_capture(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        raised: i32,
        least_gain: i32,
    ) -> Option<i32> {
        let stored = node.stored_move(visit.stored).filter(|&mv| node.is_capture(mv));
        let mut picker = Picker::new(stored, None, Bitboard::FULL);
        picker.only_captures(least_gain);
        while let Some(mv) = picker.next(self, node) {
            let window = Window::above(-raised);
            let score = self.descend(
                context,
                node,
                Some(mv),
                #[inline(always)]
                |searcher, context, child| match -searcher.quiesce(context, child, window) {
                    score if score < raised => score,
                    _ => -searcher.search::<false>(
                        context,
                        child,
                        visit.depth - 4,
                        window,
                        !visit.expects_cut,
                    ),
                },
            );
            if score >= raised && !context.aborted {
                let (depth, bound, was_pv) = (visit.depth - 3, Bound::Lower, visit.was_pv);
                Finding { mv: Some(mv), score, raw_eval: visit.raw_eval, depth, bound, was_pv }
                    .store(context, visit.key, node);
            }
            if score >= raised || context.aborted {
                return Some(score);
            }
        }
        None
    }
}
