//! Drawn material: how much of a lead is left against a given defence.

use crate::xiangqi::{Bitboard, Color, Position, Role};

/// The scale that leaves a lead as it is.
pub const FULL_SCALE: i32 = 128;
/// The kinds of attacking force that may be too small to win. The first cannot give mate.
pub const FORCES: usize = 14;
/// The kinds of defence: four strengths of the guard for each of four sets of officers.
pub const DEFENCES: usize = 16;

/// A pawn on the last rank is all but spent.
#[inline(always)]
fn live_pawns(position: &Position) -> Bitboard {
    position.by_role(Role::Pawn) - Bitboard::grid(u16::MAX, 1 | 1 << 9)
}

/// The index of the scale for a lead of `leader`'s, or `None` if its force is ample.
#[inline(always)]
pub(super) fn scale_index(position: &Position, leader: Color) -> Option<usize> {
    let officers = (position.officers() & position.by_color(leader)).len();
    if officers > 3 {
        return None;
    }
    let count = |color: Color, role: Role| position.pieces(color, role).len();
    let pawns = (live_pawns(position) & position.by_color(leader)).len();
    let force = match (count(leader, Role::Chariot), officers, pawns) {
        (_, 0, _) => pawns.min(2),
        (0, 1, _) if count(leader, Role::Horse) == 1 => 3 + pawns.min(1),
        // A cannon alone needs an advisor for a screen.
        (0, 1, 0) if count(leader, Role::Advisor) == 0 => 0,
        (0, 1, _) => 5 + pawns.min(1),
        (0, 2, _) => 7 + pawns.min(1),
        (1, 1, _) => 9 + pawns.min(1),
        (1, 2, _) => 11 + pawns.min(1),
        (_, _, 0) => 13,
        _ => return None,
    };
    let guards = count(!leader, Role::Advisor) + count(!leader, Role::Elephant);
    let defenders = match count(!leader, Role::Chariot) {
        0 => (count(!leader, Role::Horse) + count(!leader, Role::Cannon)).min(2),
        _ => 3,
    };
    Some(force as usize * DEFENCES + (4 * defenders + guards.saturating_sub(1)) as usize)
}
