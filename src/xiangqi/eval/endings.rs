//! Endings whose result is known, and which short self-play searches would teach a network badly.

use crate::xiangqi::{Bitboard, Color, Position, Role};

/// A pawn on the last rank is all but spent.
#[inline(always)]
pub(crate) fn live_pawns(position: &Position) -> Bitboard {
    position.by_role(Role::Pawn) - Bitboard::grid(u16::MAX, 1 | 1 << 9)
}

/// The side that has a chariot, a horse or a live pawn against a bare king, and so wins.
#[inline(always)]
pub(crate) fn winner_against_bare_king(position: &Position) -> Option<Color> {
    let bare = Color::ALL.into_iter().find(|&color| position.by_color(color).len() == 1)?;
    let enough =
        position.by_role(Role::Chariot) | position.by_role(Role::Horse) | live_pawns(position);
    (!enough.is_empty()).then_some(!bare)
}

/// Shrinks the mover's `score` where the leader has too little to win.
#[inline(always)]
pub(crate) fn adjust(position: &Position, score: i32) -> i32 {
    let leader = if score > 0 { position.side_to_move() } else { !position.side_to_move() };
    let attackers =
        (position.officers() | position.by_role(Role::Pawn)) & position.by_color(leader);
    if attackers.len() > 1 {
        return score;
    }
    let Some(attacker) = attackers.first().and_then(|square| position.piece_at(square)) else {
        return 0;
    };
    let advisors = position.pieces(!leader, Role::Advisor).len();
    let elephants = position.pieces(!leader, Role::Elephant).len();
    let is_held = match attacker.role() {
        Role::Chariot => advisors + elephants == 4,
        Role::Horse => advisors + elephants >= 2,
        // A cannon needs an advisor for a screen.
        Role::Cannon => position.pieces(leader, Role::Advisor).is_empty() || elephants == 2,
        _ => advisors + elephants > 0 || !attackers.intersects(live_pawns(position)),
    };
    // Something is left, since a defence that is out of place can still lose a piece.
    if is_held { score / 8 } else { score }
}
