//! Start positions as lists of pieces, above all the 32 points of XQF, DhtmlXQ and CBL.

use super::Cause;
use crate::xiangqi::{Color, Move, Piece, Position, PositionBuilder, SetupError, Square};

pub(super) type Slots = [Option<Square>; 32];

fn pieces() -> impl Iterator<Item = Piece> {
    "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars().filter_map(Piece::from_char)
}

/// The pieces on their points, with Red to move.
pub(super) fn board(slots: &Slots) -> Result<PositionBuilder, Cause> {
    let mut builder = Position::builder();
    for (slot, piece) in pieces().enumerate() {
        let Some(square) = slots[slot] else { continue };
        if slots[..slot].contains(&Some(square)) {
            return Err(Cause::Malformed(format!("the start position has two pieces on {square}")));
        }
        builder = builder.put(square, piece);
    }
    Ok(builder)
}

/// The colour of the piece that makes `mv`.
pub(super) fn mover(slots: &Slots, mv: Option<Move>) -> Option<Color> {
    let from = mv?.from();
    pieces().zip(slots).find(|(_, slot)| **slot == Some(from)).map(|(piece, _)| piece.color())
}

/// No format states the turn reliably, so the first `mover` has it. Without moves, a side in check
/// has it.
pub(super) fn position(
    board: PositionBuilder,
    mover: Option<Color>,
    stated: Color,
) -> Result<Position, Cause> {
    let builder = board.side_to_move(mover.unwrap_or(stated));
    match builder.build() {
        Err(SetupError::WaitingSideInCheck(checked)) if mover.is_none() => {
            builder.side_to_move(checked).build()
        }
        built => built,
    }
    .map_err(|error| Cause::Start(error.into()))
}

/// Like pieces go from their owner's right, as in the usual start list of XQF and DhtmlXQ.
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
