//! Material and piece placement: the part of the evaluation that each move updates.

use super::material::tally_material;
use super::tapered::{Tapered, t};
use super::terms::{MATERIAL, PLACEMENT};
use super::weights::WEIGHTS;
use crate::xiangqi::{Color, Move, Piece, Position, Role, Square};

/// The two weights that a piece on a square adds for its owner.
pub(super) const fn weights_of(color: Color, role: Role, square: Square) -> [usize; 2] {
    let own_view = if matches!(color, Color::Red) { square } else { square.flipped() };
    let from_edge = if square.file() < 5 { square.file() } else { 8 - square.file() };
    let row = 10 * role as usize + own_view.rank() as usize;
    [MATERIAL.at(0, role as usize), PLACEMENT.at(row, from_edge as usize)]
}

/// From Red's side, by `Piece::index`.
static VALUES: [[Tapered; 90]; 16] = {
    let mut values = [[t(0, 0); 90]; 16];
    let mut index = 0;
    while index < 14 * 90 {
        let (color, role, square) = (index / (7 * 90), index / 90 % 7, index % 90);
        let [material, place] = weights_of(Color::ALL[color], Role::ALL[role], Square::ALL[square]);
        values[8 * color + role][square] =
            WEIGHTS[material].signed_sum(WEIGHTS[place], 1 - 2 * color as i32);
        index += 1;
    }
    values
};

/// Red's material and placement less Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pieces: Tapered,
    material: Tapered,
}

impl Placement {
    pub fn of(position: &Position) -> Placement {
        let values = position.occupied().into_iter().map(|at| value(position.piece_at(at), at));
        let pieces = values.fold(Tapered::default(), |sum, value| sum + value);
        Placement { pieces, material: material(position) }
    }

    /// Follows `mv`, which captured `victim` and led to `position`.
    #[inline(always)]
    pub fn update(&mut self, position: &Position, mv: Move, victim: Option<Piece>) {
        let piece = position.piece_at(mv.to());
        self.pieces += value(piece, mv.to()) - value(piece, mv.from());
        if victim.is_some() {
            self.pieces = self.pieces - value(victim, mv.to());
            self.material = material(position);
        }
    }

    #[inline(always)]
    pub(super) fn sum(self) -> Tapered {
        self.pieces + self.material
    }
}

#[inline(always)]
fn material(position: &Position) -> Tapered {
    let mut sum = Tapered::default();
    tally_material(position, &mut sum);
    sum
}

#[inline(always)]
fn value(piece: Option<Piece>, square: Square) -> Tapered {
    piece.map_or(Tapered::default(), |piece| VALUES[piece.index()][square.index()])
}
