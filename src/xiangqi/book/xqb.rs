//! The keys of `.xqb`, which are the board itself, turned to a standard image.

use super::mirrored;
use crate::xiangqi::{Color, Move, Position, Role, Square};

/// A position as the book files it.
pub struct Standard {
    pub key: Vec<u8>,
    is_flipped: bool,
    is_mirrored: bool,
}

impl Standard {
    pub fn of(position: &Position) -> Standard {
        let is_flipped = position.side_to_move() == Color::Black;
        let red_to_move = if is_flipped { position.flipped().mirrored() } else { *position };
        let code = |square: &Square| {
            red_to_move
                .piece_at(*square)
                .map_or(0, |piece| 8 * piece.color() as u8 + code(piece.role()))
        };
        let mut rows: Vec<Vec<u8>> =
            Square::ALL.chunks(9).rev().map(|rank| rank.iter().map(code).collect()).collect();
        let mut pairs = rows.iter().flat_map(|row| (0..4).map(|file| (row[file], row[8 - file])));
        let turns =
            pairs.find(|(left, right)| left != right).is_some_and(|(left, right)| right > left);
        if turns {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        let bits_of = |&code: &u8| {
            (0..if code == 0 { 1 } else { 5 }).rev().map(move |at| (16 | code) >> at & 1)
        };
        let bits: Vec<u8> = rows.iter().flatten().flat_map(bits_of).collect();
        let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum();
        // Half a turn is a flip and a mirroring.
        Standard {
            key: bits.chunks(8).map(byte).collect(),
            is_flipped,
            is_mirrored: turns != is_flipped,
        }
    }

    /// A stored move, which is a row from the top and a file for each square, in the position.
    pub fn read_move(&self, [from, to]: [u8; 2]) -> Option<Move> {
        let square = |code: u8| {
            let square = Square::new(code & 15, 9u8.checked_sub(code >> 4)?)?;
            Some(if self.is_flipped { square.flipped() } else { square })
        };
        Some(mirrored(Move::new(square(from)?, square(to)?), self.is_mirrored))
    }
}

fn code(role: Role) -> u8 {
    match role {
        Role::Chariot => 1,
        Role::Horse => 2,
        Role::Elephant => 3,
        Role::Advisor => 4,
        Role::King => 5,
        Role::Cannon => 6,
        Role::Pawn => 7,
    }
}
