//! Passes, symmetry and level positions.

use qipan::gomoku::{Balance, Gomoku, Move, Rule, Size, Stone, parse_line};
use qipan::{Limits, Score};

use crate::samples::{engine, played, point, points, set_up};

#[test]
fn passes_are_played_listed_and_taken_back() {
    let (mut game, line) = (Gomoku::default(), parse_line("pass h8PASS,i9 j10passpass").unwrap());
    let mut keys = Vec::new();
    for &mv in &line {
        keys.push(game.key());
        game.play_move(mv).unwrap();
    }
    assert_eq!((game.history(), Vec::from_iter(game.moves())), (line.clone(), points("h8i9j10")));
    assert_eq!(game.key(), set_up(Rule::Freestyle, "j10", "h8i9", Stone::White).key());

    let mut stone_by_stone = game.clone();
    assert_eq!((stone_by_stone.undo(), stone_by_stone.key()), (Some(point("j10")), keys[4]));
    for (mv, key) in line.into_iter().zip(keys).rev() {
        assert_eq!((game.undo_move(), game.key()), (Some(mv), key));
    }
    assert_eq!(game.undo_move(), None);
    assert!(played(Rule::Freestyle, "a1a9b1b9c1c9d1d9e1").play_move(Move::Pass).is_err());
}

#[test]
fn symmetric_moves_are_grouped() {
    let count = |moves| played(Rule::Renju, moves).distinct_moves().len();
    assert_eq!(["", "h8", "h8h9", "h8i9", "h8j9"].map(count), [36, 35, 118, 118, 223]);
    assert!(played(Rule::Renju, "h8").distinct_moves().contains(&points("i9g9i7g7")));
    assert_eq!(Gomoku::new(Size::new(6, 5).unwrap(), Rule::Caro).distinct_moves().len(), 9);
}

#[test]
fn balancing_comes_near_its_goal() {
    let (game, limits) = (played(Rule::Freestyle, "h8i9"), Limits::new().nodes(150_000));
    let misses =
        [(1, 0), (1, -250), (1, -500), (3, 0), (3, -400), (3, 400)].map(|(moves, goal)| {
            let found =
                engine(1).balance(&game, Balance::new(moves).goal(goal), limits.clone()).unwrap();
            let mut after = game.clone();
            found.moves.iter().for_each(|&point| after.play(point).unwrap());
            let Score::Points(points) =
                -engine(1).search(&after, Limits::new().nodes(20_000)).score
            else {
                panic!("{found:?} decides the game");
            };
            assert_eq!(found.moves.len(), moves);
            points.abs_diff(goal)
        });
    // Two searches of one position differ by 100 or so. Ignoring the goal would miss by 250 or more.
    assert!(misses.iter().sum::<u32>() <= 150 * misses.len() as u32, "{misses:?}");
    let over = played(Rule::Freestyle, "a1a9b1b9c1c9d1d9e1");
    assert_eq!(engine(1).balance(&over, Balance::new(2), Limits::new()), None);
    assert!(engine(1).balance(&game, Balance::new(1), Limits::new().depth(1)).is_some());
}
