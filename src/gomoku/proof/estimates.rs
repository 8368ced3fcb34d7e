//! What the search by threes expects of a move before it has tried it. None of it bears on
//! soundness. The figures were chosen on positions from the engine's own games.

use super::numbers::Numbers;
use crate::gomoku::Point;
use crate::gomoku::board::Board;
use crate::gomoku::patterns::{Class, Threat};
use crate::gomoku::point_set::PointSet;

/// A move costs 1 for each this much by which its urgency falls short of the highest.
const URGENCY_PER_COST: u32 = 60;
/// An attack from a static score below this takes more work, by 1 for each `POINTS_PER_PROOF`.
const PROMISING_SCORE: i32 = 600;
const POINTS_PER_PROOF: u32 = 40;
/// The cost of not repeating what won before the defender put in a four.
const DOUBT: u32 = 4;

pub(super) struct Estimate {
    /// Added to the mover's number, so that likely moves and short lines come first.
    pub cost: u32,
    pub numbers: Numbers,
}

/// A move that has won in a position like this one.
#[derive(Clone, Copy)]
pub(super) enum Hint {
    /// The same but for a four of the defender and its block.
    Twin(Point),
    /// After another defence to the same threat.
    Sibling(Point),
}

/// The points on which the mover makes a three or better, or an open two and another two.
pub(super) fn likely_threats(board: &Board) -> PointSet {
    let mut likely = PointSet::default();
    for point in board.points(board.to_move, Threat::Relevant) {
        let [best, second, ..] = board.code(point, board.to_move).sorted_classes();
        if best >= Class::ClosedThree || (best >= Class::OpenTwo && second >= Class::ClosedTwo) {
            likely.insert(point);
        }
    }
    likely
}

/// For the attacker's moves, by their point and the shortfall of their urgency.
pub(super) fn attack(
    score: i32,
    is_forced: bool,
    hint: Option<Hint>,
) -> impl Fn(&Board, Point, u32) -> Estimate {
    let gloom = (PROMISING_SCORE - score).max(0) as u32 / POINTS_PER_PROOF;
    move |board, point, shortfall| {
        let [best, second, ..] = board.code(point, board.to_move).sorted_classes();
        let is_hinted = matches!(hint, Some(Hint::Twin(at) | Hint::Sibling(at)) if at == point);
        let alone = if second < Class::OpenTwo { 8 } else { 0 };
        let (cost, proof) = match best {
            _ if is_forced || is_hinted => (0, 1),
            _ if board.makes(point, board.to_move, Threat::LinkingFour) => (1, 1),
            _ if best >= Class::ClosedFour => (12, 1),
            Class::OpenThree | Class::WideThree => (0, 2),
            Class::ClosedThree => (3 + alone, 2),
            _ => (6 + alone, 2),
        };
        let doubt = if matches!(hint, Some(Hint::Twin(_))) { DOUBT } else { 0 };
        Estimate {
            cost: if is_hinted { 0 } else { cost + doubt + shortfall / URGENCY_PER_COST },
            // A lesser move is mostly no threat at all, which is quickly seen.
            numbers: Numbers::open(proof + gloom, if best >= Class::OpenThree { 4 } else { 1 }),
        }
    }
}

/// The same for the defender, whose own fours mostly just delay the end.
pub(super) fn defence(is_forced: bool) -> impl Fn(&Board, Point, u32) -> Estimate {
    move |board, point, shortfall| {
        let is_delay = !is_forced && board.makes(point, board.to_move, Threat::Four);
        let cost = 2 * u32::from(is_delay) + shortfall / URGENCY_PER_COST;
        Estimate { cost, numbers: Numbers::open(1, 1) }
    }
}
