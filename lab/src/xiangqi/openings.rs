//! The start position of each pair of games.

use anyhow::{Result, ensure};
use qipan::xiangqi::{Position, Xiangqi};
use rand::seq::IndexedRandom;

use crate::matches::{Book, Settings};

#[derive(Debug)]
pub struct Openings(Book<Position>);

impl Openings {
    pub fn new(settings: &Settings) -> Result<Openings> {
        Book::new(settings, Position::new(), parse_line).map(Openings)
    }

    pub fn for_pair(&self, pair: usize) -> Position {
        let (&(mut position), mut random) = self.0.for_pair(pair);
        for _ in 0..self.0.random_plies {
            let moves = position.legal_moves().into_iter();
            let playable: Vec<Position> =
                moves.filter_map(|mv| position.after(mv).ok()).filter(is_playable).collect();
            position = *playable.choose(&mut random).unwrap_or(&position);
        }
        position
    }
}

fn is_playable(position: &Position) -> bool {
    Xiangqi::from(*position).outcome().is_none()
}

/// Reads a FEN, or an EPD line whose operations are ignored.
fn parse_line(line: &str) -> Result<Position> {
    let fields = line.split(';').next().unwrap_or(line).split_whitespace().enumerate();
    let fen =
        fields.take_while(|(index, field)| *index < 2 || !field.starts_with(char::is_alphabetic));
    let position = fen.map(|(_, field)| field).collect::<Vec<_>>().join(" ").parse()?;
    ensure!(!line.split_whitespace().any(|word| word == "moves"), "give a FEN without moves");
    ensure!(is_playable(&position), "the game is already over");
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epd_operations_are_ignored_but_moves_are_refused() {
        let fen = "3k5/9/9/9/9/9/9/9/4N4/4K4 b - -";
        for tail in ["", " 0 1", " bm d9d8; id \"x\";", " 0 1; a remark"] {
            assert_eq!(parse_line(&format!("{fen}{tail}")).unwrap(), fen.parse().unwrap());
        }
        assert!(parse_line(&format!("{fen} moves d9d8")).is_err());
    }
}
