//! Static exchange evaluation: who gains if both sides keep capturing on one square.

use crate::xiangqi::{Bitboard, Move, Position, Role};

/// A round value for ordering and pruning captures, in the evaluation's units.
#[inline(always)]
pub(crate) fn exchange_value(role: Role) -> i32 {
    [100, 170, 170, 450, 450, 1000, 0][role as usize]
}

impl Role {
    /// Its worth in [`Position::exchange`]: 100 for a pawn, 170 for an advisor or elephant, 450 for a
    /// horse or cannon, 1,000 for a chariot, and 0 for the king.
    pub fn exchange_value(self) -> i32 {
        exchange_value(self)
    }
}

impl Position {
    /// What the legal move `mv` gains when each side recaptures with its cheapest piece for as long
    /// as that pays (static exchange evaluation). Pins are ignored.
    pub fn exchange(&self, mv: Move) -> i32 {
        let (mut reached, mut missed) = (-exchange_value(Role::Chariot), self.gain(mv) + 1);
        while missed - reached > 1 {
            let middle = i32::midpoint(reached, missed);
            *(if self.exchange_reaches(mv, middle) { &mut reached } else { &mut missed }) = middle;
        }
        reached
    }

    /// The exchange value of what `mv` captures.
    #[inline(always)]
    pub(crate) fn gain(&self, mv: Move) -> i32 {
        self.piece_at(mv.to()).map_or(0, |victim| exchange_value(victim.role()))
    }

    /// Whether the [`exchange`](Position::exchange) is at least `threshold`, which is quicker to tell.
    #[inline(always)]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        let at_risk = self.piece_at(mv.from()).map_or(0, |piece| exchange_value(piece.role()));
        let surplus = self.gain(mv).saturating_sub(threshold);
        surplus >= 0
            && (surplus >= at_risk
                || crate::cpu::tuned(
                    #[inline(always)]
                    || self.survives_recaptures(mv, at_risk - surplus),
                ))
    }

    /// `stake` is by how much the side about to recapture turns the verdict if it is not answered.
    #[inline(always)]
    fn survives_recaptures(&self, mv: Move, mut stake: i32) -> bool {
        let target = mv.to();
        let mover = self.side_to_move();
        let (mut lines, mut occupied) = (*self.lines(), self.occupied());
        let (mut side, mut vacated) = (mover, mv.from());
        loop {
            // A piece that leaves opens lines and legs, but it also takes away a cannon's screen.
            lines.toggle(vacated);
            occupied ^= vacated.into();
            side = !side;
            let attackers = self.attackers_through(side, target, &lines, occupied) & occupied;
            if attackers.is_empty() {
                return side != mover;
            }
            let is_attacking = |&role: &Role| attackers.intersects(self.by_role(role));
            let role = Role::ALL.into_iter().find(is_attacking).unwrap_or(Role::King);
            let from = (attackers & self.by_role(role)).first().unwrap_or(target);
            if role == Role::King {
                lines.toggle(from);
                occupied ^= from.into();
                let faces = lines.chariot::<Bitboard>(target) & Bitboard::from(self.king(!side));
                let hits = self.attackers_through(!side, target, &lines, occupied) & occupied;
                return (faces | hits).is_empty() == (side == mover);
            }
            stake = exchange_value(role) - stake;
            // The mover needs only to reach the threshold; the opponent must get under it.
            if stake < i32::from(side == mover) {
                return side == mover;
            }
            vacated = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_exchange(fen: &str, mv: &str, value: i32) {
        let (position, mv) = (fen.parse::<Position>().unwrap(), mv.parse().unwrap());
        assert!(position.exchange_reaches(mv, value), "{fen} is worth less than {value}");
        assert!(!position.exchange_reaches(mv, value + 1), "{fen} is worth more than {value}");
        assert_eq!(position.exchange(mv), value, "{fen}");
    }

    #[test]
    fn a_capturing_piece_stops_being_a_screen() {
        assert_exchange("3k5/r8/9/p8/9/9/R8/9/9/C3K4 w", "a3a6", 100 - 1000);
        assert_exchange("3k5/r8/9/p8/9/9/R8/N8/9/C3K4 w", "a3a6", 100);
    }

    #[test]
    fn a_capturing_advisor_frees_a_horse() {
        assert_exchange("3k5/9/9/9/9/9/9/3n5/3nA4/4K4 w", "e1d2", 450);
        assert_exchange("3k5/9/9/9/9/9/9/3p5/4An3/4K4 w", "e1d2", 100 - 170);
    }

    #[test]
    fn a_king_does_not_recapture_facing_the_other() {
        assert_exchange("3k5/R2c5/9/9/9/9/9/9/9/4K4 w", "a8d8", 450 - 1000);
        assert_exchange("3k5/R2c5/9/9/9/9/9/9/9/3K5 w", "a8d8", 450);
    }
}
