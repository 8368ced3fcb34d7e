//! Solves four in a row on a 6×5 board and plays the win out:
//! `cargo run --release --example tictactoe_solve`.

use std::time::Duration;

use qipan::tictactoe::{Error, Position, Rules, solve};

fn main() -> Result<(), Error> {
    let mut position = Position::new(Rules::new(6, 5, 4)?);
    loop {
        let solution = solve(&position, Duration::from_secs(10));
        let (Some(value), Some(cell)) = (solution.value(), solution.best_move()) else { break };
        println!("{:?} plays {cell}: {value}", position.side_to_move());
        position.play(cell)?;
    }
    println!("{position}");
    Ok(())
}
