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
    /// its entry is in the bucket that was fetched ahead.
    pub(super) fn contempt_salt(&self) -> u64 {
        if self.contempt == 0 { 0 } else { 1 + self.root.position.side_to_move() as u64 }
    }

    /// The `score` of a `line` from the root, less the bonus that its last position got.
    pub(super) fn without_contempt(&self, line: &[Move], score: i32) -> i32 {
        if self.contempt == 0 || score == 0 || is_decisive(score) {
            return score;
        }
        let end = line.iter().fold(self.root.position, |position, &mv| position.child(mv));
        let plies_left = (self.move_limit - i32::from(end.halfmove_clock())).max(0);
        (score - fade(self.root_bonus(&end), plies_left)).clamp(-MAX_EVAL, MAX_EVAL)
    }
}
