//! How much less deeply a late move is first searched.

use super::main_search::Visit;
use super::{Node, Searcher, margins};
use crate::search::reduction;
use crate::xiangqi::eval::policy::NAT;
use crate::xiangqi::{Move, Role};

/// Reductions are in these fractions of a ply.
pub(super) const PLY: i32 = 1024;

/// The reduction of a move tried after `rank` others, before anything else is known about it.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, rank: usize) -> i32 {
    margins::reduction_base() + reduction::for_lateness(depth, rank, margins::reduction_growth())
}

impl Searcher {
    /// The reduction of `mv`, apart from what its statistics and its rating say.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node,
        visit: &Visit,
        mv: Move,
        rank: usize,
        alpha: i32,
    ) -> i32 {
        let shortfall = visit.eval.map_or(0, |eval| (alpha - eval).clamp(-100, 200));
        let is_deep_pv =
            visit.was_pv && visit.stored.is_some_and(|entry| entry.depth >= visit.depth);
        let for_the_move = if node.is_capture(mv) {
            -margins::relief_for_capture()
        } else {
            self.quiet_reduction(node, visit, mv)
        };
        late_move_reduction(visit.depth, rank)
            + for_the_move
            + margins::reduction_at_cut_node() * i32::from(visit.expects_cut)
            + margins::reduction_not_improving() * i32::from(!visit.improving)
            + margins::reduction_after_cutoffs() * i32::from(self.frames[node.ply + 1].cutoffs > 3)
            + margins::reduction_per_shortfall() * shortfall
            - margins::relief_per_rank() * (rank as i32 - 8)
            - margins::relief_was_pv() * i32::from(visit.was_pv)
            - margins::relief_deep_pv() * i32::from(is_deep_pv)
            - margins::relief_in_check() * i32::from(node.safety.in_check)
    }

    #[inline(always)]
    fn quiet_reduction(&self, node: &Node, visit: &Visit, mv: Move) -> i32 {
        let (position, frame) = (&node.position, &self.frames[node.ply]);
        let stored_captures = visit.stored_move.is_some_and(|stored| node.is_capture(stored));
        let attackers = position.officers() | position.by_role(Role::Pawn);
        let (king, to) = (position.king(!position.side_to_move()), mv.to());
        let is_near =
            (to.file().abs_diff(king.file()) <= 3) & (to.rank().abs_diff(king.rank()) <= 3);
        let flees = (frame.threats.all & position.officers()).contains(mv.from())
            & !frame.threats.all.contains(to);
        margins::reduction_after_stored_capture() * i32::from(stored_captures)
            + margins::reduction_for_defender() * i32::from(!attackers.contains(mv.from()))
            - margins::relief_for_attack() * i32::from(is_near)
            - margins::relief_for_flight() * i32::from(flees)
            - margins::relief_for_killer() * i32::from(frame.killer == Some(mv))
    }

    /// What comes off a reduction for the move's statistic and its rating.
    #[inline(always)]
    pub(super) fn relief(depth: i32, history: i32, rating: i32) -> i32 {
        let per_rating =
            margins::relief_per_rating() + margins::relief_per_deep_rating() * (depth - 4).min(10);
        history * margins::relief_per_history() / 1_024 + rating * per_rating / NAT
    }

    /// The plies to add to a node of `depth` that a reduced move led to, now that its static score
    /// shows what the move did.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node, eval: Option<i32>, depth: i32) -> i32 {
        let parent = &self.frames[node.ply - 1];
        let loss = parent.eval.zip(eval).map_or(0, |(before, after)| before + after);
        i32::from(parent.reduction >= 3 && loss < 0)
            - i32::from(parent.reduction >= 1 && depth >= 2 && loss > margins::hindsight())
    }
}
