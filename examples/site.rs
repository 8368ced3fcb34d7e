//! What a game site does: referee moves, warn of a repetition, give a hint, and store the game.
//!
//! `cargo run --example site --features serde`

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use qipan::Limits;
use qipan::game::Decision;
use qipan::search::StopHandle;
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{Color, Engine, Move, Notation, Offence, RepetitionRule, Xiangqi};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// However this returns, the guard stops the search.
fn hint(game: Xiangqi) -> Result<Option<Move>> {
    let stop = StopHandle::new();
    let _guard = stop.guard();
    let (mut engine, (sender, answer)) = (Engine::builder().build()?, mpsc::channel());
    let limits = Limits::new().depth(8).stop_on(&stop);
    thread::spawn(move || sender.send(engine.search(&game, limits).best_move()));
    Ok(answer.recv_timeout(Duration::from_secs(10))?)
}

fn main() -> Result<()> {
    let mut game: Xiangqi = "3k5/9/1c7/9/9/9/9/R8/9/5K3 w".parse()?;
    game.set_repetition_rule(RepetitionRule::Mainland);
    game.set_move_limit(Some(100));

    for text in ["车九平八", "C2=1", "b2a2", "a7b7"] {
        game.play_if_ongoing(game.position().parse_move(text)?)?;
        let Some(cycle) = game.cycle() else { continue };
        println!("occurrence {}; going on so is {}", game.repetition_count(), cycle.verdict());
        for color in Color::ALL {
            if let Some(Offence::Chase(victims)) = cycle.offence(color) {
                println!("{color} keeps chasing {victims:?}");
            }
        }
    }
    println!("hint: {:?}", hint(game.clone())?);

    let outcome = game.declare(Decision::Resignation(Color::Black))?;
    let stored = serde_json::to_string(&(&game, outcome))?;
    println!("{stored}\n\n{}", Record::from(&game).to_pgn(Notation::Chinese).data);
    assert_eq!(serde_json::from_str::<(Xiangqi, _)>(&stored)?, (game, outcome));
    Ok(())
}
