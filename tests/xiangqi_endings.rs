//! Textbook endings, played out against the hand evaluation.

use qipan::Limits;
use qipan::xiangqi::{Color, Engine, Evaluator, Position, Xiangqi};

/// About a tenth of a second.
const NODES: u64 = 300_000;

/// A win must come well before the move limit forces it.
const PLIES_TO_WIN: usize = 80;

fn winner(start: Position, network_plays: Color) -> Option<Color> {
    let mut engines = Color::ALL.map(|_| Engine::builder().build().unwrap());
    engines[!network_plays as usize].set_evaluator(Evaluator::hand());
    let mut game = Xiangqi::from(start);
    loop {
        if let Some(outcome) = game.outcome() {
            assert!(outcome.winner().is_none() || game.moves().len() <= PLIES_TO_WIN, "{start}");
            return outcome.winner();
        }
        let mover = game.position().side_to_move();
        let limits =
            Limits::new().nodes(if mover == network_plays { NODES } else { NODES / 5 }).depth(40);
        game.play(engines[mover as usize].search(&game, limits).best_move().unwrap()).unwrap();
    }
}

#[test]
#[ignore = "slow"]
fn won_endings_are_won_and_drawn_ones_held() {
    for line in include_str!("endings.epd").lines().filter(|line| !line.starts_with('#')) {
        let (fen, remarks) = line.split_once(" c0 ").unwrap();
        let is_won = remarks.starts_with("\"win\"");
        let network_plays = if is_won { Color::Red } else { Color::Black };
        assert_eq!(
            winner(fen.parse().unwrap(), network_plays),
            is_won.then_some(Color::Red),
            "{line}"
        );
    }
}
