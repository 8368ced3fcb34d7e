//! The WXF verdict on a repetition. `docs/rules.md` states the procedure.

use std::cmp::Ordering;

use super::history::Step;
use crate::xiangqi::board::attacks::{self, KingView};
use crate::xiangqi::{Bitboard, Color, Move, Outcome, Position, Reason, Role, Square};

/// From the mildest to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    Chase,
    ChaseOfHorsePinnedChariot,
    Check,
}

/// Judges the moves of `window`, which lead from `position` back to `position`.
pub(crate) fn judge(position: &Position, window: &[Step]) -> Outcome {
    let last_mover = !position.side_to_move();
    let checks = |skip: usize| window.iter().rev().skip(skip).step_by(2).map(|step| step.in_check);
    let always_checks = [checks(0).all(|check| check), checks(1).all(|check| check)];
    let offence = |skip: usize, side: Color| {
        if always_checks[skip] {
            Offence::Check
        } else if always_checks[1 - skip] || checks(skip).any(|check| check) {
            // No chase could outweigh the other side's checks, so none is looked for.
            Offence::None
        } else {
            chase(position, window, side)
        }
    };
    let (last, other) = (offence(0, last_mover), offence(1, !last_mover));
    let worst = last.max(other);
    let reason =
        if worst == Offence::Check { Reason::PerpetualCheck } else { Reason::PerpetualChase };
    match last.cmp(&other) {
        Ordering::Greater => Outcome::win(!last_mover, reason),
        Ordering::Less => Outcome::win(last_mover, reason),
        Ordering::Equal => Outcome::draw(match worst {
            Offence::None => Reason::Repetition,
            Offence::Check => Reason::MutualPerpetualCheck,
            _ => Reason::MutualPerpetualChase,
        }),
    }
}

/// Whether each of `chaser`'s moves chases one and the same piece.
fn chase(start: &Position, window: &[Step], chaser: Color) -> Offence {
    let mut position = *start;
    // The pieces chased by every move so far, followed as they flee.
    let mut victims = start.by_color(!chaser) - start.by_role(Role::King);
    let mut pinned_chariots = start.pieces(!chaser, Role::Chariot);
    for mv in window.iter().filter_map(|step| step.mv) {
        let after = position.child(mv);
        if position.side_to_move() == chaser {
            let is_chased = |&victim: &Square| chases(&position, &after, mv, victim);
            victims = victims.into_iter().filter(is_chased).collect();
            if victims.is_empty() {
                return Offence::None;
            }
            pinned_chariots &= victims & pinned_by_horses(&after);
        } else {
            for set in [&mut victims, &mut pinned_chariots] {
                if set.contains(mv.from()) {
                    *set ^= Bitboard::from(mv.from()) | mv.to().into();
                }
            }
        }
        position = after;
    }
    if pinned_chariots.is_empty() { Offence::Chase } else { Offence::ChaseOfHorsePinnedChariot }
}

/// Whether `mv` chases any piece.
pub(crate) fn is_chase(position: &Position, mv: Move) -> bool {
    let after = position.child(mv);
    let victims = after.by_color(after.side_to_move()) - after.by_role(Role::King);
    victims.into_iter().any(|victim| chases(position, &after, mv, victim))
}

/// Whether `mv` gives some piece a threat on `victim` that this piece did not have before.
fn chases(before: &Position, after: &Position, mv: Move, victim: Square) -> bool {
    let attackers = after.attackers(before.side_to_move(), victim);
    attackers.into_iter().any(|attacker| {
        let origin = if attacker == mv.to() { mv.from() } else { attacker };
        is_threat(&after.passed(), Move::new(attacker, victim))
            && !is_threat(before, Move::new(origin, victim))
    })
}

/// Whether `capture`, by the side to move, counts as a threat.
fn is_threat(position: &Position, capture: Move) -> bool {
    let (from, to) = (capture.from(), capture.to());
    let (Some(attacker), Some(victim)) = (position.piece_at(from), position.piece_at(to)) else {
        return false;
    };
    let pawn_at_home = victim.role() == Role::Pawn && Bitboard::half(victim.color()).contains(to);
    let may_chase = matches!(attacker.role(), Role::King | Role::Pawn);
    if may_chase || pawn_at_home || !position.is_legal(capture) {
        return false;
    }
    if worth(victim.role()) > worth(attacker.role()) {
        return true;
    }
    if attacker.role() == victim.role() && position.passed().is_legal(Move::new(to, from)) {
        return false;
    }
    position.child(capture).legal_moves_to(to.into()).is_empty()
}

fn worth(role: Role) -> u8 {
    match role {
        Role::Chariot => 2,
        Role::Horse | Role::Cannon => 1,
        _ => 0,
    }
}

/// The legs of the horses that would otherwise check the side to move.
fn pinned_by_horses(position: &Position) -> Bitboard {
    let us = position.side_to_move();
    let king = position.king(us);
    let horses = attacks::horse_origins(king, Bitboard::EMPTY) & position.pieces(!us, Role::Horse);
    horses.into_iter().fold(Bitboard::EMPTY, |legs, horse| legs | KingView::from(king).path(horse))
}
