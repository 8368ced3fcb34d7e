//! The incremental shapes against their definitions.

use std::collections::{HashMap, HashSet};

use qipan::Game;
use qipan::gomoku::{Gomoku, Point, Rule, Shape, Stone};
use rand::RngExt;

use crate::grid::{DIRECTIONS, Grid, Step};
use crate::samples::{next_point, point, random, scattered, set_up, variants};

/// The shapes by their definitions, remembered by a stretch wider than any rule looks at.
#[derive(Default)]
struct Definitions(HashMap<(Rule, u32), Shape>);

impl Definitions {
    fn shape(&mut self, grid: &mut Grid, point: Point, line: Step) -> Shape {
        let cell =
            |n| grid.step(point, line, n).map_or(3, |at| grid.get(at).map_or(2, |s| s as u32));
        let key = (grid.rule, (-6..=6).fold(0, |key, n| 4 * key + cell(n)));
        self.0.get(&key).copied().unwrap_or_else(|| {
            let shape = self.define(grid, point, line);
            self.0.insert(key, shape);
            shape
        })
    }

    fn define(&mut self, grid: &mut Grid, point: Point, line: Step) -> Shape {
        let stone = grid.get(point).unwrap();
        if grid.wins_along(point, line) {
            return Shape::Five;
        } else if grid.run(point, line) > 5 {
            return Shape::Overline;
        }
        let is_caro = matches!(grid.rule, Rule::Caro | Rule::CaroLong);
        let one_stone_stops = |grid: &mut Grid| {
            let blocks = grid.gaps(point, line, 6);
            blocks
                .iter()
                .any(|&at| grid.with(at, !stone, |g| g.five_points(point, line).is_empty()))
        };
        match grid.five_points(point, line).len() {
            0 => {}
            1 => return Shape::ClosedFour,
            _ if is_caro && one_stone_stops(grid) => return Shape::ClosedFour,
            _ => return Shape::OpenFour,
        }
        // Black in renju may not make two fours in one line, so they make no three open.
        let needs_straight = grid.rule == Rule::Renju && stone == Stone::Black;
        let mut after_one_more = |grid: &mut Grid| match self.shape(grid, point, line) {
            Shape::OpenFour if needs_straight && grid.run(point, line) < 4 => Shape::ClosedFour,
            shape => shape,
        };
        let gaps = grid.gaps(point, line, 4);
        let next: Vec<_> =
            gaps.iter().map(|&at| grid.with(at, stone, &mut after_one_more)).collect();
        let ladder = [
            (Shape::OpenFour, Shape::OpenThree),
            (Shape::ClosedFour, Shape::SleepingThree),
            (Shape::OpenThree, Shape::OpenTwo),
            (Shape::SleepingThree, Shape::SleepingTwo),
            (Shape::OpenTwo, Shape::Single),
            (Shape::SleepingTwo, Shape::Single),
        ];
        let rung = ladder.into_iter().find(|(above, _)| next.contains(above));
        rung.map_or_else(|| dead_shape(grid, point, line), |(_, shape)| shape)
    }

    fn check(&mut self, game: &Gomoku, seen: &mut HashSet<Shape>) {
        let mut grid = Grid::of(game);
        for (point, stone) in game.size().points().flat_map(|at| Stone::ALL.map(|s| (at, s))) {
            let expected = grid.get(point).is_none().then(|| {
                grid.with(point, stone, |grid| DIRECTIONS.map(|line| self.shape(grid, point, line)))
            });
            assert_eq!(game.shapes(point, stone), expected, "{stone} on {point} in {game:?}");
            seen.extend(expected.into_iter().flatten());
        }
    }
}

/// By the most stones in a stretch of up to five that holds `point` and no enemy stone.
fn dead_shape(grid: &Grid, point: Point, line: Step) -> Shape {
    let stone = grid.get(point).unwrap();
    let is_clear = |n: i32| (n.min(0)..=n.max(0)).all(|n| !grid.holds(point, line, n, !stone));
    let stones = |first: i32| {
        (first..first + 5).filter(|&n| is_clear(n) && grid.holds(point, line, n, stone)).count()
    };
    match (-4..=0).map(stones).max().unwrap() {
        1 => Shape::Single,
        2 => Shape::DeadTwo,
        3 => Shape::DeadThree,
        _ => Shape::DeadFour,
    }
}

#[test]
fn play_and_undo_keep_shapes_true_to_their_definitions() {
    let (mut random, mut definitions) = (random(1), Definitions::default());
    let mut seen = HashSet::new();
    for (size, rule) in variants() {
        let density = [random.random_range(0.0..0.4), random.random_range(0.0..0.4)];
        let mut game = scattered(&mut random, size, rule, density).game(Stone::Black);
        for step in 0..60 {
            if game.outcome().is_some() || random.random_bool(0.3) {
                game.undo();
            } else {
                game.play(next_point(&mut random, &Grid::of(&game), game.side_to_move())).unwrap();
            }
            let recount = Grid::of(&game).game(game.side_to_move());
            for (at, stone) in size.points().flat_map(|at| Stone::ALL.map(|s| (at, s))) {
                assert_eq!(game.shapes(at, stone), recount.shapes(at, stone), "{at} in {game:?}");
            }
            assert_eq!(game.key(), recount.key(), "{game:?}");
            assert!(game.forbidden_points().eq(recount.forbidden_points()), "{game:?}");
            assert_eq!(game.legal_moves().is_empty(), game.result().is_some(), "{game:?}");
            if step % 30 == 29 {
                definitions.check(&game, &mut seen);
            }
        }
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
}

#[test]
fn named_shapes_in_a_row() {
    for (black, white, shape, score) in [
        ("f8g8i8j8", "", Shape::Five, 100_000),
        ("f8g8i8", "", Shape::OpenFour, 10_000),
        ("e8g8i8k8", "", Shape::OpenFour, 10_000),
        ("f8g8j8", "", Shape::ClosedFour, 5_000),
        ("f8g8i8", "e8j8", Shape::DeadFour, 500),
        ("g8j8", "", Shape::OpenThree, 200),
        ("g8i8", "e8k8", Shape::SleepingThree, 100),
        ("g8i8", "f8k8", Shape::DeadThree, 50),
        ("k8", "", Shape::OpenTwo, 5),
        ("l8", "", Shape::SleepingTwo, 4),
        ("i8", "g8k8", Shape::DeadTwo, 3),
    ] {
        let game = set_up(Rule::Freestyle, black, white, Stone::Black);
        assert_eq!(game.shapes(point("h8"), Stone::Black).unwrap()[0], shape, "{game:?}");
        assert_eq!(game.point_score(point("h8"), Stone::Black), Some(score), "{game:?}");
        assert_eq!(game.shapes(point("p8"), Stone::Black), None);
    }
}
