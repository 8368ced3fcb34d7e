//! The hand evaluation: a sum of weighted counts, tapered by phase and scaled for drawn material.
//!
//! The same code scores a position and lists its counts for the tuner, through [`Tally`].

mod activity;
mod drawn;
mod king_attack;
mod material;
mod placement;
mod tapered;
mod terms;
#[cfg(feature = "internals")]
pub mod tuning;
mod weights;

use activity::{Attacks, threats};
use drawn::{FULL_SCALE, scale_index};
use king_attack::king_attack;
pub(crate) use placement::Placement;
use tapered::Tapered;
use weights::{SCALES, WEIGHTS};

use crate::cpu;
use crate::search::score::MAX_EVAL;
use crate::xiangqi::{Color, Position};

trait Tally {
    /// `color` has `count` of what the weight at `index` is for.
    fn add(&mut self, color: Color, index: usize, count: u32);
}

/// Sums the weights from Red's side.
impl Tally for Tapered {
    #[inline(always)]
    fn add(&mut self, color: Color, index: usize, count: u32) {
        let value = WEIGHTS[index] * count as i32;
        *self = if color == Color::Red { *self + value } else { *self - value };
    }
}

/// Tallies every term but material and placement.
#[inline(always)]
fn tally_terms(position: &Position, tally: &mut impl Tally) {
    tally.add(position.side_to_move(), terms::TEMPO.start, 1);
    let mut red = Attacks::of_cheap_pieces(position, Color::Red, tally);
    let mut black = Attacks::of_cheap_pieces(position, Color::Black, tally);
    red.add_officers(position, Color::Red, black.cheap, tally);
    black.add_officers(position, Color::Black, red.cheap, tally);
    threats(position, Color::Red, (&red, &black), tally);
    threats(position, Color::Black, (&black, &red), tally);
    king_attack(position, Color::Red, (&red, &black), tally);
    king_attack(position, Color::Black, (&black, &red), tally);
}

#[inline(always)]
fn phase(position: &Position) -> i32 {
    position.force(position.occupied()) as i32
}

/// The score for the side to move, given the position's own `placement`.
#[inline(always)]
pub(super) fn evaluate(position: &Position, placement: Placement) -> i32 {
    cpu::tuned(
        #[inline(always)]
        || {
            let mut sum = placement.sum();
            tally_terms(position, &mut sum);
            let mut score = sum.at_phase(phase(position));
            let leader = if score > 0 { Color::Red } else { Color::Black };
            if let Some(index) = scale_index(position, leader) {
                score = score * i32::from(SCALES[index]) / FULL_SCALE;
            }
            let score = if position.side_to_move() == Color::Red { score } else { -score };
            score.clamp(-MAX_EVAL, MAX_EVAL)
        },
    )
}
