//! The m,n,k solver.

use std::time::Duration;

use qipan::search::StopHandle;
use qipan::tictactoe::{Position, Rules, Value, solve, solve_until};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::minimax::{Minimax, after, all_positions};

const HANG_GUARD: Duration = Duration::from_secs(300);

fn rules((width, height, line): (usize, usize, usize)) -> Rules {
    Rules::new(width, height, line).unwrap()
}

fn check(position: Position, minimax: &mut Minimax) -> Value {
    let (solution, value) = (solve(&position, HANG_GUARD), minimax.value(position));
    assert_eq!(solution.value(), Some(value), "{:?}\n{position}", position.rules());
    assert_eq!(solution.best_move().is_none(), position.result().is_some());
    if let Some(cell) = solution.best_move() {
        assert_eq!(-minimax.value(after(position, cell)), value, "{cell} in\n{position}");
    }
    value
}

/// Random play that leaves neither side a win at once, since such positions need no search.
fn quiet_position(rules: Rules, empty: usize, random: &mut Random) -> Position {
    let mut position = Position::new(rules);
    let is_over = |position: Position| position.result().is_some();
    for _ in empty..rules.cells() {
        let mut options: Vec<_> = position.legal_moves().map(|c| after(position, c)).collect();
        position = loop {
            if options.is_empty() {
                return quiet_position(rules, empty, random);
            }
            let next = options.swap_remove(random.random_range(0..options.len()));
            if !is_over(next) && !next.legal_moves().any(|cell| is_over(after(next, cell))) {
                break next;
            }
        };
    }
    position
}

#[test]
fn every_position_of_small_boards_agrees_with_minimax() {
    let tiny = [(1, 1, 1), (2, 2, 1), (2, 2, 3), (1, 8, 2), (9, 1, 3), (3, 3, 2), (5, 2, 3)];
    for game in tiny.into_iter().chain([(4, 3, 3), (3, 4, 3), (4, 3, 4)]) {
        let mut minimax = Minimax::default();
        for position in all_positions(rules(game)) {
            check(position, &mut minimax);
        }
    }
}

#[test]
fn late_positions_of_larger_boards_agree_with_minimax() {
    let mut random = Random::seed_from_u64(1);
    let mut values = [0; 3];
    for game in [(4, 4, 4), (5, 4, 4), (5, 5, 4), (4, 7, 4), (6, 6, 4), (7, 7, 5), (8, 8, 5)] {
        for round in 0..90 {
            let position = quiet_position(rules(game), 8 + round % 3, &mut random);
            values[check(position, &mut Minimax::default()) as usize] += 1;
        }
    }
    assert!(values.iter().all(|&count| count > 0), "{values:?}");
}

/// Minimax can't reach these, but a false cut shows as a value that no move backs up.
#[test]
fn earlier_positions_are_worth_their_best_move() {
    let mut random = Random::seed_from_u64(2);
    for (game, empty) in [((5, 5, 4), 20), ((6, 5, 4), 21), ((7, 4, 4), 20), ((7, 7, 5), 25)] {
        for round in 0..100 {
            let position = quiet_position(rules(game), empty + round % 2, &mut random);
            let worth = |cell| -solve(&after(position, cell), HANG_GUARD).value().unwrap();
            let solution = solve(&position, HANG_GUARD);
            assert_eq!(solution.value(), position.legal_moves().map(worth).max(), "\n{position}");
            assert_eq!(solution.value(), solution.best_move().map(worth), "\n{position}");
        }
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    let wins = [(4, 3, 3), (4, 4, 3), (6, 5, 4), (5, 6, 4), (6, 6, 4), (7, 7, 4)];
    let fours = [(4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4), (7, 4, 4)];
    let others = [(8, 2, 3), (5, 5, 5), (6, 5, 5), (6, 6, 5), (6, 6, 6), (7, 7, 5)];
    for (games, value) in [(&wins[..], Value::Win), (&fours, Value::Draw), (&others, Value::Draw)] {
        for &game in games {
            let position = Position::new(rules(game));
            assert_eq!(solve(&position, HANG_GUARD).value(), Some(value), "{game:?}");
        }
    }
}

#[test]
fn the_extreme_boards_are_solved() {
    let value = |game| solve(&Position::new(rules(game)), Duration::MAX).value().unwrap();
    assert_eq!([(8, 8, 1), (8, 8, 2), (8, 8, 3)].map(value), [Value::Win; 3]);
    assert_eq!([(64, 1, 64), (1, 64, 3), (8, 8, usize::MAX)].map(value), [Value::Draw; 3]);
}

#[test]
fn without_time_there_is_a_move_but_no_value() {
    let solution = solve(&Position::new(rules((8, 8, 5))), Duration::ZERO);
    assert!(solution.value().is_none() && solution.best_move().is_some());
}

#[test]
fn a_stop_is_like_the_end_of_time() {
    let handle = StopHandle::new();
    handle.stop();
    let solution = solve_until(&Position::new(rules((8, 8, 5))), Duration::MAX, &handle);
    assert!(solution.value().is_none() && solution.best_move().is_some());
}
