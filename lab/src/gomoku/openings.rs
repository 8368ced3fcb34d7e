//! The first moves of each pair of games.

use anyhow::{Result, ensure};
use qipan::gomoku::{Gomoku, Point, Rule, Size, parse_moves};
use rand::seq::IndexedRandom;

use super::games::replay;
use crate::matches::{Book, Settings};

/// A random move is at most this many rows and columns from a stone, or at first from the centre.
const REACH: u8 = 2;

#[derive(Debug)]
pub struct Openings {
    pub size: Size,
    pub rule: Rule,
    book: Book<Vec<Point>>,
}

impl Openings {
    pub fn new(settings: &Settings, size: Size, rule: Rule) -> Result<Openings> {
        let book = Book::new(settings, Vec::new(), |line| {
            let moves = parse_moves(line)?;
            ensure!(replay(size, rule, &moves)?.outcome().is_none(), "the game is already over");
            Ok(moves)
        })?;
        Ok(Openings { size, rule, book })
    }

    pub fn for_pair(&self, pair: usize) -> Gomoku {
        let (moves, mut random) = self.book.for_pair(pair);
        let mut game = replay(self.size, self.rule, moves).expect("the opening was checked");
        for _ in 0..self.book.random_plies {
            if let Some(&point) = nearby_moves(&mut game).choose(&mut random) {
                game.play(point).expect("the move is legal");
            }
        }
        game
    }
}

/// The moves near the stones that do not end the game.
fn nearby_moves(game: &mut Gomoku) -> Vec<Point> {
    let mut anchors: Vec<Point> = game.moves().collect();
    if anchors.is_empty() {
        anchors.push(game.size().centre());
    }
    let mut moves = game.legal_moves();
    moves.retain(|point| {
        anchors.iter().any(|at| at.x().abs_diff(point.x()).max(at.y().abs_diff(point.y())) <= REACH)
    });
    moves.retain(|&point| {
        game.play(point).expect("the move is legal");
        let goes_on = game.outcome().is_none();
        game.undo();
        goes_on
    });
    moves
}
