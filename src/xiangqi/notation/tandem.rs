//! Files as a player numbers them, and a piece's place among like pieces on its file.

use crate::xiangqi::{Bitboard, Color, Square};

/// 1 to 9, from `color`'s right hand.
#[inline]
pub(super) fn file_number(color: Color, square: Square) -> u8 {
    if color == Color::Red { 9 - square.file() } else { square.file() + 1 }
}

/// 0 to 9, from `color`'s back rank.
#[inline]
pub(super) fn progress(color: Color, square: Square) -> u8 {
    if color == Color::Red { square.rank() } else { 9 - square.rank() }
}

/// One side's pieces of one role.
#[derive(Clone, Copy)]
pub(super) struct LikePieces {
    pub color: Color,
    pub squares: Bitboard,
}

impl LikePieces {
    /// How many stand on the file of `square`.
    pub fn on_file_of(self, square: Square) -> u8 {
        self.count(|other| other.file() == square.file())
    }

    /// 1 for the front piece of its file.
    pub fn place_on_file(self, square: Square) -> u8 {
        let reached = progress(self.color, square);
        self.count(|other| other.file() == square.file() && progress(self.color, other) >= reached)
    }

    /// How many share their file with another.
    pub fn in_tandem(self) -> u8 {
        self.count(|square| self.on_file_of(square) > 1)
    }

    /// The count among those that share a file: the right-hand file first, each from the front.
    pub fn place_in_tandem(self, square: Square) -> u8 {
        let file = file_number(self.color, square);
        let is_earlier =
            |other| file_number(self.color, other) < file && self.on_file_of(other) > 1;
        self.count(is_earlier) + self.place_on_file(square)
    }

    fn count(self, is_counted: impl Fn(Square) -> bool) -> u8 {
        self.squares.into_iter().filter(|&square| is_counted(square)).count() as u8
    }
}
