//! Searches a position for two seconds, and prints the three best lines at each depth.
//!
//! `cargo run --release --example analyse -- [FEN]`

use std::time::Duration;

use qipan::Limits;
use qipan::search::Request;
use qipan::xiangqi::{Engine, Position, Xiangqi};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fen = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let position = if fen.is_empty() { Ok(Position::new()) } else { fen.parse() };
    let game = Xiangqi::from(position.map_err(|error| error.to_string())?);

    let mut engine = Engine::builder().hash_mib(64).build()?;
    let request = Request::new(Limits::new().time(Duration::from_secs(2))).lines(3);
    let report = engine.search_with(&game, request, |progress| {
        println!("depth {}, {} nodes", progress.depth, progress.nodes);
        for line in &progress.lines {
            let moves: Vec<String> = line.moves.iter().map(ToString::to_string).collect();
            println!("{:>12}  {}", line.score, moves.join(" "));
        }
    });
    match report.best_move() {
        Some(mv) => println!("best move {mv} ({})", report.score),
        None => println!("there is no legal move"),
    }
    Ok(())
}
