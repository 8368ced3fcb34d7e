//! What an engine asks about a position before it chooses a move.

use crate::xiangqi::{Move, Position};

impl Position {
    /// Whether `mv` lands on a piece of the opponent.
    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.piece_at(mv.to()).is_some_and(|piece| piece.color() != self.side_to_move())
    }

    /// Whether the side to move is in check and has no legal move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_move_count() == 0
    }

    /// Whether the side to move has no legal move, though not in check. That loses too.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_move_count() == 0
    }

    /// The position after a null move, which only gives up the turn. `None` in check.
    #[inline]
    pub fn after_null_move(&self) -> Option<Position> {
        (!self.is_check()).then(|| {
            let mut passed = self.passed();
            passed.count_ply(None, None);
            passed
        })
    }
}
