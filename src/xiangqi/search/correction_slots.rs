//! Where a position's corrections of the static score are kept.

use crate::hash::split_mix;
use crate::xiangqi::eval::placing::{PLACINGS, Placing};
use crate::xiangqi::{Color, Position, Role, Square};

const CORRECTION_BITS: u32 = 12;
const CORRECTIONS: usize = 5;

/// What a placing changes in the slot for Red's officers, for Black's, and for the slow pieces.
static PLACING_KEYS: [[u16; 4]; PLACINGS] = {
    let (mut keys, mut index) = ([[0; 4]; PLACINGS], 0);
    while index < 14 * 90 {
        let (color, role) = (index / (7 * 90), Role::ALL[index / 90 % 7]);
        let placing = Placing::new(Color::ALL[color], role, Square::ALL[index % 90]).index();
        let is_officer = matches!(role, Role::Horse | Role::Cannon | Role::Chariot);
        if placing != Placing::NONE.index() {
            keys[placing][if is_officer { color } else { 2 }] =
                (split_mix(index as u64) >> (64 - CORRECTION_BITS)) as u16;
        }
        index += 1;
    }
    keys
};

/// For the mover, a slot for each side's officers, one for the slow pieces, and one for the last
/// move with each of the two before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CorrectionSlots(pub [u16; CORRECTIONS]);

impl CorrectionSlots {
    /// Set in each slot of Black's.
    const BLACK: u16 = 8 << CORRECTION_BITS;

    pub fn of(position: &Position, recent: [Placing; 3]) -> CorrectionSlots {
        let mover = Self::BLACK * position.side_to_move() as u16;
        let mut slots =
            CorrectionSlots([0, 1, 2, 3, 4].map(|kind| mover | (kind << CORRECTION_BITS)));
        for square in position.occupied() {
            slots.toggle(Placing::of_piece(position.piece_at(square), square));
        }
        slots.follow(recent);
        slots
    }

    /// Those of a child, from the placings that its move has emptied.
    #[inline(always)]
    pub fn advance(&mut self, gone: [Placing; 2], recent: [Placing; 3]) {
        for slot in &mut self.0[..3] {
            *slot ^= Self::BLACK;
        }
        for placing in [gone[0], gone[1], recent[0]] {
            self.toggle(placing);
        }
        self.follow(recent);
    }

    #[inline(always)]
    fn toggle(&mut self, placing: Placing) {
        for (slot, key) in self.0[..3].iter_mut().zip(PLACING_KEYS[placing.index()]) {
            *slot ^= key;
        }
    }

    #[inline(always)]
    fn follow(&mut self, [last, second, third]: [Placing; 3]) {
        for (kind, earlier) in [(3, second), (4, third)] {
            let hash = ((last.index() * PLACINGS.next_multiple_of(32) + earlier.index()) as u32)
                .wrapping_mul(0x9e37_79b9);
            let row = (self.0[0] & Self::BLACK) | ((kind as u16) << CORRECTION_BITS);
            self.0[kind] = row | (hash >> (32 - CORRECTION_BITS)) as u16;
        }
    }
}
