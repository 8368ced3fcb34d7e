//! Where the search spends more: on a move that stands alone, and against a threat.

use super::adjudication::is_decisive;
use super::main_search::Visit;
use super::{Node, Searcher, margins};
use crate::cpu;
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};

impl Searcher {
    /// A line that has grown to three times the depth of the iteration grows no more.
    #[inline(always)]
    fn may_extend(&self, node: &Node) -> bool {
        (node.ply as i32) < 3 * self.root_depth
    }

    /// Whether a pass has just shown that the opponent threatens to win outright.
    #[inline(always)]
    pub(super) fn faces_a_threat(&self, node: &Node) -> bool {
        self.frames[node.ply].is_threatened && self.may_extend(node)
    }

    #[inline(always)]
    pub(super) fn has_forced_evasion(&self, node: &Node) -> bool {
        node.safety.in_check && self.may_extend(node) && node.position.legal_move_count() == 1
    }

    /// Extends the stored move if every other falls well short of it. The error is a score to cut
    /// with, when another move beats beta too.
    #[inline(always)]
    pub(super) fn singular_extension<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        visit: &Visit,
        beta: i32,
    ) -> Result<i32, i32> {
        let is_candidate = |entry: &Entry| {
            visit.depth >= margins::singular_depth()
                && entry.depth >= visit.depth - 2
                && entry.bound.is_lower()
                && !is_decisive(entry.score)
        };
        let Some(entry) = visit.stored.filter(|_| self.may_extend(node)) else { return Ok(0) };
        if !is_candidate(&entry) {
            // A move that cut although the position looks bad is probably the only one that does.
            let looks_bad =
                visit.eval.is_some_and(|eval| eval < beta - margins::presumed_singular());
            let has_cut = visit.expects_cut && entry.bound == Bound::Lower;
            return Ok(i32::from(visit.depth < margins::presumed_depth() && looks_bad && has_cut));
        }
        let bar = entry.score - margins::singular() * visit.depth / 16;
        let depth = (visit.depth - 1) / 2;
        let others = Visit { depth, stored_move: None, excluded: visit.stored_move, ..*visit };
        let score = self.search_others(context, node, &others, bar);
        if score < bar {
            Ok(1 + i32::from(!PV && score < bar - margins::doubly_singular()))
        } else if !PV && score >= beta && !is_decisive(score) {
            Err(score)
        } else {
            Ok(-2 * i32::from(entry.score >= beta || visit.expects_cut))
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
}
