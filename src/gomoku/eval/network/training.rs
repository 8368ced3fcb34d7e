//! The network as the trainer sees it.

use std::cmp::Reverse;

pub use super::head::{
    FIRST, HEAD_ROWS, LAYER_ROWS, OUTPUT, POINTS_PER_LOGIT, POLICY, SCALARS, SECOND,
    URGENCY_PER_LOGIT, WEIGHT_BITS,
};
pub use super::inputs::{
    CLASS_PAIRS, PATTERNS, ROLE_COUNT, ROLES, ROWS, SIDES, STRAIGHT_PATTERNS, Side, all_patterns,
    pair, rows_by_pattern, side_number,
};
pub use super::{BUILT_IN_FILE, Network, UNIT_BITS, UNITS};
use crate::gomoku::eval::{Evaluator, Tracker, hand};
use crate::gomoku::situation::{Situation, candidates};
use crate::gomoku::{Gomoku, Point};
pub use crate::network::vector::{Block, LANES};

/// The patterns of the four lines through `point`.
#[inline(always)]
pub fn patterns_at(game: &Gomoku, point: Point) -> [usize; 4] {
    super::inputs::patterns_at(&game.board.lines, point)
}

/// Tells `change` of each point that a move on `point` would change, with its old and new pattern.
#[inline(always)]
pub fn changes(game: &Gomoku, point: Point, change: impl FnMut(Point, usize, usize)) {
    super::inputs::changes(&game.board.lines, point, game.board.to_move, change);
}

/// Whether the mover is threatened, or `None` if the search has no use for a static score.
#[inline(always)]
pub fn is_threatened(game: &Gomoku) -> Option<bool> {
    super::is_quiet(&game.board).then(|| super::is_threatened(&game.board))
}

/// The legal moves that a search would try, with their urgency, row by row.
pub fn urgencies(evaluator: &Evaluator, game: &Gomoku) -> Vec<(Point, i32)> {
    let (board, mut moves) = (&game.board, Vec::with_capacity(128));
    let points = candidates(board, Situation::of(board));
    Tracker::new(evaluator, board).rank(board, points, hand::recent(board), |point, urgency| {
        if board.permits(point, board.to_move) {
            moves.push((point, urgency));
        }
    });
    moves
}

/// The same moves, the most urgent first.
pub fn ranked_moves(evaluator: &Evaluator, game: &Gomoku) -> Vec<Point> {
    let mut moves = urgencies(evaluator, game);
    moves.sort_by_key(|&(_, urgency)| Reverse(urgency));
    moves.into_iter().map(|(point, _)| point).collect()
}
