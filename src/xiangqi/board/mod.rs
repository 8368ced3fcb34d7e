//! Squares, pieces, moves and positions, and where each piece reaches.

pub(super) mod attacks;
pub(super) mod bitboard;
pub(super) mod builder;
mod encoding;
pub(super) mod fen;
pub(super) mod moves;
pub(super) mod piece;
pub(super) mod plane;
pub(super) mod position;
pub(super) mod square;
pub(super) mod zobrist;
