//! Playing for a win: a bonus for the side at the root while attacking pieces are on the board.
//!
//! A draw gets none, so that side avoids both exchanges and repetitions. A negative bonus seeks them.

use super::adjudication::{fade, is_decisive};
use super::{Node, Searcher};
use crate::search::score::MAX_EVAL;
use crate::xiangqi::{Bitboard, Move, Position};

/// The [force](Position::force) of both sides at the start.
const FULL_FORCE: i32 = 16;

impl Searcher {
    #[inline(always)]
    fn root_bonus(&self, position: &Position) -> i32 {
        self.contempt * position.force(Bitboard::FULL) as i32 / FULL_FORCE
    }

    /// What contempt adds to the static score of `node`.
    #[inline(always)]
    pub(super) fn contempt_at(&self, node: &Node) -> i32 {
        if self.contempt == 0 {
            return 0;
        }
        let bonus = self.root_bonus(&node.position);
        if node.ply.is_multiple_of(2) { bonus } else { -bonus }
    }

    /// Keeps each side's partial scores apart in the table. Only the low bits of a key change, so
    /// its entry is in the bucket that was fetched ahead. The size of the bonus is left out: it
    /// changes a little with every move, and each change would empty the table.
    pub(super) fn contempt_salt(&self) -> u64 {
        if self.contempt == 0 { 0 } else { 1 + self.root.position.side_to_move() as u64 }
    }

    /// The `score` of a `line` from the root, less the bonus that its last position got.
    pub(super) fn without_contempt(&self, line: &[Move], score: i32) -> i32 {
        if self.contempt == 0 || score == 0 || is_decisive(score) {
            return score;
        }
        let (mut end, mut step) = (self.root.position, self.last_step());
        for &mv in line {
            end = end.child(mv);
            step = step.next(mv, &end, end.is_check());
        }
        let plies_left = self.plies_to_limit_after(step).max(0);
        (score - fade(self.root_bonus(&end), plies_left)).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Worker;
    use crate::xiangqi::Xiangqi;

    #[test]
    fn the_bonus_fades_with_the_plies_that_count_towards_the_limit() {
        let late = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 99 60";
        let mut searcher = Searcher::new();
        searcher.set_root(&Xiangqi::from(late.parse::<Position>().unwrap()));
        searcher.contempt = 208;
        let line = ["h2e2".parse().unwrap()];
        assert_eq!(searcher.without_contempt(&line, 500), 500 - 108);
        // As if ten of those plies had been excess checks and their answers.
        searcher.steps[0].counted_plies -= 10;
        assert_eq!(searcher.without_contempt(&line, 500), 500 - 118);
    }
}
