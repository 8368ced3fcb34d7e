//! The material that a line wins and loses, by the rule book's scale.

use std::ops::Neg;

use crate::xiangqi::{Bitboard, Color, Move, Position, Role, Square};

const GUARD: i32 = 1;
/// More than any number of guards that one exchange can take.
const MINOR: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trade {
    Loss,
    Even,
    Gain,
}

impl Neg for Trade {
    type Output = Trade;

    fn neg(self) -> Trade {
        [Trade::Gain, Trade::Even, Trade::Loss][self as usize]
    }
}

/// What one side has taken, less what it has lost.
#[derive(Clone, Copy)]
pub struct Balance {
    points: i32,
    /// Those across the river, whose worth floats. The others count for nothing.
    pawns: i32,
}

impl Balance {
    pub const EVEN: Balance = Balance { points: 0, pawns: 0 };

    /// With what `mv` captures, for the side that plays it.
    pub fn after(self, position: &Position, mv: Move) -> Balance {
        let Some(victim) = position.piece_at(mv.to()) else { return self };
        let (points, pawns) = match victim.role() {
            Role::Chariot => (2 * MINOR, 0),
            Role::Horse | Role::Cannon => (MINOR, 0),
            Role::Advisor | Role::Elephant => (GUARD, 0),
            Role::Pawn => (0, Bitboard::half(!victim.color()).contains(mv.to()).into()),
            Role::King => (0, 0),
        };
        Balance { points: self.points + points, pawns: self.pawns + pawns }
    }

    /// A pawn is an even trade for anything from a guard to a horse.
    pub fn trade(self) -> Trade {
        let [low, high] = [GUARD, MINOR].map(|pawn| self.points + pawn * self.pawns);
        match (low.min(high), low.max(high)) {
            (1.., _) => Trade::Gain,
            (_, ..0) => Trade::Loss,
            _ => Trade::Even,
        }
    }
}

impl Neg for Balance {
    type Output = Balance;

    fn neg(self) -> Balance {
        Balance { points: -self.points, pawns: -self.pawns }
    }
}

/// How the side to move comes out of `capture` and every legal recapture.
pub fn exchange(position: &Position, capture: Move, balance: Balance) -> Trade {
    let us = position.side_to_move();
    -recapture(&position.child(capture), capture.to(), -balance.after(position, capture), us)
}

/// The best that the side to move can do on `square`, where `attacker` began to capture.
fn recapture(position: &Position, square: Square, balance: Balance, attacker: Color) -> Trade {
    let mut best = balance.trade();
    // After an even trade, a king or pawn that captures threatens by itself.
    let is_settled = best == Trade::Even && position.side_to_move() == attacker;
    for mv in position.legal_moves_to(square.into()) {
        if best < Trade::Gain && !(is_settled && is_king_or_pawn(position, mv.from())) {
            let taken = balance.after(position, mv);
            best = best.max(-recapture(&position.child(mv), square, -taken, attacker));
        }
    }
    best
}

pub fn is_king_or_pawn(position: &Position, square: Square) -> bool {
    (position.by_role(Role::King) | position.by_role(Role::Pawn)).contains(square)
}
