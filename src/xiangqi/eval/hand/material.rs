//! The terms that only a capture changes.

use super::Tally;
use super::terms::{AGAINST_GUARDS, HEAD_COUNT};
use crate::xiangqi::{Bitboard, Color, Position, Role};

/// The number of `color`'s advisors or elephants.
#[inline(always)]
pub(super) fn guards(position: &Position, color: Color, role: Role) -> usize {
    (position.by_role(role) & Bitboard::half(color)).len().min(2) as usize
}

/// Attackers are worth more as the guards fall, and some are worth more in pairs.
#[inline(always)]
pub(super) fn tally_material(position: &Position, tally: &mut impl Tally) {
    for us in Color::ALL {
        let columns = [
            guards(position, !us, Role::Advisor),
            3 + guards(position, !us, Role::Elephant),
            6 + guards(position, us, Role::Advisor),
        ];
        for (row, role) in
            [Role::Pawn, Role::Horse, Role::Cannon, Role::Chariot].into_iter().enumerate()
        {
            let count = position.pieces(us, role).len();
            tally.add(us, HEAD_COUNT.at(row, count.min(5) as usize), 1);
            for column in columns {
                tally.add(us, AGAINST_GUARDS.at(row, column), count);
            }
        }
    }
}
