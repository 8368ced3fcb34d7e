//! What the side to move can force: a mate by checks, or a gain of material.

use std::cell::Cell;

use super::balance::{Balance, Trade, exchange, is_king_or_pawn};
use crate::xiangqi::{Bitboard, Move, Position, PositionBuilder, Role, Square};

const CHECKS_TO_MATE: u8 = 5;
const CHECKS_TO_GAIN: u8 = 3;
/// Bounds the time for a composition full of checks. What is not found by then does not count.
const MOST_CHECKS_TRIED: u32 = 20_000;

/// The enemy pieces that can be won.
#[derive(Default)]
pub struct Gains {
    pub victims: Bitboard,
    /// The chariots among them, and those that one piece wins with no help.
    pub single: Bitboard,
    /// Those that a capture wins only with help, each with all the pieces that it needs.
    pub joint: Vec<(Square, Bitboard)>,
}

/// The threats of the side to move in one position.
pub struct Threats {
    root: Position,
    /// Captures of a like piece that could safely capture first (兑). No threat may use them.
    offers: Vec<Move>,
    checks_tried: Cell<u32>,
}

impl Threats {
    pub fn of(root: Position) -> Threats {
        let mut threats = Threats { root, offers: Vec::new(), checks_tried: Cell::new(0) };
        let offers = root.legal_captures().into_iter().filter(|&mv| threats.is_offer(mv));
        threats.offers = offers.collect();
        threats
    }

    /// The checks that begin a mate.
    pub fn mates(&self) -> impl Iterator<Item = Move> {
        self.checks(&self.root).filter(|&mv| self.is_mated(&self.root.child(mv), CHECKS_TO_MATE))
    }

    pub fn gains(&self) -> Gains {
        let (root, mut gains) = (&self.root, Gains::default());
        for capture in root.legal_captures() {
            let (attacker, victim) = (capture.from(), capture.to());
            if !self.wins(root, capture, Balance::EVEN) {
                if self.is_even_trade(capture) {
                    gains.victims |= self.won_after(root, capture, Balance::EVEN, 0);
                }
                continue;
            }
            let helpers = helpers(root, capture);
            let is_offered = |helper: Square| self.offers.contains(&Move::new(helper, victim));
            if helpers.is_empty() && !is_king_or_pawn(root, attacker) {
                gains.victims |= victim.into();
                gains.single |= victim.into();
            } else if !helpers.is_empty() && !helpers.into_iter().any(is_offered) {
                gains.victims |= victim.into();
                gains.joint.push((victim, helpers | attacker.into()));
            }
        }
        gains.victims |= self.won_by_checks(root, Balance::EVEN, CHECKS_TO_GAIN);
        gains.single |= gains.victims & root.by_role(Role::Chariot);
        gains
    }

    fn checks(&self, position: &Position) -> impl Iterator<Item = Move> {
        let is_check = |mv: &Move| position.gives_check(*mv) && !self.offers.contains(mv);
        let has_time = |_: &Move| {
            self.checks_tried.update(|tried| tried + 1);
            self.checks_tried.get() < MOST_CHECKS_TRIED
        };
        position.legal_moves().into_iter().filter(is_check).take_while(has_time)
    }

    fn can_mate(&self, position: &Position, checks: u8) -> bool {
        checks > 0 && self.checks(position).any(|mv| self.is_mated(&position.child(mv), checks))
    }

    /// `checks` include the one just given.
    fn is_mated(&self, checked: &Position, checks: u8) -> bool {
        checked.legal_moves().iter().all(|&mv| self.can_mate(&checked.child(mv), checks - 1))
    }

    fn won_by_checks(&self, position: &Position, balance: Balance, checks: u8) -> Bitboard {
        let Some(more) = checks.checked_sub(1) else { return Bitboard::EMPTY };
        // A check that wins what it takes is a plain capture.
        let checks = self.checks(position).filter(|&mv| !self.wins(position, mv, balance));
        checks.fold(Bitboard::EMPTY, |won, mv| won | self.won_after(position, mv, balance, more))
    }

