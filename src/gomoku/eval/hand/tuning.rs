//! The evaluation and the move ordering as the tuner sees them.
//!
//! Weights are numbered as if their tables were flattened and joined: [`POINT_VALUES`] then
//! [`THREAT_VALUES`] for the evaluation, [`POINT_URGENCY`] then [`NEARNESS`] for the ordering.

pub use super::terms::{NEARNESS_TERMS, POINT_TERMS, THREAT_TERMS};
use super::terms::{has_value, point_terms, threat_term};
pub use super::weights::{NEARNESS, POINT_URGENCY, POINT_VALUES, THREAT_VALUES};
use crate::gomoku::board::Board;
use crate::gomoku::eval::network;
use crate::gomoku::patterns::Threat;
use crate::gomoku::situation::{Situation, candidates};
use crate::gomoku::{Gomoku, Point, Stone};

/// The weights that `stone` adds for `point`.
fn point_weights(board: &Board, point: Point, stone: Stone) -> impl Iterator<Item = usize> {
    let column = usize::from(stone == board.to_move);
    let terms = point_terms(board.code(point, stone).sorted_classes());
    let is_usable = !board.makes(point, stone, Threat::Suspect);
    terms.into_iter().filter(move |_| is_usable).map(move |term| 2 * term + column)
}

/// Whether the search would trust the static score: no five or open four decides the next moves.
pub fn is_quiet(game: &Gomoku) -> bool {
    network::is_quiet(&game.board)
}

/// Each evaluation weight that counts, with its factor in the mover's score.
pub fn value_features(game: &Gomoku) -> Vec<(u16, f32)> {
    let board = &game.board;
    let mut factors = [0.0; 2 * (POINT_TERMS + THREAT_TERMS)];
    for (stone, column, sign) in [(!board.to_move, 0, -1.0), (board.to_move, 1, 1.0)] {
        for point in board.size.points().filter(|&point| board.lines.is_empty(point)) {
            for weight in point_weights(board, point, stone).filter(|weight| has_value(weight / 2))
            {
                factors[weight] += sign / super::POINT_VALUE_UNIT as f32;
            }
        }
        for threat in Threat::COUNTED {
            if let Some(term) = threat_term(threat, board.totals(stone).count(threat)) {
                factors[2 * (POINT_TERMS + term) + column] += sign;
            }
        }
    }
    factors[factors.len() - 1] = 1.0;
    (0..).zip(factors).filter(|&(_, factor)| factor != 0.0).collect()
}

/// The moves that the search would try first, each with the ordering weights that add up for it.
pub fn move_features(game: &Gomoku) -> Vec<(Point, Vec<u16>)> {
    let board = &game.board;
    let recent = super::recent(board);
    let weights = |point: Point| {
        let patterns = Stone::ALL.into_iter().flat_map(|stone| point_weights(board, point, stone));
        let nearness = (0..2).filter_map(|side| {
            super::nearness(point, recent[side]).map(|term| 2 * (POINT_TERMS + term) + side)
        });
        patterns.chain(nearness).map(|weight| weight as u16).collect()
    };
    candidates(board, Situation::of(board)).map(|point| (point, weights(point))).collect()
}
