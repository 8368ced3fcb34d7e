//! Plays random legal moves until the rules end the game.
//!
//! `cargo run --example random_playout -- [SEED]`

use qipan::xiangqi::Xiangqi;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse());
    let mut random =
        Xoshiro256PlusPlus::seed_from_u64(seed.map_err(|_| "the seed is a whole number")?);
    let mut game = Xiangqi::new();
    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let moves = game.position().legal_moves();
        let mv = *moves.choose(&mut random).expect("a game that goes on has a move");
        game.play(mv)?;
        print!("{mv} ");
    };
    println!("\n{}\n{outcome} after {} plies", game.position(), game.moves().len());
    Ok(())
}
