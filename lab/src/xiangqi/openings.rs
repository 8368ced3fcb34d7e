//! The start position of each pair of games.

use anyhow::{Result, ensure};
use qipan::xiangqi::{Position, Xiangqi};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::matches::Settings;
use crate::text;

#[derive(Debug)]
pub struct Openings {
    positions: Vec<Position>,
    random_plies: u8,
    seed: u64,
}

impl Openings {
    pub fn new(settings: &Settings) -> Result<Openings> {
        let mut positions = match &settings.openings {
            Some(path) => text::parse_file(path, parse_line)?,
            None => vec![Position::new()],
        };
        let total = positions.len();
        ensure!(total > 0, "the file of openings holds no position");
        if let Some(range) = &settings.range {
            positions = positions.into_iter().take(range.end).skip(range.start).collect();
            ensure!(!positions.is_empty(), "the range holds none of the {total} openings");
        }
        if settings.random_plies == 0 && positions.len() < settings.game_count() / 2 {
            let games = 2 * positions.len();
            eprintln!("the openings repeat after {games} games; --random-plies varies them");
        }
        positions.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(settings.seed));
        Ok(Openings { positions, random_plies: settings.random_plies, seed: settings.seed })
    }

    /// Depends on nothing but the settings and `pair`, so that a match can resume.
    pub fn for_pair(&self, pair: usize) -> Position {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ pair as u64);
        let mut position = self.positions[pair % self.positions.len()];
        for _ in 0..self.random_plies {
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
