//! Principal variation search: the life of one node.

use arrayvec::ArrayVec;

use super::adjudication::is_decisive;
use super::mates::KNOWN_PLIES;
use super::node::Finding;
use super::pruning::{FUTILITY_DEPTH, PLY, Verdict};
use super::{Node, Picker, Searcher, histories, margins};
use crate::cpu;
use crate::search::score::{INFINITE, MAX_EVAL, MAX_PLY, WIN};
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};
use crate::xiangqi::Move;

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
    excluded: Option<Move>,
    /// The corrected static score, unless in check.
    pub eval: Option<i32>,
    /// Whether that has risen since the mover's last turn.
    pub improving: bool,
    pub was_pv: bool,
    pub expects_cut: bool,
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
        let stored = self.probe(context, key, node);
        if let Some(entry) = stored.filter(|e| !PV && e.depth >= depth && e.decides(window.beta)) {
            return entry.score;
        }

        let (mut raw_eval, mut eval) = (None, None);
        if !node.safety.in_check {
            // Reverse futility will cut a node that is far enough ahead, by whatever score.
            let may_cut =
                !PV && depth <= FUTILITY_DEPTH && !is_decisive(window.beta) && stored.is_none();
            let beta =
                if may_cut { window.beta + margins::reverse_futility() * depth } else { INFINITE };
            let (score, raw) = self.static_eval(node, stored, Window { alpha: -INFINITE, beta });
            (raw_eval, eval) = (raw, Some(score));
        }
        let earlier_eval = node.ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        self.frames[node.ply].eval = eval;
        let last_quiet = self.last_step().mv.filter(|_| node.position.halfmove_clock() > 0);
        // What a quiet move does to the static score is a first hint of its worth.
        if let (Some(mv), Some(after), Some(before)) =
            (last_quiet, eval, self.frames[node.ply - 1].eval)
        {
            let gain = -(before + after) + 30;
            self.histories.reward_last(
                node,
                mv,
                (margins::history_per_point() * gain).clamp(-900, 900),
                false,
            );
        }
        self.frames[node.ply + 1].killer = None;
        self.frames[node.ply + 2].cutoffs = 0;
        let mut visit = Visit {
            key,
            raw_eval,
            depth: depth + i32::from(self.was_reduced_too_much(node, eval)),
            stored,
            stored_move: None,
            excluded: None,
            eval,
            improving: eval > earlier_eval,
            was_pv: PV || stored.is_some_and(|entry| entry.was_pv),
            expects_cut,
        };
        if !PV && let Some(score) = self.cut_node(context, node, &visit, window.beta) {
            return score;
        }
        visit.stored_move = node.stored_move(stored);
        // Without a stored move the ordering is poor, and the next iteration will come back anyway.
        if visit.stored_move.is_none() && depth >= 4 && (PV || expects_cut) {
            visit.depth -= 1;
        }

        let (score, mv) = self.search_moves::<PV>(context, node, &visit, window);
        if context.aborted {
            return 0;
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        // A good reply was expected, so the move that left none deserves a reward.
        if let Some(last) = last_quiet.filter(|_| mv.is_none() && (PV || expects_cut)) {
            self.histories.reward_last(node, last, histories::bonus(depth), true);
        }
        if let Some(best) = mv.filter(|_| PV && score < window.beta) {
            self.histories.reward(node, best, histories::bonus(depth));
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

    /// The best score among the node's moves, and the move if it is above alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        mut window: Window,
    ) -> (i32, Option<Move>) {
        let mut picker = Picker::new(visit.stored_move, self.frames[node.ply].killer);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move) = (-INFINITE, None);
        let may_prune = node.has_officer();
        let mut depth = visit.depth;
        let mut seen = 0;
        while let Some(mv) = picker.next(self, node) {
            if Some(mv) == visit.excluded {
                continue;
            }
            let rank = seen;
            seen += 1;
            let history = self.histories.score(node, mv);
            if may_prune && best >= -MAX_EVAL {
                match visit.judge_move(node, mv, rank, history, window.alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }
            context.table.prefetch(node.position.key_after(mv));
            let mut attempt = Attempt { mv, rank, depth: depth - 1, reduction: 0 };
            if Some(mv) == visit.stored_move {
                match self.singular_extension::<PV>(context, node, visit, window.beta) {
                    Ok(extension) => attempt.depth += extension,
                    Err(cutoff) => return (cutoff, None),
                }
            } else if rank > 0 && visit.depth >= 2 {
                attempt.reduction = self.reduction(node, visit, mv, rank, history)
                    - margins::relief_on_pv() * i32::from(PV);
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
                self.histories.learn(node, mv, &failures, visit.depth);
                break;
            }
            // A second improvement is rare, so the other moves get less.
            depth -= i32::from((3..12).contains(&depth) && !is_decisive(score));
        }
        // Having no move loses, in check or not.
        (best.max(node.ply as i32 - WIN), best_move)
    }

    /// Extends the stored move if every other falls well short of it. The error is a score to cut
    /// with, when another move beats beta too.
    #[inline(always)]
    fn singular_extension<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        beta: i32,
    ) -> Result<i32, i32> {
        let is_candidate = |entry: &Entry| {
            visit.depth >= 5
                && entry.depth >= visit.depth - 3
                && entry.bound.is_lower()
                && !is_decisive(entry.score)
                && (node.ply as i32) < 2 * self.root_depth
        };
        let Some(entry) = visit.stored.filter(is_candidate) else { return Ok(0) };
        let bar = entry.score - margins::singular() * visit.depth / 16;
        let depth = (visit.depth - 1) / 2;
        let others = Visit { depth, stored_move: None, excluded: visit.stored_move, ..*visit };
        let score = self.search_others(context, node, &others, bar);
        if score < bar {
            Ok(1 + i32::from(!PV && score < bar - margins::doubly_singular()))
        } else if !PV && score >= beta && !is_decisive(score) {
            Err(score)
        } else {
            Ok(-i32::from(entry.score >= beta || visit.expects_cut))
        }
    }

    /// Not inlined, since it closes a cycle of functions that all are.
    #[inline(never)]
    fn search_others(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        bar: i32,
    ) -> i32 {
        cpu::tuned(
            #[inline(always)]
            || self.search_moves::<false>(context, node, visit, Window::above(bar - 1)).0,
        )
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
                        gives_check => {
                            attempt.reduction - margins::relief_for_check() * i32::from(gives_check)
                        }
                    };
                    let reduced = (depth - reduction / PLY).max(1).min(depth);
                    let child_cuts = reduced < depth || !expects_cut;
                    searcher.frames[node.ply].reduction = depth - reduced;
                    let mut score =
                        -searcher.search::<false>(context, child, reduced, zero, child_cuts);
                    searcher.frames[node.ply].reduction = 0;
                    if score > window.alpha && reduced < depth {
                        // How far it cleared alpha says how much of a second look it needs.
                        depth +=
                            i32::from(score > window.alpha + margins::deeper_again() + 3 * depth)
                                - i32::from(
                                    score < window.alpha + margins::shallower_again()
                                        && node.ply > 0,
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
