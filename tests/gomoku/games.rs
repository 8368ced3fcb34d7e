//! Whole games: their text, their images, and their numbers.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use qipan::game::Decision;
use qipan::gomoku::{Gomoku, Move, Point, Rule, Size, Stone, Symmetry};

prop_compose! {
    fn any_game()(
        width in 5..9u8,
        height in 5..9u8,
        rule in prop::sample::select(Rule::ALL),
        set_up in 0..4usize,
        choices in prop::collection::vec(prop::option::weighted(0.9, any::<Index>()), 0..70),
        resigns: bool,
    ) -> Gomoku {
        let size = Size::new(width, height).unwrap();
        let stones = size.points().step_by(3).take(set_up).map(|point| (point, Stone::White));
        let mut game = Gomoku::from_stones(size, rule, stones, Stone::ALL[set_up % 2]).unwrap();
        for choice in choices {
            let point = choice.and_then(|choice| size.point_at(choice.index(size.area())));
            let _ = game.play_move(point.map_or(Move::Pass, Move::Place));
        }
        if resigns {
            let _ = game.declare(Decision::Resignation(Stone::White));
        }
        game
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_game_comes_back_from_its_text(game in any_game()) {
        let mut read: Gomoku = game.to_text().parse().unwrap();
        assert_eq!((&read, read.key(), read.outcome()), (&game, game.key(), game.outcome()));
        assert_eq!(game.legal_points().count() == 0, game.outcome().is_some());
        assert!(read.undo_move().is_none() || read != game);
    }

    #[test]
    fn a_symmetry_carries_stones_moves_and_outcome(game in any_game()) {
        for symmetry in Symmetry::ALL {
            let image = game.transformed(symmetry);
            let carry = |point| symmetry.point(game.size(), point).unwrap();
            let mut moves: Vec<Point> = game.legal_points().map(carry).collect();
            moves.sort();
            assert_eq!((image.legal_moves(), image.outcome()), (moves, game.outcome()));
            assert_eq!(image.transformed(symmetry.inverse()), game);
            let planes: Vec<bool> = image.planes().collect();
            assert_eq!(planes.iter().filter(|&&one| one).count(), game.stones().count());
            for (point, stone) in game.stones() {
                let index = image.size().index_of(carry(point)).unwrap();
                assert!(planes[stone as usize * game.size().area() + index]);
            }
        }
    }
}

#[test]
fn the_eight_images_of_a_point_differ() {
    let (size, point) = (Size::default(), "b1".parse().unwrap());
    let images = Symmetry::ALL.map(|symmetry| symmetry.point(size, point).unwrap().to_string());
    assert_eq!(images, ["b1", "n1", "b15", "n15", "a2", "a14", "o2", "o14"]);
    let outside = "p1".parse().unwrap();
    assert_eq!((Symmetry::ALL[1].point(size, outside), size.index_of(outside)), (None, None));
    assert_eq!(size.point_at(225), None);
}
