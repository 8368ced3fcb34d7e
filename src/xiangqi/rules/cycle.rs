//! The verdict on a repetition, under any rule set. `docs/rules.md` states the procedures.

use std::cmp::Ordering;
use std::fmt;

use super::history::Step;
use super::{asian, mainland};
use crate::xiangqi::{Bitboard, Color, Move, Outcome, Position, Reason, RepetitionRule};

/// What a side does with every move of a repetition, and may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offence {
    /// It gives check.
    Check,
    /// It chases the pieces that now stand on these squares.
    Chase(Bitboard),
    /// Under the mainland rules, it threatens mate, or mixes checks, mate threats and chases.
    Attack,
}

impl Offence {
    /// The squares of the pieces that a [`Chase`](Offence::Chase) is after.
    pub fn chased(self) -> Bitboard {
        if let Offence::Chase(squares) = self { squares } else { Bitboard::EMPTY }
    }
}

/// `check`, `chase` or `attack`.
impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Offence::Check => "check",
            Offence::Chase(_) => "chase",
            Offence::Attack => "attack",
        })
    }
}

/// An offence, with a weight above 0 by which it compares with the opponent's.
pub(super) type Graded = Option<(u8, Offence)>;

/// Moves that lead from a position back to it, as the game's rule judges them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    plies: usize,
    offences: [Graded; 2],
}

/// How closely the mainland rules are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    Referee,
    /// Fast enough for a search.
    Quick,
}

impl Cycle {
    /// Judges the moves of `window`, which lead from `position` back to `position`.
    pub(crate) fn judge(
        rule: RepetitionRule,
        care: Care,
        position: &Position,
        window: &[Step],
    ) -> Cycle {
        let checks = |side: Color| {
            let skip = usize::from(side != position.side_to_move());
            window.iter().skip(skip).step_by(2).map(|step| step.in_check)
        };
        let always_checks = |side: Color| checks(side).all(|check| check);
        let moves = || window.iter().filter_map(|step| step.mv);
        let offences = Color::ALL.map(|side| match rule {
            _ if always_checks(side) => Some((u8::MAX, Offence::Check)),
            // Nothing could outweigh the other side's checks, so nothing is looked for.
            _ if always_checks(!side) => None,
            RepetitionRule::Asian if checks(side).any(|check| check) => None,
            RepetitionRule::Asian => asian::chase(position, moves(), side),
            RepetitionRule::Mainland => mainland::attack(position, moves(), side, care),
            RepetitionRule::CheckOnly | RepetitionRule::Unjudged => None,
        });
        Cycle { plies: window.len(), offences }
    }

    /// The number of moves by both sides.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// How `color` offends. Against perpetual check, only another counts.
    pub fn offence(&self, color: Color) -> Option<Offence> {
        self.offences[color as usize].map(|(_, offence)| offence)
    }

    /// How the game ends if the same moves go on.
    pub fn verdict(&self) -> Outcome {
        let loss = |loser: Color| {
            let reason = match self.offence(loser) {
                Some(Offence::Check) => Reason::PerpetualCheck,
                Some(Offence::Chase(_)) => Reason::PerpetualChase,
                _ => Reason::PerpetualAttack,
            };
            Outcome::win(!loser, reason)
        };
        let [red, black] = self.offences.map(|graded| graded.map(|(weight, _)| weight));
        match red.cmp(&black) {
            Ordering::Greater => loss(Color::Red),
            Ordering::Less => loss(Color::Black),
            Ordering::Equal => Outcome::draw(match Color::ALL.map(|color| self.offence(color)) {
                [None, _] => Reason::Repetition,
                [Some(Offence::Check), _] => Reason::MutualPerpetualCheck,
                [Some(Offence::Chase(_)), Some(Offence::Chase(_))] => Reason::MutualPerpetualChase,
                _ => Reason::MutualPerpetualAttack,
            }),
        }
    }
}

/// Where the pieces on `squares` stand after `mv`.
pub(super) fn followed(squares: Bitboard, mv: Move) -> Bitboard {
    if squares.contains(mv.from()) {
        (squares ^ mv.from().into()) | mv.to().into()
    } else {
        squares
    }
}
