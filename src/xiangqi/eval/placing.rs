//! A dense number for each way that a piece can stand on a square.

use crate::xiangqi::board::builder::can_reach;
use crate::xiangqi::{Color, Move, Piece, Position, Role, Square};

/// The 692 placings, and one for no piece.
pub const PLACINGS: usize = 693;

/// Numbered from 1 by colour, then role, then square. Network files depend on that order.
#[derive(Clone, Copy)]
pub(crate) struct Placing(u16);

static PLACING_OF: [[u16; 90]; 16] = {
    let mut table = [[0; 90]; 16];
    let (mut index, mut next) = (0, 1);
    while index < 14 * 90 {
        let (color, role, square) = (index / (7 * 90), index / 90 % 7, index % 90);
        if can_reach(Color::ALL[color], Role::ALL[role], Square::ALL[square]) {
            table[8 * color + role][square] = next;
            next += 1;
        }
        index += 1;
    }
    assert!(next as usize == PLACINGS);
    table
};

impl Placing {
    pub const NONE: Placing = Placing(0);

    /// `NONE` if the piece cannot reach the square.
    #[inline(always)]
    pub const fn new(color: Color, role: Role, square: Square) -> Placing {
        Placing(PLACING_OF[8 * color as usize + role as usize][square.index()])
    }

    #[inline(always)]
    pub fn of_piece(piece: Option<Piece>, square: Square) -> Placing {
        Placing(PLACING_OF[piece.map_or(0, |piece| piece.index())][square.index()])
    }

    /// Where `mv` will put its piece.
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Placing {
        Placing::of_piece(position.piece_at(mv.from()), mv.to())
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
