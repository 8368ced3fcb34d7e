//! The terms about the attack on the enemy king.

use super::Tally;
use super::activity::Attacks;
use super::material::guards;
use super::terms::*;
use crate::xiangqi::board::attacks::{self, KingView};
use crate::xiangqi::{Bitboard, Color, Position, Role};

const CENTRE_FILES: Bitboard = Bitboard::grid(0b0_0111_1100, u16::MAX);

#[inline(always)]
pub(super) fn king_attack(
    position: &Position,
    us: Color,
    (ours, theirs): (&Attacks, &Attacks),
    tally: &mut impl Tally,
) {
    invasion(position, us, tally);
    king_lines(position, us, tally);

    let king = position.king(!us);
    let safe = !(position.by_color(us) | theirs.all);
    let checks = [
        attacks::horse_origins(king, position.occupied()) & ours.horses,
        position.lines().chariot::<Bitboard>(king) & ours.chariots,
    ];
    for (kind, checks) in checks.into_iter().enumerate() {
        tally.add(us, SAFE_CHECKS.at(0, kind), checks.intersects(safe).into());
    }
    for (kind, attacked) in [ours.horses, ours.cannons, ours.chariots].into_iter().enumerate() {
        tally.add(us, PALACE_ATTACKS.at(0, kind), (attacked & Bitboard::palace(!us)).len());
    }
    let escapes = attacks::king(!us, king) - position.by_color(!us) - ours.all;
    tally.add(!us, KING_ESCAPES.at(0, escapes.len() as usize), 1);
}

/// Invaders are more dangerous as the guards fall.
#[inline(always)]
fn invasion(position: &Position, us: Color, tally: &mut impl Tally) {
    let (advisors, elephants) =
        (guards(position, !us, Role::Advisor), guards(position, !us, Role::Elephant));
    let abroad = position.by_color(us) & Bitboard::half(!us);
    let strong = abroad & (position.by_role(Role::Chariot) | position.by_role(Role::Horse));
    let invaders = abroad & (position.officers() | CENTRE_FILES);
    let weight = invaders.len() + strong.len();
    tally.add(us, INVASION.at(0, weight.min(11) as usize), 1);
    tally.add(us, INVASION_AGAINST_GUARDS.at(advisors, elephants), weight);
}

/// Chariots and cannons in line with the enemy king, and the pieces that they tie down.
#[inline(always)]
fn king_lines(position: &Position, us: Color, tally: &mut impl Tally) {
    let king = position.king(!us);
    let view = KingView::from(king);
    let cannons = position.by_role(Role::Cannon);
    for sniper in (cannons | position.by_role(Role::Chariot)) & position.by_color(us) & view.cross {
        let is_cannon = usize::from(cannons.contains(sniper));
        let on_file = usize::from(sniper.bit().abs_diff(king.bit()) >= 9);
        let blockers = view.path(sniper) & position.occupied();
        let between = blockers.len() as usize;
        tally.add(us, KING_LINES.at(2 * is_cannon + on_file, between.min(4)), 1);
        if between == is_cannon + 1 {
            for piece in blockers.into_iter().filter_map(|square| position.piece_at(square)) {
                tally.add(us, TIED.at(usize::from(piece.color() == us), piece.role() as usize), 1);
            }
        } else if between < is_cannon * on_file {
            let others = (position.officers() & position.by_color(us)).len() - 1;
            tally.add(us, HOLLOW_CANNON.at(0, others.min(5) as usize), 1);
        }
    }
}
