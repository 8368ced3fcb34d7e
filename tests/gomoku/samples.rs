//! Seeded random games and set-ups, and helpers for written ones.

use qipan::gomoku::{Engine, Gomoku, Point, Rule, Size, Stone, parse_moves};
use rand::{RngExt, SeedableRng};
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::grid::Grid;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.random_range(0..items.len())]
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap()
}

pub fn engine(threads: usize) -> Engine {
    Engine::builder().hash_mib(1).threads(threads).build().unwrap()
}

/// A 15x15 game after `moves`.
pub fn played(rule: Rule, moves: &str) -> Gomoku {
    let mut game = Gomoku::new(Size::default(), rule);
    points(moves).into_iter().for_each(|point| game.play(point).unwrap());
    game
}

/// A 15x15 board with these stones.
pub fn set_up(rule: Rule, black: &str, white: &str, to_move: Stone) -> Gomoku {
    let stones = |text, stone| points(text).into_iter().map(move |point| (point, stone));
    let stones = stones(black, Stone::Black).chain(stones(white, Stone::White));
    Gomoku::from_stones(Size::default(), rule, stones, to_move).unwrap()
}

/// Every rule on every square board, and on some rectangles.
pub fn variants() -> impl Iterator<Item = (Size, Rule)> {
    let sides = (5..=22).map(|side| (side, side)).chain([(5, 22), (22, 5), (6, 9), (21, 13)]);
    let sizes = sides.map(|(width, height)| Size::new(width, height).unwrap());
    sizes.flat_map(|size| Rule::ALL.iter().map(move |&rule| (size, rule)))
}

/// An empty point, most often near one of `stone`'s, so that lines grow.
pub fn next_point(random: &mut Random, grid: &Grid, stone: Stone) -> Point {
    let own: Vec<Point> = grid.size.points().filter(|&at| grid.get(at) == Some(stone)).collect();
    let mut near = Vec::new();
    if !own.is_empty() && random.random_bool(0.9) {
        near = grid.gaps(pick(random, &own), pick(random, &crate::grid::DIRECTIONS), 2);
    }
    pick(random, &if near.is_empty() { grid.empty_points() } else { near })
}

/// Stones at random with these chances for black and white, less those that would win.
pub fn scattered(random: &mut Random, size: Size, rule: Rule, [black, white]: [f64; 2]) -> Grid {
    let mut grid = Grid::new(size, rule);
    for point in size.points() {
        let draw: f64 = random.random();
        let stone = if draw < black { Stone::Black } else { Stone::White };
        if draw < black + white && !grid.would_win(point, stone) {
            grid.set(point, Some(stone));
        }
    }
    grid
}

/// Checks by the reference rules that `line` is legal and ends in a win for the side to move.
pub fn assert_wins(game: &Gomoku, line: &[Point]) {
    let (mut grid, mut mover, mut winner) = (Grid::of(game), game.side_to_move(), None);
    for &point in line {
        let is_free = game.size().contains(point) && grid.get(point).is_none();
        assert!(is_free && winner.is_none(), "{point} in {line:?} from {game:?}");
        if grid.would_win(point, mover) {
            winner = Some(mover);
        } else if mover == Stone::Black && grid.forbidden(point).is_some() {
            winner = Some(Stone::White);
        }
        grid.set(point, Some(mover));
        mover = !mover;
    }
    assert_eq!(winner, Some(game.side_to_move()), "{line:?} from {game:?}");
}
