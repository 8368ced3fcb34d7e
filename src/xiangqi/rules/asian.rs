//! Chases by the Asian (WXF) rules. `docs/rules.md` states the procedure.

use super::cycle::{Graded, followed};
use crate::xiangqi::board::attacks::{self, KingView};
use crate::xiangqi::{Bitboard, Color, Move, Offence, Position, Role, Square};

/// The offence, if each of `chaser`'s moves chases one and the same piece.
pub(super) fn chase(start: &Position, moves: impl Iterator<Item = Move>, chaser: Color) -> Graded {
    let mut position = *start;
    // The pieces chased by every move so far, followed as they flee.
    let mut victims = start.by_color(!chaser) - start.by_role(Role::King);
    let mut pinned_chariots = start.pieces(!chaser, Role::Chariot);
    for mv in moves {
        let after = position.child(mv);
        if position.side_to_move() == chaser {
            victims = chased_among(victims, &position, &after, mv);
            if victims.is_empty() {
                return None;
            }
            pinned_chariots &= victims & pinned_by_horses(&after);
        } else {
            (victims, pinned_chariots) = (followed(victims, mv), followed(pinned_chariots, mv));
        }
        position = after;
    }
    Some((if pinned_chariots.is_empty() { 1 } else { 2 }, Offence::Chase(victims)))
}

impl Position {
    /// The pieces that `mv` chases by the Asian rules. None if it is illegal or gives check.
    pub fn chased_by(&self, mv: Move) -> Bitboard {
        let after = self.after(mv).ok().filter(|after| !after.is_check());
        after.map_or(Bitboard::EMPTY, |after| chased_among(prey(&after), self, &after, mv))
    }
}

/// Whether `mv` chases any piece.
pub(crate) fn is_chase(position: &Position, mv: Move) -> bool {
    let after = position.child(mv);
    prey(&after).into_iter().any(|victim| chases(position, &after, mv, victim))
}

fn prey(after: &Position) -> Bitboard {
    after.by_color(after.side_to_move()) - after.by_role(Role::King)
}

fn chased_among(pieces: Bitboard, before: &Position, after: &Position, mv: Move) -> Bitboard {
    pieces.into_iter().filter(|&victim| chases(before, after, mv, victim)).collect()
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
