//! The solvers by fours and by threes, on open boards.

use std::collections::HashSet;

use qipan::gomoku::{Engine, Gomoku, Point, Rule, Size, Solution, Stone};
use qipan::search::Request;
use qipan::{Limits, Score};

use crate::grid::Grid;
use crate::samples::{assert_wins, engine, pick, played, random, scattered};

/// A long win by fours among many fours that lead nowhere.
const MAZE: &str = "l14j13n14j12h13k12l13l12m12j11k11m11j10k10n10h9i9k9l9h8i8k7j8k6k8l6j7";

fn fives(grid: &mut Grid, stone: Stone) -> Vec<Point> {
    grid.empty_points().into_iter().filter(|&point| grid.would_win(point, stone)).collect()
}

fn permitted(grid: &mut Grid, stone: Stone) -> Vec<Point> {
    let empty = grid.empty_points().into_iter();
    empty.filter(|&point| stone == Stone::White || grid.forbidden(point).is_none()).collect()
}

/// Whether `us` wins by fours, by the reference rules. `failed` holds the positions that do not.
fn wins_by_fours(grid: &mut Grid, us: Stone, failed: &mut HashSet<Vec<Option<Stone>>>) -> bool {
    if !fives(grid, us).is_empty() {
        return true;
    } else if !failed.insert(grid.size.points().map(|point| grid.get(point)).collect()) {
        return false;
    }
    permitted(grid, us).into_iter().any(|four| {
        grid.with(four, us, |grid| {
            let threats = fives(grid, us);
            !threats.is_empty()
                && fives(grid, !us).is_empty()
                && permitted(grid, !us).into_iter().all(|reply| {
                    grid.with(reply, !us, |grid| {
                        threats.iter().any(|&five| five != reply && grid.would_win(five, us))
                            || wins_by_fours(grid, us, failed)
                    })
                })
        })
    })
}

/// Scattered stones with no five to be made at once.
fn positions(rule: Rule, side: u8, density: f64) -> impl Iterator<Item = Gomoku> {
    let mut random = random(15);
    std::iter::repeat_with(move || {
        let mut grid = scattered(&mut random, Size::square(side).unwrap(), rule, [density; 2]);
        let us = pick(&mut random, &Stone::ALL);
        let game = grid.game(us);
        (game.outcome().is_none() && fives(&mut grid, us).is_empty()).then_some(game)
    })
    .flatten()
}

#[test]
fn the_search_by_fours_agrees_with_a_plain_one() {
    let mut engine = engine(1);
    for &rule in Rule::ALL {
        let (mut wins, mut long_wins, mut none) = (0, 0, 0);
        for game in positions(rule, 8, 0.19).take(120) {
            let expected =
                wins_by_fours(&mut Grid::of(&game), game.side_to_move(), &mut HashSet::new());
            // What a search that was cut short leaves in the table must not mislead the next.
            let hasty = engine.solve_by_fours(&game, Limits::new().nodes(3));
            assert!(hasty != Solution::NoWin || !expected, "{game:?}");
            match engine.solve_by_fours(&game, Limits::new()) {
                Solution::Win(line) if expected => {
                    assert_wins(&game, &line);
                    wins += 1;
                    long_wins += usize::from(line.len() > 5);
                }
                Solution::NoWin if !expected => none += 1,
                wrong => panic!("{wrong:?} for {game:?}"),
            }
        }
        assert!(wins >= 15 && long_wins >= 1 && none >= 15, "{rule}: {wins}, {long_wins}, {none}");
    }
}

/// Tries every reply at each of the defender's turns in `line`, even those that the proof left out.
pub fn assert_no_defence_escapes(engine: &mut Engine, game: &Gomoku, line: &[Point]) {
    let (attacker, mut game) = (game.side_to_move(), game.clone());
    for &point in line {
        if game.side_to_move() != attacker {
            for defence in game.legal_moves() {
                game.play(defence).unwrap();
                let solution = engine.solve_by_threes(&game, Limits::new().nodes(5_000_000));
                assert!(matches!(solution, Solution::Win(_)), "{defence} escapes in {game:?}");
                game.undo();
            }
        }
        game.play(point).unwrap();
    }
}

#[test]
fn no_defence_escapes_a_win_by_threes() {
    let mut engine = Engine::builder().build().unwrap();
    for &rule in Rule::ALL {
        let mut proofs = 0;
        for game in positions(rule, 10, 0.13).take(100) {
            if engine.solve_by_fours(&game, Limits::new()) == Solution::NoWin
                && let Solution::Win(line) =
                    engine.solve_by_threes(&game, Limits::new().nodes(3_000))
            {
                assert_wins(&game, &line);
                assert_no_defence_escapes(&mut engine, &game, &line);
                proofs += 1;
            }
        }
        assert!(proofs >= 8, "{rule}: only {proofs} proofs were checked");
    }
}

#[test]
fn every_solver_and_the_engine_find_a_long_run_of_fours() {
    let (game, limits) = (played(Rule::Renju, MAZE), Limits::new().nodes(2_000_000));
    for solve in [Engine::solve_by_fours, Engine::solve_by_threes, Engine::solve] {
        let Solution::Win(line) = solve(&mut engine(1), &game, limits.clone()) else { panic!() };
        assert_wins(&game, &line);
    }
    let report = engine(1).search(&game, limits.clone().win_in(225));
    assert!(matches!(report.score, Score::WinIn(_)), "{report:?}");
    assert_wins(&game, &report.lines[0].moves);

    let winner = report.best_move().unwrap();
    let other = engine(1).search(&game, Request::new(limits.nodes(200_000)).ban([winner]));
    assert_ne!(other.best_move(), Some(winner));
}
