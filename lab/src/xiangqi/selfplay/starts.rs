//! Varied positions for self-play to start from.

use std::path::Path;

use anyhow::{Result, ensure};
use qipan::xiangqi::{Position, Role};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::xiangqi::games::{self, GameRecord};

/// Match openings are shorter than this, so none of them is itself a start.
const FIRST_BORROWED_PLY: usize = 12;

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
            let moves = &game.moves[..a.min(b)];
            (moves.iter().fold(game.start, |at, &mv| at.after(mv).unwrap_or(at)), 1..4)
        }
        None => (Position::new(), 3..11),
    };
    if rng.random_bool(0.15) {
        position = thinned(&position, rng);
    }
    for _ in 0..rng.random_range(random_plies) {
        let next = position.legal_moves().choose(rng).and_then(|&mv| position.after(mv).ok());
        position = next.unwrap_or(position);
    }
    position
}

/// Without some of its pieces, for the balances of material that sound play seldom reaches.
fn thinned(position: &Position, rng: &mut Xoshiro256PlusPlus) -> Position {
    let share = rng.random_range(0.05..0.6);
    let mut builder = Position::builder().side_to_move(position.side_to_move());
    for square in position.occupied() {
        let is_kept =
            |piece: &qipan::xiangqi::Piece| piece.role() == Role::King || !rng.random_bool(share);
        if let Some(piece) = position.piece_at(square).filter(is_kept) {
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
}
