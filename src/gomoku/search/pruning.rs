//! Where the search spends less. The margins were tuned by self-play.

use super::Situation;
use super::main_search::Visit;

/// Depths are in these fractions of a ply.
pub(super) const PLY: i32 = 4;

/// The reduction of a move tried after `rank` others, before anything else is known about it.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, rank: usize) -> i32 {
    ((depth / PLY).max(1).ilog2() * (rank + 1).ilog2()) as i32 * 5 / 2
}

impl Visit {
    /// Whether `eval` is so far from `beta` that a search of this depth is unlikely to cross it.
    #[inline(always)]
    pub fn is_settled_by(&self, eval: i32, beta: i32) -> bool {
        let fall = (110 * self.depth - 37 * i32::from(self.improving)) / PLY
            + 83 * i32::from(self.situation == Situation::Threatened);
        let rise = (191 + 51 * self.depth / PLY) * self.depth / PLY;
        eval - fall >= beta || eval + rise < beta
    }

    /// Whether to stop after `rank` moves, when the next is `shortfall` less urgent than the top one.
    #[inline(always)]
    pub fn has_tried_enough(&self, rank: usize, shortfall: i32) -> bool {
        let plies = self.depth / PLY;
        let most_moves = 2 + 3 * plies / 2 + plies * plies / 16 + 2 * i32::from(self.improving);
        self.situation != Situation::Forced
            && (rank as i32 >= most_moves || shortfall > 285 + 79 * plies)
    }

    /// The depth that a move uses up. Answers to threats are few, so they cost little.
    #[inline(always)]
    pub fn cost(&self, is_four: bool) -> i32 {
        match self.situation {
            Situation::Forced => 0,
            Situation::Threatened if !is_four => 1,
            _ => PLY,
        }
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
            + shortfall / 64
            + 2 * i32::from(self.expects_cut)
            + PLY * i32::from(is_delay)
    }
}
