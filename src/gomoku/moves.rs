//! A turn: a stone or a pass.

use std::fmt;
use std::str::FromStr;

use super::{ParsePointError, Point, parse_moves};

const PASS: &str = "pass";

/// What a player does in one turn. Its text is the point, or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// The point, unless it is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl FromStr for Move {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Move, ParsePointError> {
        if text.eq_ignore_ascii_case(PASS) { Ok(Move::Pass) } else { text.parse().map(Move::Place) }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad(PASS),
        }
    }
}

/// Reads a list like [`parse_moves`], in which a move may be `pass`: `h8i9passk8`.
pub fn parse_line(text: &str) -> Result<Vec<Move>, ParsePointError> {
    let mut moves = Vec::new();
    for points in text.to_ascii_lowercase().split(PASS) {
        moves.extend(parse_moves(points)?.into_iter().map(Move::Place));
        moves.push(Move::Pass);
    }
    moves.pop();
    Ok(moves)
}
