//! An approximation of the mainland (CXA) rules on repetition. `docs/rules.md` states it.

mod balance;
mod threats;

use self::threats::Threats;
use super::cycle::{Care, Graded, followed};
use crate::xiangqi::{Bitboard, Color, Move, Offence, Position, PositionBuilder, Role};

/// What a move does, at the worst.
enum Label {
    Idle,
    CheckOrMateThreat,
    Chase { victims: Bitboard, is_joint: bool },
}

impl Label {
    fn chase(victims: Bitboard, is_joint: bool) -> Label {
        if victims.is_empty() { Label::Idle } else { Label::Chase { victims, is_joint } }
    }
}

/// The offence, if each of `attacker`'s moves checks, threatens mate or chases.
pub(super) fn attack(
    start: &Position,
    moves: impl Iterator<Item = Move>,
    attacker: Color,
    care: Care,
) -> Graded {
    let mut position = *start;
    let (mut chased, mut only_chases, mut has_help) = (Bitboard::EMPTY, true, false);
    for mv in moves {
        if position.side_to_move() == attacker {
            match label(&position, mv, care) {
                Label::Idle => return None,
                Label::CheckOrMateThreat => only_chases = false,
                Label::Chase { victims, is_joint } => {
                    chased |= victims;
                    has_help |= is_joint;
                }
            }
        } else {
            chased = followed(chased, mv);
        }
        position = position.child(mv);
    }
    let offence = if only_chases { Offence::Chase(chased) } else { Offence::Attack };
    Some((if has_help { 1 } else { 2 }, offence))
}

fn label(before: &Position, mv: Move, care: Care) -> Label {
    let after = before.child(mv);
    if after.is_check() {
        return Label::CheckOrMateThreat;
    }
    if before.is_check() && mv.from() == before.king(before.side_to_move()) {
        return Label::Idle;
    }
    if care == Care::Quick {
        return Label::chase(before.chased_by(mv), false);
    }
    let (old, new) = (Threats::of(without_checkers(before)), Threats::of(after.passed()));
    if new.mates().next().is_some() && (before.is_check() || old.mates().next().is_none()) {
        return Label::CheckOrMateThreat;
    }
    let (old, new) = (old.gains(), new.gains());
    let kept_up = new.joint.iter().filter(|(_, needed)| needed.contains(mv.to()));
    let kept_up: Bitboard = kept_up.map(|&(victim, _)| victim).collect();
    let victims = ((new.victims - old.victims) | (kept_up - old.single)) - spared(&after);
    Label::chase(victims, !victims.intersects(new.single - old.victims))
}

/// A check only suspends the threats that stand, so answering it does not make them new.
fn without_checkers(position: &Position) -> Position {
    let checkers = position.checkers().into_iter();
    let lifted = checkers.fold(PositionBuilder::from(*position), PositionBuilder::remove);
    lifted.build().unwrap_or(*position)
}

/// The guards that the last mover may hit, since it defends with its only attacking piece.
fn spared(position: &Position) -> Bitboard {
    let mover = !position.side_to_move();
    let attackers = position.officers() | position.by_role(Role::Pawn);
    let count = |color| (attackers & position.by_color(color)).len();
    if count(mover) == 1 && count(!mover) > 1 { !attackers } else { Bitboard::EMPTY }
}
