//! Outcomes, winning lines, keys and illegal moves.

use std::collections::HashMap;

use qipan::gomoku::{Gomoku, IllegalMove, Point, Reason, Rule, Size, Stone};

use crate::grid::{DIRECTIONS, Grid};
use crate::samples::{next_point, played, point, points, random, set_up, variants};

fn winning_lines(grid: &Grid, point: Point) -> Vec<Vec<Point>> {
    let stones = |line| {
        let [before, after] = grid.ends(point, line);
        (before + 1..after).map(|n| grid.step(point, line, n).unwrap()).collect()
    };
    DIRECTIONS.into_iter().filter(|&line| grid.wins_along(point, line)).map(stones).collect()
}

#[test]
fn random_games_end_as_the_rules_say_and_undo_to_the_start() {
    let (mut random, mut endings) = (random(2), [0; 3]);
    for (size, rule) in variants().flat_map(|variant| [variant; 5]) {
        let (mut game, mut grid) = (Gomoku::new(size, rule), Grid::new(size, rule));
        let mut history = Vec::new();
        while game.outcome().is_none() {
            let mover = Stone::ALL[history.len() % 2];
            let point = next_point(&mut random, &grid, mover);
            let foul = grid.forbidden(point).filter(|_| mover == Stone::Black);
            history.push((point, game.key()));
            game.play(point).unwrap();
            grid.set(point, Some(mover));
            let lines = winning_lines(&grid, point);
            let expected = match foul {
                Some(kind) => Some((0, Some(Stone::White), Reason::Forbidden(kind))),
                None if !lines.is_empty() => Some((1, Some(mover), Reason::Five)),
                None => grid.empty_points().is_empty().then_some((2, None, Reason::FullBoard)),
            };
            let outcome = game.outcome().map(|outcome| (outcome.winner(), outcome.reason()));
            assert_eq!(outcome, expected.map(|(_, winner, reason)| (winner, reason)), "{game:?}");
            let is_right = game.winning_line().map_or(lines.is_empty(), |l| lines.contains(&l));
            assert!(is_right, "{:?} in {game:?}", game.winning_line());
            expected.into_iter().for_each(|(ending, ..)| endings[ending] += 1);
        }
        if game.winning_line().is_some() {
            assert_eq!(grid.game(game.side_to_move()).outcome(), game.outcome(), "{game:?}");
        }
        assert!(game.moves().eq(history.iter().map(|&(point, _)| point)));
        for (point, key) in history.into_iter().rev() {
            assert_eq!((game.undo(), game.key(), game.outcome()), (Some(point), key, None));
        }
        assert_eq!((game.undo(), game.stones().count()), (None, 0));
    }
    assert!(endings.iter().all(|&games| games >= 10), "{endings:?}");
}

#[test]
fn each_rule_has_its_own_winning_lines() {
    // In the order of `Rule::ALL`.
    for (black, white, wins) in [
        ("b1c1d1e1f1", "a1", [true; 5]),
        ("a1b1c1d1e1", "f1", [true; 5]),
        ("b1c1d1e1f1", "a1h1", [true; 5]),
        ("b1c1d1e1f1", "a1g1", [true, true, true, false, false]),
        ("b1c1d1e1f1g1", "a1h1", [true, false, false, false, true]),
        ("m1n1o1a2b2", "", [false; 5]),
    ] {
        for (&rule, wins) in Rule::ALL.iter().zip(wins) {
            let game = set_up(rule, black, white, Stone::White);
            assert_eq!(game.winning_line(), wins.then(|| points(black)), "{game:?}");
        }
    }
    let long_white = set_up(Rule::Renju, "", "b1c1d1e1f1g1", Stone::Black);
    assert_eq!(long_white.outcome().unwrap().winner(), Some(Stone::White));
}

#[test]
fn keys_tell_sizes_rules_stones_and_turns_apart() {
    let mut seen = HashMap::new();
    let mut add = |game: Gomoku| assert!(seen.insert(game.key(), ()).is_none(), "{game:?}");
    for (size, rule) in variants() {
        Stone::ALL.into_iter().for_each(|turn| add(Grid::new(size, rule).game(turn)));
    }
    let mut grid = Grid::new(Size::square(22).unwrap(), Rule::Freestyle);
    for (point, stone) in grid.size.points().flat_map(|at| Stone::ALL.map(|s| (at, s))) {
        add(grid.with(point, stone, |grid| grid.game(Stone::Black)));
    }
    assert_eq!(played(Rule::Caro, "h8i9j3a1").key(), played(Rule::Caro, "j3a1h8i9").key());
}

#[test]
fn an_illegal_move_is_named_and_changes_nothing() {
    let mut game = played(Rule::Freestyle, "a1a9b1b9c1c9d1d9e1");
    let (key, size, over) = (game.key(), game.size(), game.outcome().unwrap());
    for (text, error) in [
        ("a9", IllegalMove::Occupied(point("a9"))),
        ("p1", IllegalMove::OffBoard(point("p1"), size)),
        ("a16", IllegalMove::OffBoard(point("a16"), size)),
        ("e9", IllegalMove::GameOver(over)),
    ] {
        assert_eq!((game.play(point(text)), game.key()), (Err(error), key));
    }
    let twice = Stone::ALL.map(|stone| (point("h8"), stone));
    let error = Gomoku::from_stones(size, Rule::Renju, twice, Stone::Black).unwrap_err();
    assert_eq!(error.to_string(), "h8 is occupied");
}

#[test]
fn points_off_the_board_hold_nothing() {
    for (size, rule) in variants() {
        let game = Gomoku::new(size, rule);
        for at in Size::square(22).unwrap().points().filter(|&at| !size.contains(at)) {
            let answers = (game.stone_at(at), game.shapes(at, Stone::Black), game.forbidden(at));
            assert_eq!(answers, (None, None, None), "{at} on {size}");
        }
    }
}
