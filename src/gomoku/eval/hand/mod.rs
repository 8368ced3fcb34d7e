//! The hand evaluation: the value of a position and the urgency of a move, as sums of weights.

mod terms;
#[cfg(feature = "internals")]
pub mod tuning;
mod weights;

use std::sync::OnceLock;

use terms::{THREAT_TERMS, nearness_term, point_terms, threat_term};
use weights::{NEARNESS, POINT_URGENCY, POINT_VALUES, THREAT_VALUES};

use crate::gomoku::board::Board;
use crate::gomoku::patterns::{Class, LineTable, PointTable, Tables, Threat};
use crate::gomoku::{Point, Rule, Stone};
use crate::search::score::MAX_EVAL;

/// Point values are kept in these fractions of a point of score.
const POINT_VALUE_UNIT: i32 = 4;

/// The pattern tables of `rule` with our weights in them, so that a board sums them as it goes.
pub fn tables(rule: Rule) -> Tables {
    static POINTS: [OnceLock<PointTable>; 2] = [const { OnceLock::new() }; _];
    let points = Stone::ALL.map(|stone| {
        let restricted = rule.restricts(stone);
        POINTS[usize::from(restricted)].get_or_init(|| PointTable::new(restricted, point_weights))
    });
    Tables { lines: LineTable::of(rule), points }
}

fn point_weights(classes: [Class; 4]) -> [i16; 4] {
    point_terms(classes).into_iter().fold([0; 4], |[a, b, c, d], term| {
        let ([waiting, moving], [blocking, playing]) = (POINT_VALUES[term], POINT_URGENCY[term]);
        [a + waiting, b + moving, c + blocking, d + playing]
    })
}

/// The static score for the side to move.
#[inline(always)]
pub fn evaluate(board: &Board) -> i32 {
    let (ours, theirs) = (board.totals(board.to_move), board.totals(!board.to_move));
    let mut score = (ours.value(true) - theirs.value(false)) / POINT_VALUE_UNIT
        + i32::from(THREAT_VALUES[THREAT_TERMS - 1][1]);
    for threat in Threat::COUNTED {
        let value = |count: i16, column: usize| {
            threat_term(threat, count).map_or(0, |term| i32::from(THREAT_VALUES[term][column]))
        };
        score += value(ours.count(threat), 1) - value(theirs.count(threat), 0);
    }
    score.clamp(-MAX_EVAL, MAX_EVAL)
}

/// The opponent's last move and the mover's, where they are known.
pub type Recent = [Option<Point>; 2];

pub fn recent(board: &Board) -> Recent {
    [0, 1].map(|back| board.moves().nth_back(back))
}

#[inline(always)]
fn nearness(point: Point, earlier: Option<Point>) -> Option<usize> {
    earlier.map(|at| nearness_term(at.x().abs_diff(point.x()), at.y().abs_diff(point.y())))
}

/// How likely `point` is to be the best move, as 128 times a logarithm of the odds.
#[inline(always)]
pub fn urgency(board: &Board, point: Point, recent: Recent) -> i32 {
    let us = board.to_move;
    let near = |side: usize| nearness(point, recent[side]).map_or(0, |term| NEARNESS[term][side]);
    board.tables.points[us as usize].urgency(board.code(point, us), true)
        + board.tables.points[!us as usize].urgency(board.code(point, !us), false)
        + i32::from(near(0) + near(1))
}