    /// The pieces, where they stand now, that `mv` wins against every evasion or recapture, with up
    /// to `checks` more. If the opponent can choose which to lose, all of those.
    fn won_after(&self, position: &Position, mv: Move, balance: Balance, checks: u8) -> Bitboard {
        let (forced, balance) = (position.child(mv), balance.after(position, mv));
        let (mut by_some, mut by_all) = (Bitboard::EMPTY, Bitboard::FULL);
        let landing = if forced.is_check() { Bitboard::FULL } else { mv.to().into() };
        for answer in forced.legal_moves_to(landing) {
            let (next, balance) = (forced.child(answer), -(-balance).after(&forced, answer));
            let wins =
                |&mv: &Move| !is_king_or_pawn(&next, mv.from()) && self.wins(&next, mv, balance);
            let mut won: Bitboard =
                next.legal_captures().into_iter().filter(wins).map(Move::to).collect();
            if won.is_empty() {
                won = self.won_by_checks(&next, balance, checks);
            }
            if won.is_empty() {
                return won;
            }
            if won.contains(answer.to()) {
                won = (won ^ answer.to().into()) | answer.from().into();
            }
            (by_some, by_all) = (by_some | won, by_all & won);
        }
        if by_all.is_empty() { by_some } else { by_some & by_all }
    }

    /// Whether `capture` leaves its side ahead, and is not punished elsewhere.
    fn wins(&self, position: &Position, capture: Move, balance: Balance) -> bool {
        Balance::EVEN.after(position, capture).trade() == Trade::Gain
            && !self.offers.contains(&capture)
            && exchange(position, capture, balance) == Trade::Gain
            && self.is_safe(position, capture, balance)
    }

    /// A trade of officers, which may take away a protector.
    fn is_even_trade(&self, capture: Move) -> bool {
        let (root, officers) = (&self.root, self.root.officers());
        officers.contains(capture.from())
            && officers.contains(capture.to())
            && !root.gives_check(capture)
            && !self.offers.contains(&capture)
            && exchange(root, capture, Balance::EVEN) == Trade::Even
    }

    fn is_offer(&self, capture: Move) -> bool {
        let role = |at: Square| self.root.piece_at(at).map(|piece| piece.role());
        let (turned, first) = (self.root.passed(), Move::new(capture.to(), capture.from()));
        let is_like = role(capture.from()) == role(capture.to());
        if !is_like || self.root.is_check() || !turned.is_legal(first) {
            return false;
        }
        let (taken, balance) = (turned.child(first), -Balance::EVEN.after(&turned, first));
        let wins_more = |&mv: &Move| {
            taken.gives_check(mv) && !self.won_after(&taken, mv, balance, 0).is_empty()
        };
        self.is_safe(&turned, first, Balance::EVEN)
            && !taken.legal_moves_to(first.to().into()).iter().any(wins_more)
    }

    /// Whether `capture` allows neither a mate nor a new capture elsewhere that costs more.
    fn is_safe(&self, position: &Position, capture: Move, balance: Balance) -> bool {
        let (after, balance) = (position.child(capture), balance.after(position, capture));
        let turned = position.passed();
        let stood_before = |mv: Move| {
            !position.is_check()
                && turned.is_legal(mv)
                && exchange(&turned, mv, Balance::EVEN) == Trade::Gain
        };
        let costs_more = |&mv: &Move| {
            mv.to() != capture.to()
                && Balance::EVEN.after(&after, mv).trade() == Trade::Gain
                && exchange(&after, mv, -balance) == Trade::Gain
                && !stood_before(mv)
        };
        !after.legal_captures().iter().any(costs_more) && !self.can_mate(&after, CHECKS_TO_MATE)
    }
}

/// The other pieces without which the protectors of its victim would make `capture` win nothing.
fn helpers(position: &Position, capture: Move) -> Bitboard {
    let us = position.side_to_move();
    if position.child(capture).attackers(!us, capture.to()).is_empty() {
        return Bitboard::EMPTY;
    }
    let is_needed = |&helper: &Square| {
        PositionBuilder::from(*position).remove(helper).build().is_ok_and(|without| {
            without.is_legal(capture) && exchange(&without, capture, Balance::EVEN) < Trade::Gain
        })
    };
    (position.by_color(us) - capture.from().into()).into_iter().filter(is_needed).collect()
}
