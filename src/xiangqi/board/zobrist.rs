//! Zobrist keys, fixed at compile time.

use crate::hash::split_mix;
use crate::xiangqi::{Piece, Square};

pub(crate) const BLACK_TO_MOVE: u64 = split_mix(16 * 90);

static PIECE_KEYS: [[u64; 90]; 16] = {
    let mut keys = [[0; 90]; 16];
    let mut index = 0;
    while index < 16 * 90 {
        keys[index / 90][index % 90] = split_mix(index as u64);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(crate) fn piece_key(piece: Piece, square: Square) -> u64 {
    PIECE_KEYS[piece.index()][square.index()]
}
