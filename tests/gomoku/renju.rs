//! Forbidden points.

use qipan::gomoku::Forbidden::{DoubleFour, DoubleThree, Overline};
use qipan::gomoku::{Rule, Shape, Stone};
use rand::RngExt;

use crate::grid::Grid;
use crate::samples::{point, random, scattered, set_up, variants};

#[test]
fn known_cases() {
    for (black, white, at, verdict) in [
        ("g8i8h7h9", "", "h8", Some(DoubleThree)),
        ("g8i8h7h9", "e8k8", "h8", None),
        ("g8i8h7h9d8l8", "", "h8", None),
        ("a8b8c7c9", "", "c8", None),
        ("g8j8h7h9", "", "h8", Some(DoubleThree)),
        ("g8j8h7h9i5i6i7", "", "h8", None),
        ("g8j8h7h9i4i5i6i7", "", "h8", None),
        ("e8f8g8h7h9", "d8", "h8", None),
        ("e8f8g8h7h9g7i9", "d8", "h8", Some(DoubleThree)),
        ("d8f8h8j8", "", "g8", Some(DoubleFour)),
        ("d8e8h8j8k8", "", "g8", Some(DoubleFour)),
        ("c8d8e8i8j8k8", "", "g8", Some(DoubleFour)),
        ("d8e8f8h8i8", "", "g8", Some(Overline)),
        ("d8e8f8h8i8g4g5g6g7", "", "g8", None),
    ] {
        let game = set_up(Rule::Renju, black, white, Stone::Black);
        assert_eq!(game.forbidden(point(at)), verdict, "{at} in {game:?}");
        assert_eq!(
            Grid::of(&game).forbidden(point(at)),
            verdict,
            "the reference, {at} in {game:?}"
        );
        assert_eq!(game.legal_moves().contains(&point(at)), verdict.is_none());
        assert!(set_up(Rule::Renju, black, white, Stone::White).legal_moves().contains(&point(at)));
        assert_eq!(set_up(Rule::ExactFive, black, white, Stone::Black).forbidden(point(at)), None);
    }
}

#[test]
fn dense_set_ups_agree_with_the_recursive_definition() {
    let (mut random, mut kinds, mut false_double_threes) = (random(3), [0; 3], 0);
    let sizes = variants().filter(|&(_, rule)| rule == Rule::Renju);
    for (size, rule) in sizes.flat_map(|variant| [variant; 40]) {
        let density = [random.random_range(0.15..0.45), random.random_range(0.0..0.1)];
        let mut grid = scattered(&mut random, size, rule, density);
        let game = grid.game(Stone::Black);
        for point in grid.empty_points() {
            let verdict = grid.forbidden(point);
            assert_eq!(game.forbidden(point), verdict, "{point} in {game:?}");
            let shapes = game.shapes(point, Stone::Black).unwrap();
            let threes = shapes.iter().filter(|&&shape| shape == Shape::OpenThree).count();
            match verdict {
                Some(kind) => kinds[kind as usize] += 1,
                None if threes > 1 && !shapes.contains(&Shape::Five) => false_double_threes += 1,
                None => {}
            }
        }
    }
    assert!(kinds.iter().all(|&points| points > 500), "{kinds:?}");
    assert!(false_double_threes > 500, "{false_double_threes}");
}
