//! Training samples for a policy network: planes, a move's index, and their symmetries.
//!
//! `cargo run --release --example learning`

use qipan::gomoku::{Gomoku, Symmetry};
use qipan::xiangqi::{Color, Move, Xiangqi};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The input, and the index of the move that was chosen.
type Sample = (Vec<f32>, usize);
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn xiangqi_samples(random: &mut Xoshiro256PlusPlus) -> Result<Vec<Sample>> {
    let (mut game, mut samples) = (Xiangqi::new(), Vec::new());
    while game.outcome().is_none() {
        let chosen = *game.position().legal_moves().choose(random).ok_or("no move")?;
        // The network always plays Red.
        let (position, mv) = match game.position().side_to_move() {
            Color::Red => (*game.position(), chosen),
            Color::Black => (game.position().flipped(), chosen.flipped()),
        };
        for (position, mv) in [(position, mv), (position.mirrored(), mv.mirrored())] {
            samples.push((position.planes().concat(), mv.index().ok_or("no such move")?));
        }
        game.play(chosen)?;
    }
    Ok(samples)
}

fn gomoku_samples(random: &mut Xoshiro256PlusPlus) -> Result<Vec<Sample>> {
    let (mut game, mut samples) = (Gomoku::default(), Vec::new());
    while let Some(chosen) = game.legal_points().choose(random) {
        for symmetry in Symmetry::ALL {
            let (image, point) = (game.transformed(symmetry), symmetry.point(game.size(), chosen));
            let index = point.and_then(|point| image.size().index_of(point));
            samples.push((image.planes().collect(), index.ok_or("off the board")?));
        }
        game.play(chosen)?;
    }
    Ok(samples)
}

fn main() -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, samples, outputs) in [
        ("xiangqi", xiangqi_samples(&mut random)?, Move::INDICES),
        ("gomoku", gomoku_samples(&mut random)?, Gomoku::default().size().area()),
    ] {
        let (count, inputs) = (samples.len(), samples[0].0.len());
        println!("{name}: {count} samples of {inputs} inputs, for a policy of {outputs}");
    }
    Ok(())
}
