//! The board as seen from each square on which a king can stand.

use super::leapers::{horse_origins_unblocked, pawn_origins};
use crate::xiangqi::{Bitboard, Color, Square};

/// From where a king on one palace square can be attacked, and what can stand in the way.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct KingView {
    /// For chariots, cannons and the other king.
    pub cross: Bitboard,
    pub horses: Bitboard,
    pub pawns: Bitboard,
    /// All those squares and the horses' legs: a move that touches none gives no check.
    pub matters: Bitboard,
    paths: [Bitboard; 90],
}

impl KingView {
    /// The view from `square`, which is in a palace.
    #[inline(always)]
    pub fn from(square: Square) -> &'static KingView {
        static VIEW_OF: [&KingView; 90] = {
            let mut table = [&VIEWS[0]; 90];
            let mut slot = 0;
            while slot < 18 {
                table[palace_square(slot).index()] = &VIEWS[slot];
                slot += 1;
            }
            table
        };
        VIEW_OF[square.index()]
    }

    /// The squares between the king and `attacker` on a line, or the leg of a horse there.
    #[inline(always)]
    pub fn path(&self, attacker: Square) -> Bitboard {
        self.paths[attacker.index()]
    }
}

const fn palace_square(slot: usize) -> Square {
    let rank = slot / 3 + if slot < 9 { 0 } else { 4 };
    Square::ALL[rank * 9 + 3 + slot % 3]
}

/// The points strictly between two places on a line.
const fn between(a: u8, b: u8) -> u16 {
    (((1u16 << a) - 1) ^ ((1 << b) - 1)) & !(1 << a) & !(1 << b)
}

const fn view(king: Square, enemy: Color) -> KingView {
    let (file, rank) = (king.file(), king.rank());
    let mut view = KingView {
        cross: Bitboard::grid(1 << file, !(1 << rank))
            .union(Bitboard::grid(!(1 << file), 1 << rank)),
        horses: horse_origins_unblocked(king),
        pawns: pawn_origins(enemy, king),
        matters: Bitboard::EMPTY,
        paths: [Bitboard::EMPTY; 90],
    };
    view.matters = view.cross.union(view.horses);
    let mut index = 0;
    while index < 90 {
        let other = Square::ALL[index];
        if other.file() == file {
            view.paths[index] = Bitboard::grid(1 << file, between(rank, other.rank()));
        } else if other.rank() == rank {
            view.paths[index] = Bitboard::grid(between(file, other.file()), 1 << rank);
        } else if view.horses.contains(other) {
            let files = (other.file() as i8 - file as i8).signum();
            let ranks = (other.rank() as i8 - rank as i8).signum();
            view.paths[index] = Bitboard::of(king.offset(files, ranks).unwrap());
        }
        view.matters = view.matters.union(view.paths[index]);
        index += 1;
    }
    view
}

static VIEWS: [KingView; 18] = {
    let mut views = [view(Square::D0, Color::Black); 18];
    let mut slot = 0;
    while slot < 18 {
        views[slot] = view(palace_square(slot), if slot < 9 { Color::Black } else { Color::Red });
        slot += 1;
    }
    views
};
