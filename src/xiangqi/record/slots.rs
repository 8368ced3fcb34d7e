//! The list of 32 points by which XQF and DhtmlXQ give a position.

use super::Cause;
use crate::xiangqi::{Color, Move, Piece, Position, SetupError, Square};

pub(super) type Slots = [Option<Square>; 32];

fn pieces() -> impl Iterator<Item = Piece> {
    "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars().filter_map(Piece::from_char)
}

/// Neither format states the turn reliably, so the piece that makes the `first` move has it.
/// Without moves, a side in check has it.
pub(super) fn position(
    slots: &Slots,
    first: Option<Move>,
    otherwise: Color,
) -> Result<Position, Cause> {
    let mut builder = Position::builder().side_to_move(otherwise);
    for (slot, piece) in pieces().enumerate() {
        let Some(square) = slots[slot] else { continue };
        if slots[..slot].contains(&Some(square)) {
            return Err(Cause::Malformed(format!("the start position has two pieces on {square}")));
        }
        builder = builder.put(square, piece);
        if first.is_some_and(|mv| mv.from() == square) {
            builder = builder.side_to_move(piece.color());
        }
    }
    match builder.build() {
        Err(SetupError::WaitingSideInCheck(checked)) if first.is_none() => {
            builder.side_to_move(checked).build()
        }
        built => built,
    }
    .map_err(|error| Cause::Start(error.into()))
}

/// Like pieces go from their owner's right, as in the usual start list of both formats.
pub(super) fn of(position: &Position) -> Slots {
    let mut unlisted: Vec<Square> = position.occupied().into_iter().collect();
    let mut slots = [None; 32];
    for (slot, piece) in slots.iter_mut().zip(pieces()) {
        let from_right =
            |s: &Square| if piece.color() == Color::Red { 8 - s.file() } else { s.file() };
        let like = unlisted.iter().copied().filter(|&s| position.piece_at(s) == Some(piece));
        *slot = like.min_by_key(from_right);
        unlisted.retain(|&square| Some(square) != *slot);
    }
    slots
}
