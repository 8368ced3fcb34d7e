//! Where the search spends less.

use super::main_search::Visit;
use super::{Situation, margins};
use crate::search::reduction;

/// Depths are in these fractions of a ply.
pub(super) const PLY: i32 = 4;

/// Reductions are added up in these fractions of those.
pub(super) const FINE: i32 = 16;
/// A static score that is further below alpha than this says no more.
const MAX_DEFICIT: i32 = 400;

/// The reduction of a move tried after `rank` others, before anything else is known about it.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, rank: usize) -> i32 {
    margins::reduction_base()
        + reduction::for_lateness(depth / PLY, rank, margins::reduction_growth())
}

impl Visit {
    /// A score, if `eval` is so far from `beta` that a search of this depth is unlikely to cross it.
    #[inline(always)]
    pub fn settled_by(&self, eval: i32, beta: i32) -> Option<i32> {
        let (depth, is_threatened) = (self.depth.max(1), self.situation == Situation::Threatened);
        let fall = margins::reverse_futility_base()
            + margins::reverse_futility_step() * depth / PLY
            - margins::reverse_futility_improving() * i32::from(self.improving)
            + margins::reverse_futility_threatened() * i32::from(is_threatened);
        let rise = (margins::razor_step() + margins::razor_square() * depth / PLY) * depth / PLY;
        if eval - fall.max(0) >= beta {
            return Some(beta + (eval - beta) * margins::reverse_futility_kept() / 16);
        }
        (eval + rise < beta).then_some(eval)
    }

    /// Whether to stop after `rank` moves, when the next is `shortfall` less urgent than the top one.
    #[inline(always)]
    pub fn has_tried_enough(&self, rank: usize, shortfall: i32, alpha: i32) -> bool {
        let plies = self.depth.max(0) / PLY;
        let sixteenths = margins::late_moves_base()
            + (margins::late_moves_step() + margins::late_moves_square() * plies) * plies
            + margins::late_moves_improving() * i32::from(self.improving);
        let deficit = (alpha - self.eval).clamp(-MAX_DEFICIT, MAX_DEFICIT);
        let most_shortfall = margins::shortfall_base() + margins::shortfall_step() * plies
            - deficit * margins::shortfall_per_deficit() / 64;
        self.situation != Situation::Forced
            && (rank as i32 >= sixteenths / 16 || shortfall > most_shortfall)
    }

    /// The depth that a move uses up. Answers to threats are few, so they cost little.
    #[inline(always)]
    pub fn cost(&self, is_four: bool) -> i32 {
        match self.situation {
            Situation::Forced => 0,
            _ if is_four => margins::four_cost(),
            Situation::Threatened => margins::defence_cost(),
            _ => margins::move_cost(),
        }
    }

    /// How much less deeply a move is first searched, in [`FINE`] steps.
    #[inline(always)]
    pub fn reduction(&self, rank: usize, shortfall: i32, is_four: bool) -> i32 {
        if rank == 0 || self.depth < 2 * PLY {
            return 0;
        }
        let is_delay = is_four && self.situation == Situation::Threatened;
        late_move_reduction(self.depth, rank)
            + shortfall * margins::reduction_per_shortfall() / 64
            + margins::reduction_at_cut() * i32::from(self.expects_cut)
            + margins::reduction_not_improving() * i32::from(!self.improving)
            + margins::reduction_for_delay() * i32::from(is_delay)
    }
}
