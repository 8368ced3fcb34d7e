//! Principal variation search: the life of one node.

use arrayvec::ArrayVec;

use super::adjudication::is_decisive;
use super::mates::KNOWN_PLIES;
use super::node::Finding;
use super::pruning::{self, REVERSE_FUTILITY_DEPTH, Verdict};
use super::reductions::PLY;
use super::{Node, Picker, Searcher, histories, margins};
use crate::cpu;
use crate::search::score::{INFINITE, MAX_EVAL, MAX_PLY, WIN};
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};
use crate::xiangqi::eval::policy::NAT;
use crate::xiangqi::eval::reach::Threats;
use crate::xiangqi::{Bitboard, Move};

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// For the table.
    pub key: u64,
    pub raw_eval: Option<i32>,
    pub depth: i32,
    pub stored: Option<Entry>,
    pub stored_move: Option<Move>,
    /// A move to leave out, to see whether it is the only good one.
    pub excluded: Option<Move>,
    /// The corrected static score, unless in check.
    pub eval: Option<i32>,
    /// Whether that has risen since the mover's last turn.
    pub improving: bool,
    pub was_pv: bool,
    pub expects_cut: bool,
    /// By the opponent, once the moves are to be searched.
    pub attacked: Bitboard,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub mv: Move,
    /// The number of moves before it.
    pub rank: usize,
    /// The child's full depth.
    pub depth: i32,
    /// In fractions of [`PLY`].
    pub reduction: i32,
}

