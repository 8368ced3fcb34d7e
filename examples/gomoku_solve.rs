//! Looks for a forced win in freestyle gomoku: `cargo run --release --example gomoku_solve [MOVES]`.

use std::error::Error;
use std::time::Duration;

use qipan::Limits;
use qipan::gomoku::{Engine, Gomoku, Solution, parse_moves};

fn main() -> Result<(), Box<dyn Error>> {
    let moves = std::env::args().nth(1).unwrap_or_else(|| "h8h9i7g8j8a1".to_owned());
    let mut game = Gomoku::default();
    for point in parse_moves(&moves)? {
        game.play(point)?;
    }
    let mover = game.side_to_move();
    let mut engine = Engine::builder().build()?;
    match engine.solve(&game, Limits::new().time(Duration::from_secs(5))) {
        Solution::Win(line) => {
            println!("{mover} wins by {line:?}");
            line.into_iter().try_for_each(|point| game.play(point))?;
        }
        Solution::Loss => println!("{mover} loses"),
        _ => println!("nothing is proved"),
    }
    println!("{game}");
    Ok(())
}
