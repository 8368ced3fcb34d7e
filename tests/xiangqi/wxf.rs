//! The repetition procedure of `docs/rules.md`, followed to the letter on the mailbox.

use std::collections::BTreeSet;

use qipan::xiangqi::{Color, Move, Piece, Reason, Role, Square};

use crate::mailbox::{Mailbox, displacement, own_rank};

/// A board, and for each square the square on which its piece began the window.
#[derive(Clone, Copy)]
struct Tracked {
    mailbox: Mailbox,
    identity: [Square; 90],
}

impl Tracked {
    fn after(mut self, mv: Move) -> Tracked {
        self.identity[mv.to().index()] = self.identity[mv.from().index()];
        Tracked { mailbox: self.mailbox.after(mv), ..self }
    }

    /// The identities of attacker and victim.
    fn threats(&self, side: Color) -> BTreeSet<(Square, Square)> {
        let mailbox = Mailbox { turn: side, ..self.mailbox };
        let mut threats = BTreeSet::new();
        for from in mailbox.squares_of(side) {
            for to in mailbox.squares_of(!side).filter(|&to| is_threat(&mailbox, from, to)) {
                threats.insert((self.identity[from.index()], self.identity[to.index()]));
            }
        }
        threats
    }

    fn horse_pinned_chariots(&self, owner: Color) -> BTreeSet<Square> {
        let (mailbox, king) = (&self.mailbox, self.mailbox.king(owner));
        let horses =
            mailbox.pieces().filter(|&(_, piece)| piece == Piece::new(!owner, Role::Horse));
        let legs = horses.filter_map(|(horse, _)| {
            let (files, ranks) = displacement(horse, king);
            horse.offset(files / 2, ranks / 2).filter(|_| (files * ranks).abs() == 2)
        });
        legs.filter(|&leg| mailbox.at(leg) == Some(Piece::new(owner, Role::Chariot)))
            .map(|leg| self.identity[leg.index()])
            .collect()
    }
}

fn is_threat(mailbox: &Mailbox, from: Square, to: Square) -> bool {
    use Role::*;
    let (attacker, victim) = (mailbox.at(from).unwrap().role(), mailbox.at(to).unwrap().role());
    let capture = Move::new(from, to);
    if matches!(attacker, King | Pawn)
        || victim == King
        || (victim == Pawn && own_rank(!mailbox.turn, to) < 5)
        || !mailbox.is_legal(capture)
    {
        return false;
    }
    if matches!(
        (attacker, victim),
        (Horse | Cannon, Chariot) | (Advisor | Elephant, Chariot | Horse | Cannon)
    ) {
        return true;
    }
    if attacker == victim
        && (Mailbox { turn: !mailbox.turn, ..*mailbox }).is_legal(Move::new(to, from))
    {
        return false;
    }
    let after = mailbox.after(capture);
    !after.squares_of(after.turn).any(|protector| after.is_legal(Move::new(protector, to)))
}

fn level(window: &[Tracked], side: Color) -> u8 {
    let own: Vec<_> = window.windows(2).filter(|pair| pair[0].mailbox.turn == side).collect();
    let checks = own.iter().filter(|pair| pair[1].mailbox.in_check(!side)).count();
    if checks > 0 {
        return if checks == own.len() { 3 } else { 0 };
    }
    let mut victims: BTreeSet<Square> = Square::ALL.into();
    let mut pinned = victims.clone();
    for pair in own {
        let new = &pair[1].threats(side) - &pair[0].threats(side);
        victims.retain(|victim| new.iter().any(|threat| threat.1 == *victim));
        pinned = &pinned & &pair[1].horse_pinned_chariots(!side);
    }
    if victims.is_disjoint(&pinned) { u8::from(!victims.is_empty()) } else { 2 }
}

/// The winner and the reason, if the last position has occurred three times.
pub fn judge(start: Mailbox, moves: &[Move]) -> Option<(Option<Color>, Reason)> {
    let mut boards = vec![start];
    for &mv in moves {
        boards.push(boards.last()?.after(mv));
    }
    let first = (0..boards.len()).filter(|&at| boards.last() == Some(&boards[at])).nth_back(2)?;
    let mut window = vec![Tracked { mailbox: boards[first], identity: Square::ALL }];
    for &mv in &moves[first..] {
        window.push(window.last()?.after(mv));
    }
    let (red, black) = (level(&window, Color::Red), level(&window, Color::Black));
    let winner = (red != black).then_some(if red < black { Color::Red } else { Color::Black });
    let reason = match (red.max(black), winner) {
        (0, _) => Reason::Repetition,
        (3, Some(_)) => Reason::PerpetualCheck,
        (3, None) => Reason::MutualPerpetualCheck,
        (_, Some(_)) => Reason::PerpetualChase,
        (_, None) => Reason::MutualPerpetualChase,
    };
    Some((winner, reason))
}