impl Searcher {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        depth: i32,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        if PV {
            self.pv.clear(node.ply);
        }
        if node.ply <= KNOWN_PLIES && !self.hunt.is_empty() {
            let quicker = |searcher: &mut Searcher, window| {
                searcher.search_unknown::<PV>(context, node, depth, window, expects_cut)
            };
            if let Some(score) = self.known_mate(node, window, quicker) {
                return score;
            }
        }
        self.search_unknown::<PV>(context, node, depth, window, expects_cut)
    }

    #[inline(always)]
    fn search_unknown<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        depth: i32,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        if depth <= 0 {
            return self.quiesce(context, node, window);
        }
        cpu::tuned(
            #[inline(always)]
            || self.visit::<PV>(context, node, depth.min(MAX_PLY as i32 - 1), window, expects_cut),
        )
    }

    #[inline(always)]
    fn visit<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        depth: i32,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        let key = match self.adjudicate(node, depth, window) {
            Ok(key) => key,
            Err(score) => return score,
        };
        // No line from here can beat a mate already found nearer the root.
        let mated = node.ply as i32 - WIN;
        if window.beta <= mated || window.alpha >= -mated - 1 {
            return window.alpha.max(mated);
        }

        if self.probing.may_cover(node)
            && let Some(score) = self.probe_tables(context, node, depth, window)
        {
            return score;
        }
        if !PV
            && depth <= 2
            && !is_decisive(window.beta)
            && let Some(eval) =
                self.plainly_above(node, window.beta + pruning::reverse_futility(depth))
        {
            self.learn_from_static_score(node, eval);
            return pruning::discounted(eval, window.beta);
        }
        let stored = self.probe(context, key, node);
        if let Some(entry) = stored.filter(|e| !PV && e.depth >= depth && e.decides(window.beta)) {
            return entry.score;
        }

        let (mut raw_eval, mut eval) = (None, None);
        if !node.safety.in_check {
            // Reverse futility will cut a node that is far enough ahead, by whatever score.
            let may_cut = !PV
                && depth <= REVERSE_FUTILITY_DEPTH
                && !is_decisive(window.beta)
                && stored.is_none();
            let beta =
                if may_cut { window.beta + pruning::reverse_futility(depth) } else { INFINITE };
            let (score, raw) = self.static_eval(node, stored, Window { alpha: -INFINITE, beta });
            (raw_eval, eval) = (raw, Some(score));
            self.learn_from_static_score(node, score);
        }
        let earlier_eval = node.ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        (self.frames[node.ply].eval, self.frames[node.ply].is_threatened) = (eval, false);
        self.frames[node.ply + 1].killer = None;
        self.frames[node.ply + 2].cutoffs = 0;
        let mut visit = Visit {
            key,
            raw_eval,
            depth: depth + self.hindsight(node, eval, depth),
            stored,
            stored_move: None,
            excluded: None,
            eval,
            improving: eval > earlier_eval,
            was_pv: PV || stored.is_some_and(|entry| entry.was_pv),
            expects_cut,
            attacked: Bitboard::EMPTY,
        };
        if !PV && let Some(score) = self.cut_node(context, node, &visit, window.beta) {
            return score;
        }
        visit.depth += i32::from(self.faces_a_threat(node));
        visit.improving |= eval >= Some(window.beta);
        visit.stored_move = node.stored_move(stored);
        let threats =
            self.tracker.known_threats(node.ply).unwrap_or_else(|| Threats::of(&node.position));
        (self.frames[node.ply].threats, visit.attacked) = (threats, threats.all);
        // Without a stored move the ordering is poor, and the next iteration will come back anyway.
        let unordered = if PV || expects_cut {
            margins::unordered_depth()
        } else {
            margins::unordered_idle_depth()
        };
        visit.depth -= i32::from(visit.stored_move.is_none() && depth >= unordered);

        let (mut score, mv) = self.search_moves::<PV>(context, node, &visit, window);
        if context.aborted {
            return 0;
        }
        // The shallower a search, the less its lead over beta is to be trusted.
        if score > window.beta && !is_decisive(score) && !is_decisive(window.beta) {
            score = (score * depth + window.beta).div_euclid(depth + 1);
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        // A good reply was expected, so the move that left none deserves a reward.
        if let Some(last) = self.last_quiet(node).filter(|_| mv.is_none() && (PV || expects_cut)) {
            let bonus = histories::bonus(depth) * margins::history_unanswered() / 16;
            self.histories.reward_last(node, self.frames[node.ply - 1].threats.all, last, bonus);
            self.histories.reward_reply(node, bonus);
        }
        if let Some(best) = mv.filter(|_| PV && score < window.beta) {
            let bonus = histories::bonus(depth) * margins::history_principal() / 16;
            self.histories.reward(node, threats.all, best, bonus);
        }
        if let Some(eval) = eval
            && !is_decisive(score)
            && mv.is_none_or(|mv| !node.is_capture(mv))
            && if score > eval { bound.is_lower() } else { bound.is_upper() }
        {
            self.histories.correct(node, score - eval, visit.depth);
        }
        Finding { mv, score, raw_eval, depth: visit.depth, bound, was_pv: visit.was_pv }
            .store(context, key, node);
        score
    }

    /// What a quiet move does to the static score is a first hint of its worth.
    #[inline(always)]
    fn learn_from_static_score(&mut self, node: &Node, eval: i32) {
        let parent = &self.frames[node.ply - 1];
        if let (Some(mv), Some(before)) = (self.last_quiet(node), parent.eval) {
            let bonus = margins::history_per_point() * (margins::usual_loss() - before - eval);
            let most = margins::history_most_from_score();
            self.histories.reward_last(node, parent.threats.all, mv, bonus.clamp(-most, most));
        }
    }

    #[inline(always)]
    fn last_quiet(&self, node: &Node) -> Option<Move> {
        self.last_step().mv.filter(|_| node.position.halfmove_clock() > 0)
    }

    /// The best score among the node's moves, and the move if it is above alpha.
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        mut window: Window,
    ) -> (i32, Option<Move>) {
        let mut picker =
            Picker::new(visit.stored_move, self.frames[node.ply].killer, visit.attacked);
        if visit.depth >= margins::rated_depth() && !node.safety.in_check {
            picker.rate_quiets();
        }
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move) = (-INFINITE, None);
        let may_prune = node.has_officer();
        let mut depth = visit.depth;
        let mut seen = 0;
        while let Some(mv) = picker.next(self, node) {
            if Some(mv) == visit.excluded {
                continue;
            }
            context.table.prefetch(node.position.key_after(mv));
            let rank = seen;
            seen += 1;
            let (history, rating) =
                (self.histories.score(node, visit.attacked, mv), picker.rating());
            if may_prune && best >= -MAX_EVAL {
                let promise = history + rating * margins::rating_history() / NAT;
                match visit.judge_move(node, mv, rank, promise, window.alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }
            let mut attempt = Attempt { mv, rank, depth: depth - 1, reduction: 0 };
            if Some(mv) == visit.stored_move {
                match self.singular_extension::<PV>(context, node, visit, window.beta) {
                    Ok(extension) => attempt.depth += extension,
                    Err(cutoff) => return (cutoff, None),
                }
            } else if rank > 0 && visit.depth >= 2 {
                attempt.reduction = self.reduction(node, visit, mv, rank, window.alpha)
                    - Searcher::relief(visit.depth, history, rating)
                    - margins::relief_on_pv() * i32::from(PV);
            }
            if rank == 0 && attempt.depth < depth && self.has_forced_evasion(node) {
                attempt.depth += 1;
            }

            let score = self.try_move::<PV>(context, node, attempt, window, visit.expects_cut);
            if context.aborted {
                return (0, None);
            }
            best = best.max(score);
            if score <= window.alpha {
                if may_prune && best >= -MAX_EVAL && visit.is_futile(visit.depth, window.alpha) {
                    picker.skip_quiets_but_checks();
                }
                let _ = failures.try_push(mv);
                continue;
            }
            (window.alpha, best_move) = (score, Some(mv));
            if PV {
                self.pv.extend(node.ply, mv);
            }
            if score >= window.beta {
                let frame = &mut self.frames[node.ply];
                frame.cutoffs += 1;
                frame.killer = if node.is_capture(mv) { frame.killer } else { best_move };
                // A cut-off teaches more if it was unforeseen, or by a wide margin.
                let surprise = i32::from(visit.eval.is_some_and(|eval| eval < window.beta))
                    + i32::from(score > window.beta + margins::wide_cutoff());
                self.histories.learn(node, visit.attacked, mv, &failures, visit.depth + surprise);
                break;
            }
            // A second improvement is rare, so the other moves get less.
            depth -= i32::from((3..12).contains(&depth) && !is_decisive(score));
        }
        // Having no move loses, in check or not.
        (best.max(node.ply as i32 - WIN), best_move)
    }

    /// Searches one move: reduced and with a zero window first, then in full if it surprises.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        attempt: Attempt,
        window: Window,
        expects_cut: bool,
    ) -> i32 {
        self.descend(
            context,
            node,
            Some(attempt.mv),
            #[inline(always)]
            |searcher, context, child| {
                let mut depth = attempt.depth;
                if !PV || attempt.rank > 0 {
                    let zero = -Window::above(window.alpha);
                    let reduction = match child.safety.in_check {
                        // A shorter mate than the one in hand is mostly a run of sacrifices.
                        true if window.alpha > MAX_EVAL => 0,
                        true if attempt.reduction > 0 => {
                            let attacked = searcher.frames[node.ply].threats.all;
                            let is_safe = node.gains(attempt.mv, 0, attacked);
                            attempt.reduction
                                - margins::relief_for_check()
                                - margins::relief_for_safe_check() * i32::from(is_safe)
                        }
                        _ => attempt.reduction,
                    };
                    let reduced = (depth - reduction / PLY).max(1).min(depth);
                    let child_cuts = reduced < depth || !expects_cut;
                    searcher.frames[node.ply].reduction = depth - reduced;
                    let mut score =
                        -searcher.search::<false>(context, child, reduced, zero, child_cuts);
                    searcher.frames[node.ply].reduction = 0;
                    if score > window.alpha && reduced < depth {
                        // How far it cleared alpha says how much of a second look it needs.
                        depth += i32::from(score > window.alpha + margins::deeper_again())
                            - i32::from(
                                score < window.alpha + margins::shallower_again() && node.ply > 0,
                            );
                    }
                    if score > window.alpha && reduced < depth {
                        score =
                            -searcher.search::<false>(context, child, depth, zero, !expects_cut);
                    }
                    if !PV || score <= window.alpha {
                        return score;
                    }
                }
                -searcher.search::<true>(context, child, depth, -window, false)
            },
        )
    }
}
