//! Levels: seeded, varied, and in order of strength.

use std::collections::HashSet;
use std::time::Duration;

use qipan::game::{Game, GameResult, Side};
use qipan::gomoku::Gomoku;
use qipan::search::{Engine, Request, Strategy};
use qipan::xiangqi::Xiangqi;
use qipan::{Level, Limits, gomoku, tictactoe, xiangqi};

fn play<S: Strategy>(mut game: S::Game, levels: [Level; 2], seed: u64, plies: usize) -> S::Game {
    let mut engines = [(); 2].map(|()| Engine::<S>::builder().hash_mib(1).build().unwrap());
    for _ in 0..plies {
        if game.result().is_none() {
            let side = game.side_to_move() as usize;
            let request = Request::new(Limits::new().nodes(5_000)).level(levels[side], seed);
            let report = engines[side].search(&game, request);
            assert!(report.lines.len() == 1 && report.nodes <= 5_000);
            game.make(report.best_move().unwrap());
        }
    }
    game
}

fn check_that_only_the_level_counts<S: Strategy>(game: S::Game) {
    let engine = |threads| Engine::<S>::builder().hash_mib(1).threads(threads).build().unwrap();
    for level in Level::all().take(5) {
        let mut used = engine(2);
        used.search(&game, Limits::new().nodes(20_000));
        let [fresh, after_hint] = [engine(1), used].map(|mut engine| {
            let report = engine.search(&game, Request::new(Limits::new()).level(level, 1));
            (report.lines, report.nodes)
        });
        assert_eq!(fresh, after_hint, "level {level}");
    }
}

fn check<S: Strategy>(start: S::Game) {
    for level in Level::all() {
        let opening = |seed| play::<S>(start.clone(), [level; 2], seed, 10).key();
        assert_eq!(opening(1), opening(1));
        assert!((0..6).map(opening).collect::<HashSet<_>>().len() > 2, "level {level}");
    }
    check_that_only_the_level_counts::<S>(play::<S>(start.clone(), [Level::FULL; 2], 1, 4));
    for seed in 0..3 {
        let game = play::<S>(start.clone(), [Level::BEGINNER, Level::new(5).unwrap()], seed, 300);
        assert_eq!(game.result(), Some(GameResult::Win(Side::Second)));
    }
}

#[test]
fn xiangqi_levels() {
    check::<xiangqi::Searcher>(Xiangqi::new());
}

#[test]
fn gomoku_levels() {
    check::<gomoku::Searcher>(Gomoku::default());
}

#[test]
fn full_strength_never_loses_tic_tac_toe() {
    let mut results = HashSet::new();
    for seed in 0..200 {
        let mut position = tictactoe::Position::default();
        let level = |side| if side == Side::First { Level::new(4).unwrap() } else { Level::FULL };
        while let Some(cell) =
            tictactoe::choose_move(&position, level(position.side_to_move()), seed, Duration::MAX)
        {
            position.play(cell).unwrap();
        }
        results.insert(position.result().unwrap());
    }
    assert_eq!(results, HashSet::from([GameResult::Draw, GameResult::Win(Side::Second)]));
}
