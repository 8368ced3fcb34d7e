//! The classic one-ply player.

use qipan::gomoku::{Gomoku, Point, Rule, Stone};
use rand::RngExt;

use crate::grid::Grid;
use crate::samples::{pick, played, point, random, scattered, set_up, variants};

#[test]
fn it_makes_five_or_takes_the_best_score_and_its_own_on_a_tie() {
    let mut random = random(4);
    for (size, rule) in variants().flat_map(|variant| [variant; 5]) {
        let (density, us) = (random.random_range(0.02..0.3), pick(&mut random, &Stone::ALL));
        let game = scattered(&mut random, size, rule, [density; 2]).game(us);
        let mut grid = Grid::of(&game);
        let mut legal = grid.empty_points();
        legal.retain(|&point| us == Stone::White || grid.forbidden(point).is_none());
        let chosen = game.classic_move().unwrap();
        assert!(legal.contains(&chosen), "{chosen} in {game:?}");
        if legal.iter().any(|&point| grid.would_win(point, us)) {
            assert!(grid.would_win(chosen, us), "{chosen} in {game:?}");
            continue;
        }
        let score = |point: Point, stone| -> u32 {
            game.shapes(point, stone).unwrap().iter().map(|shape| shape.score()).sum()
        };
        let [own, theirs] = [us, !us].map(|s| legal.iter().map(|&at| score(at, s)).max().unwrap());
        let side = if own >= theirs { us } else { !us };
        assert_eq!(score(chosen, side), own.max(theirs), "{chosen} in {game:?}");
    }
}

#[test]
fn known_choices() {
    assert_eq!(Gomoku::default().classic_move(), Some(point("h8")));
    assert_eq!(played(Rule::Freestyle, "a1a9b1b9c1c9d1").classic_move(), Some(point("e1")));
    let their_double_five =
        set_up(Rule::Freestyle, "a1b1c1d1", "a9b9c9d9e10e11e12e13", Stone::Black);
    assert_eq!(their_double_five.classic_move(), Some(point("e1")));
}
