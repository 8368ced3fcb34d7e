//! Varied positions for self-play to start from.

use std::path::Path;

use anyhow::{Result, ensure};
use qipan::xiangqi::{Bitboard, Position, Role};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::xiangqi::games::{self, GameRecord};

/// Match openings are shorter than this, so none of them is itself a start.
const FIRST_BORROWED_PLY: usize = 12;
/// An ending has at most this many chariots, horses and cannons.
pub const ENDING: u32 = 4;

pub fn read(path: &Path) -> Result<Vec<GameRecord>> {
    let games = games::read(path)?;
    ensure!(
        games.iter().any(is_long_enough),
        "{} has no game of more than {FIRST_BORROWED_PLY} plies to start from",
        path.display()
    );
    Ok(games)
}

fn is_long_enough(game: &GameRecord) -> bool {
    game.moves.len() > FIRST_BORROWED_PLY
}

/// A few random moves from the usual start, or from a position of one of the `games`.
pub fn draw(games: &[GameRecord], rng: &mut Xoshiro256PlusPlus) -> Position {
    let borrowed = games.choose(rng).filter(|game| is_long_enough(game));
    let (mut position, random_plies) = match borrowed.filter(|_| rng.random_bool(0.8)) {
        Some(game) => {
            // Early positions are favoured, since every game passes through the later phases.
            let [a, b] = [(); 2].map(|()| rng.random_range(FIRST_BORROWED_PLY..game.moves.len()));
            (position_at(game, a.min(b)), 1..4)
        }
        None => (Position::new(), 3..11),
    };
    if rng.random_bool(0.15) {
        position = thinned(&position, rng);
    }
    wander(position, rng.random_range(random_plies), rng)
}

/// Late in one of the `games`, or after many random moves, less the pieces that an ending lacks.
pub fn draw_ending(games: &[GameRecord], rng: &mut Xoshiro256PlusPlus) -> Position {
    loop {
        let mut position = match games.choose(rng).filter(|game| is_long_enough(game)) {
            Some(game) => {
                position_at(game, rng.random_range(game.moves.len() / 2..game.moves.len()))
            }
            None => wander(Position::new(), 100, rng),
        };
        let mut all: Vec<_> = officer_squares(&position).into_iter().collect();
        all.shuffle(rng);
        let kept = rng.random_range(2..=ENDING) as usize;
        position = without(&position, all.into_iter().skip(kept).collect());
        if rng.random_bool(0.6) {
            position = thinned(&position, rng);
        }
        if officers(&position) <= ENDING {
            return wander(position, rng.random_range(0..3), rng);
        }
    }
}

fn officer_squares(position: &Position) -> Bitboard {
    position.by_role(Role::Chariot) | position.by_role(Role::Horse) | position.by_role(Role::Cannon)
}

/// The number of chariots, horses and cannons.
pub fn officers(position: &Position) -> u32 {
    officer_squares(position).len()
}

fn position_at(game: &GameRecord, ply: usize) -> Position {
    game.moves[..ply].iter().fold(game.start, |at, &mv| at.after(mv).unwrap_or(at))
}

fn wander(mut position: Position, plies: i32, rng: &mut Xoshiro256PlusPlus) -> Position {
    for _ in 0..plies {
        let next = position.legal_moves().choose(rng).and_then(|&mv| position.after(mv).ok());
        position = next.unwrap_or(position);
    }
    position
}

/// Without some of its pieces, for the balances of material that sound play seldom reaches.
fn thinned(position: &Position, rng: &mut Xoshiro256PlusPlus) -> Position {
    let share = rng.random_range(0.05..0.6);
    let men = position.occupied() - position.by_role(Role::King);
    without(position, men.into_iter().filter(|_| rng.random_bool(share)).collect())
}

/// Unchanged, if it would not be legal without the pieces on `gone`.
fn without(position: &Position, gone: Bitboard) -> Position {
    let mut builder = Position::builder().side_to_move(position.side_to_move());
    for square in position.occupied() - gone {
        if let Some(piece) = position.piece_at(square) {
            builder = builder.put(square, piece);
        }
    }
    builder.build().unwrap_or(*position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_offers_no_start_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read_text = |text: &str| {
            std::fs::write(&file, text).unwrap();
            read(file.path())
        };
        for text in ["", "1-0\th2e2 h9g7\n"] {
            assert!(read_text(text).err().unwrap().to_string().contains("no game of more than 12"));
        }
        let long = "1-0\th2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7 h6g6 i7i8 b0c2\n";
        assert_eq!(read_text(long).unwrap().len(), 1);
    }

    #[test]
    fn endings_are_thin_and_varied() {
        let mut rng = rand::SeedableRng::seed_from_u64(1);
        let counts: Vec<_> = (0..50).map(|_| officers(&draw_ending(&[], &mut rng))).collect();
        assert!(counts.iter().all(|&count| count <= ENDING));
        assert!((2..=ENDING).all(|count| counts.contains(&count)));
    }
}
