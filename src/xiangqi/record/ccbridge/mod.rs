//! The formats of 象棋桥 (CCBridge): a game as CBR or CBF, and a library of games as CBL.

pub(super) mod cbf;
pub(super) mod cbl;
pub(super) mod cbr;
mod packed;
mod stream;

use crate::xiangqi::{Move, Square};

/// Rows count from Black's side.
fn point(column: u8, row: u8) -> Option<Square> {
    Square::new(column, 9u8.checked_sub(row)?)
}

/// A move whose points are 16 × column + row, as the older files have them.
fn old_move(from: u8, to: u8) -> Option<Move> {
    Some(Move::new(point(from / 16, from % 16)?, point(to / 16, to % 16)?))
}
