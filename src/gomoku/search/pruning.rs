//! Where the search spends less.

use super::main_search::Visit;
use super::{Situation, margins};

/// Depths are in these fractions of a ply.
pub(super) const PLY: i32 = 4;

/// The reduction of a move tried after `rank` others, before anything else is known about it.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, rank: usize) -> i32 {
    ((depth / PLY).max(1).ilog2() * (rank + 1).ilog2()) as i32 * margins::reduction() / 8
}

impl Visit {
    /// Whether `eval` is so far from `beta` that a search of this depth is unlikely to cross it.
    #[inline(always)]
    pub fn is_settled_by(&self, eval: i32, beta: i32) -> bool {
        let (depth, is_threatened) = (self.depth.max(1), self.situation == Situation::Threatened);
        let fall = margins::reverse_futility_base()
            + margins::reverse_futility_step() * depth / PLY
            - margins::reverse_futility_improving() * i32::from(self.improving)
            + margins::reverse_futility_threatened() * i32::from(is_threatened);
        let rise = (margins::razor_step() + margins::razor_square() * depth / PLY) * depth / PLY;
        eval - fall.max(0) >= beta || eval + rise < beta
    }

    /// Whether to stop after `rank` moves, when the next is `shortfall` less urgent than the top one.
    #[inline(always)]
    pub fn has_tried_enough(&self, rank: usize, shortfall: i32) -> bool {
        let plies = self.depth.max(0) / PLY;
        let sixteenths = margins::late_moves_base()
            + (margins::late_moves_step() + margins::late_moves_square() * plies) * plies
            + margins::late_moves_improving() * i32::from(self.improving);
        let most_shortfall = margins::shortfall_base() + margins::shortfall_step() * plies;
        self.situation != Situation::Forced
            && (rank as i32 >= sixteenths / 16 || shortfall > most_shortfall)
    }

    /// The depth that a move uses up. Answers to threats are few, so they cost little.
    #[inline(always)]
    pub fn cost(&self, shortfall: i32, is_four: bool) -> i32 {
        let cost = match self.situation {
            Situation::Forced => return 0,
            Situation::Threatened if !is_four => margins::defence_cost(),
            _ => margins::move_cost(),
        };
        cost + shortfall * margins::cost_per_shortfall() / 1024
    }

    /// How much less deeply a move is first searched.
    #[inline(always)]
    pub fn reduction(&self, rank: usize, shortfall: i32, is_four: bool) -> i32 {
        if rank == 0 || self.depth < 2 * PLY {
            return 0;
        }
        // A four played under threat usually just puts the answer off.
        let is_delay = is_four && self.situation == Situation::Threatened;
        late_move_reduction(self.depth, rank)
            + shortfall * margins::reduction_per_shortfall() / 1024
            + margins::reduction_at_cut() * i32::from(self.expects_cut)
            + PLY * i32::from(is_delay)
    }
}
