//! Playing one given move: whether it is legal, why not, and taking it back.

use super::king_safety::KingSafety;
use crate::cpu;
use crate::xiangqi::board::position::Past;
use crate::xiangqi::{Bitboard, Color, Move, Outcome, Piece, Position, Role, Square};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// This from-square is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece is not that of this side, whose turn it is.
    #[error("it is {0}'s turn")]
    WrongTurn(Color),
    /// This to-square holds a piece of the mover.
    #[error("{0} holds a piece of the same side")]
    OwnPiece(Square),
    /// This piece does not move that way, or is blocked.
    #[error("the {0} cannot reach {1}")]
    OutOfReach(Role, Square),
    /// The mover's king would be attacked afterwards.
    #[error("the king would be in check")]
    KingInCheck,
    /// The kings would face each other afterwards.
    #[error("the kings would face each other")]
    FacingKings,
    /// The game has ended so. Only the methods of a game that say so refuse for this.
    #[error("the game is over: {0}")]
    GameOver(Outcome),
}

/// A move that was played, with what [`Position::undo`] needs to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo {
    key_after: u64,
    mv: Move,
    before: Past,
    after: Past,
}

impl Undo {
    /// The move.
    pub fn played(&self) -> Move {
        self.mv
    }

    /// The piece that it captured.
    pub fn captured(&self) -> Option<Piece> {
        self.after.victim
    }
}

/// The [`Undo`] belongs to another position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that move did not lead to this position")]
#[non_exhaustive]
pub struct UndoError;

impl Position {
    /// Whether `mv` is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        cpu::tuned(
            #[inline(always)]
            || self.allows(&KingSafety::of(self, self.side_to_move()), mv),
        )
    }

    /// Plays `mv`. An illegal move leaves the position as it was.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<Undo, IllegalMove> {
        if !self.is_legal(mv) {
            return Err(self.explain(mv));
        }
        Ok(self.play_legal(mv))
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn play_legal(&mut self, mv: Move) -> Undo {
        let before = self.past();
        self.pass();
        self.finish_move(mv);
        Undo { key_after: self.key(), mv, before, after: self.past() }
    }

    /// The position after `mv`.
    #[inline]
    pub fn after(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.child(mv)) } else { Err(self.explain(mv)) }
    }

    /// Takes back the move that led here. An `undo` from elsewhere, even from a transposition,
    /// leaves the position as it was. One that was parsed or built takes any move that leads to it.
    #[inline]
    pub fn undo(&mut self, undo: Undo) -> Result<(), UndoError> {
        let past = self.past();
        if undo.key_after != self.key() || (past.mv.is_some() && past != undo.after) {
            return Err(UndoError);
        }
        self.unmake(undo.mv, undo.captured());
        self.set_past(undo.before);
        Ok(())
    }

    /// Where the piece on `from` can legally go. Empty unless it belongs to the side to move.
    pub fn legal_targets(&self, from: Square) -> Bitboard {
        self.targets_among(&KingSafety::of(self, self.side_to_move()), from, Bitboard::FULL)
    }

    #[inline(always)]
    pub(crate) fn allows(&self, safety: &KingSafety, mv: Move) -> bool {
        !self.targets_among(safety, mv.from(), mv.to().into()).is_empty()
    }

    #[inline(always)]
    fn targets_among(&self, safety: &KingSafety, from: Square, wanted: Bitboard) -> Bitboard {
        let us = self.side_to_move();
        match self.piece_at(from) {
            Some(piece) if piece == Piece::new(us, Role::King) => {
                self.king_targets(us, safety, wanted)
            }
            Some(piece) if piece.color() == us => {
                self.reach(piece, from) & wanted & safety.allowed_for(self, us, from)
            }
            _ => Bitboard::EMPTY,
        }
    }

    #[cold]
    fn explain(&self, mv: Move) -> IllegalMove {
        let us = self.side_to_move();
        match self.piece_at(mv.from()) {
            None => IllegalMove::NoPiece(mv.from()),
            Some(piece) if piece.color() != us => IllegalMove::WrongTurn(us),
            Some(_) if self.by_color(us).contains(mv.to()) => IllegalMove::OwnPiece(mv.to()),
            Some(piece) if !self.reach(piece, mv.from()).contains(mv.to()) => {
                IllegalMove::OutOfReach(piece.role(), mv.to())
            }
            Some(_) if self.child(mv).kings_face() => IllegalMove::FacingKings,
            Some(_) => IllegalMove::KingInCheck,
        }
    }
}
