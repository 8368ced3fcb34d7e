//! What the threats on the board leave the mover to choose from.

use super::board::Board;
use super::patterns::Threat;
use super::point_set::PointSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Situation {
    /// The mover wins in this many plies, by a five or an unstoppable four.
    Wins(i32),
    Full,
    /// The opponent has a point that makes five.
    Forced,
    /// The opponent has a point that makes an unstoppable four.
    Threatened,
    Free,
}

impl Situation {
    #[inline(always)]
    pub fn of(board: &Board) -> Situation {
        let us = board.to_move;
        if board.has(us, Threat::Five) {
            Situation::Wins(1)
        } else if board.has(!us, Threat::Five) {
            Situation::Forced
        } else if board.has(us, Threat::UnstoppableFour) {
            Situation::Wins(3)
        } else if board.has(!us, Threat::UnstoppableFour) {
            Situation::Threatened
        } else if board.empty_points == 0 {
            Situation::Full
        } else {
            Situation::Free
        }
    }

    /// The plies in which every move outside the candidates loses, if they all do.
    #[inline(always)]
    pub fn loss_if_ignored(self) -> Option<i32> {
        match self {
            Situation::Forced => Some(2),
            Situation::Threatened => Some(4),
            _ => None,
        }
    }
}

/// The moves worth searching. Some may be forbidden.
#[inline(always)]
pub(super) fn candidates(board: &Board, situation: Situation) -> PointSet {
    let us = board.to_move;
    let mut set = PointSet::default();
    match situation {
        Situation::Full => {}
        Situation::Wins(1) => board.collect(us, Threat::Five, &mut set),
        Situation::Wins(_) => board.collect(us, Threat::UnstoppableFour, &mut set),
        Situation::Forced => board.defences(Threat::Five).into_iter().for_each(|at| set.insert(at)),
        Situation::Threatened => {
            board.defences(Threat::UnstoppableFour).into_iter().for_each(|at| set.insert(at));
            if board.has(us, Threat::Four) {
                board.collect(us, Threat::Four, &mut set);
            }
        }
        Situation::Free => {
            board.collect(us, Threat::Relevant, &mut set);
            board.collect(!us, Threat::Relevant, &mut set);
        }
    }
    set
}
