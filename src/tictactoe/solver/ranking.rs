//! Which moves to try, and in what order.

use super::lines::{Lines, weight};
use crate::tictactoe::bits::{cells, lowest};

pub(super) struct Ranking {
    scores: [u64; 64],
    /// For each cell, the cells that lie on every live line through it, of either side.
    companions: [u64; 64],
    live: u64,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new(attacker: &Lines, defender: &Lines) -> Ranking {
        let mut ranking = Ranking { scores: [0; 64], companions: [u64::MAX; 64], live: 0 };
        for (lines, importance) in [(attacker, 2), (defender, 1)] {
            for line in lines.iter() {
                ranking.live |= line;
                let score = importance * weight(line);
                for cell in cells(line) {
                    ranking.scores[cell] += score;
                    ranking.companions[cell] &= line;
                }
            }
        }
        ranking
    }

    /// The moves that need trying. A companion of a cell is at least as good a move as the cell.
    #[inline(always)]
    pub(super) fn undominated(&self) -> u64 {
        cells(self.live).fold(self.live, |kept, cell| {
            let others = kept & !(1 << cell);
            if self.companions[cell] & others == 0 { kept } else { others }
        })
    }

    /// One of `undominated` that is at least as good as `cell`.
    #[inline(always)]
    pub(super) fn dominator(&self, cell: usize, undominated: u64) -> u64 {
        lowest(self.companions[cell] & undominated)
    }

    #[inline(always)]
    pub(super) fn best(&self, moves: u64) -> Option<usize> {
        let keys = cells(moves).map(|cell| self.scores[cell] << 6 | cell as u64);
        keys.max().map(|key| key as usize % 64)
    }
}
