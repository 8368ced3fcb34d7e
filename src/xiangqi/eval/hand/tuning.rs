//! The evaluation as the tuner sees it.

pub use super::drawn::{DEFENCES, FORCES, FULL_SCALE};
pub use super::tapered::{FULL_PHASE, Tapered};
pub use super::terms::{MATERIAL, TERMS, Term, WEIGHT_COUNT};
pub use super::weights::{SCALES, WEIGHTS};
use super::{Tally, placement};
use crate::xiangqi::{Color, Position};

/// Everything about a position that its evaluation depends on.
pub struct Features {
    /// Weight indices with Red's count less Black's, where that is not zero.
    pub counts: Vec<(u16, i16)>,
    /// From 0 to [`FULL_PHASE`].
    pub phase: u8,
    /// The index into [`SCALES`] if Red leads, and if Black does.
    pub scales: [Option<u8>; 2],
}

impl Tally for [i16; WEIGHT_COUNT] {
    fn add(&mut self, color: Color, index: usize, count: u32) {
        self[index] += count as i16 * if color == Color::Red { 1 } else { -1 };
    }
}

impl Features {
    /// The features of `position`.
    pub fn of(position: &Position) -> Features {
        let mut counts = [0; WEIGHT_COUNT];
        super::tally_terms(position, &mut counts);
        super::material::tally_material(position, &mut counts);
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            for index in placement::weights_of(piece.color(), piece.role(), square) {
                counts.add(piece.color(), index, 1);
            }
        }
        Features {
            counts: (0..).zip(counts).filter(|&(_, count)| count != 0).collect(),
            phase: super::phase(position) as u8,
            scales: Color::ALL.map(|leader| super::scale_index(position, leader).map(|i| i as u8)),
        }
    }
}

/// Whether the side to move is out of check and has no capture that wins material.
pub fn is_quiet(position: &Position) -> bool {
    !position.is_check()
        && !position.legal_captures().iter().any(|&mv| position.exchange_reaches(mv, 1))
}
