//! Varied positions for self-play to start from.

use qipan::xiangqi::{Position, Role};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::xiangqi::games::GameRecord;

/// Match openings are shorter than this, so none of them is itself a start.
const FIRST_BORROWED_PLY: usize = 12;

/// A few random moves from the usual start, or from a position of one of the `games`.
pub fn draw(games: &[GameRecord], rng: &mut Xoshiro256PlusPlus) -> Position {
    let borrowed = games.choose(rng).filter(|game| game.moves.len() > FIRST_BORROWED_PLY);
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
