//! Outcomes and moves.

use std::collections::{HashMap, HashSet};

use qipan::nim::{OPENING, Outcome, Solver};

use crate::reference::{self, Minimax};
use crate::solver;

#[test]
fn every_small_position_agrees_with_minimax() {
    let named = ["any", "prime", "grundy", "take:1,3,4", "take:2,5", "octal:0.77", "octal:0.137"];
    let rules = named.map(String::from).into_iter().chain(reference::random_codes(25, 4));
    for (rule, misere) in rules.flat_map(|rule| [(rule.clone(), false), (rule, true)]) {
        let mut solver = solver(&rule).misere(misere);
        let mut minimax = Minimax { rule: &rule, misere, known: HashMap::new() };
        for number in 0..4 * 6 * 9 {
            let heaps = [number % 4, number / 24, number / 4 % 6];
            let case = format!("{rule} {heaps:?}, misere {misere}");
            let won = solver.outcome(&heaps).unwrap() == Outcome::Win;
            assert_eq!(won, minimax.is_won(heaps.to_vec()), "{case}");

            let legal = minimax.moves(&heaps);
            let mut expected: Vec<_> = legal.iter().copied().filter(|each| each.2).collect();
            let moves = solver.winning_moves(&heaps).unwrap();
            let mut moves: Vec<_> = moves.map(|each| (each.index, each.leaves, true)).collect();
            expected.sort_unstable();
            moves.sort_unstable();
            assert_eq!(moves, expected, "{case}");

            match solver.choose_move(&heaps, number).unwrap() {
                Some(each) => assert!(legal.contains(&(each.index, each.leaves, won)), "{case}"),
                None => assert!(legal.is_empty(), "{case}"),
            }
        }
    }
}

#[test]
fn a_period_hides_no_winning_move() {
    for rule in ["octal:0.77", "octal:0.137", "octal:4.3", "prime"] {
        let (mut solver, values) = (solver(rule), reference::values(rule, 600));
        solver.period().unwrap();
        for (heap, other) in (0..600).step_by(7).flat_map(|a| (0..16).map(move |b| (a, b))) {
            let value = |heap: u64| values[heap as usize];
            let mut expected = reference::options(rule, heap);
            expected.retain(|&[a, b]| value(a) ^ value(b) == value(other));
            let moves = solver.winning_moves(&[heap, other]).unwrap();
            let moves = moves.filter(|each| each.index == 0).map(|each| each.leaves);
            assert_eq!(moves.collect::<HashSet<_>>(), expected.into_iter().collect(), "{rule}");
        }
    }
}

#[test]
fn huge_heaps_are_played_at_once() {
    for rule in ["any", "prime", "take:2,4,7", "octal:0.77", "octal:0.137", "octal:0.156"] {
        let mut solver = solver(rule);
        for offset in 0..40 {
            let heaps = [u64::MAX - offset, offset / 2, 1 << 40];
            let moves: Vec<_> = solver.winning_moves(&heaps).unwrap().take(60).collect();
            assert_eq!(moves.is_empty(), solver.value(&heaps) == Ok(0), "{rule} {heaps:?}");
            for winning in moves {
                assert_eq!(solver.value(&winning.applied_to(&heaps).unwrap()), Ok(0));
            }
        }
        assert!(solver.choose_move(&[u64::MAX; 2], 1).unwrap().is_some());
    }
    assert_eq!(solver("any").misere(true).outcome(&[u64::MAX; 2]), Ok(Outcome::Loss));
}

#[test]
fn the_seed_decides_the_move_in_a_lost_position() {
    let mut solver = Solver::default();
    assert_eq!(solver.outcome(&OPENING), Ok(Outcome::Win));
    let mut choose = |seed| solver.choose_move(&[7, 7], seed).unwrap().unwrap();
    assert_eq!(choose(5), choose(5));
    assert_eq!((0..300).map(choose).collect::<HashSet<_>>().len(), 10);
}
