//! The game type: turns, legality and the winner.

use qipan::game::Side;
use qipan::nim::{IllegalMove, Nim, Outcome, Rule};
use qipan::search::GenericEngine;
use qipan::{Limits, Score};

const RULES: [&str; 6] = ["any", "prime", "take:1,3,4", "octal:0.77", "octal:4.07", "grundy"];

#[test]
fn a_move_is_allowed_exactly_if_it_is_listed() {
    for rule in RULES.map(|rule| rule.parse::<Rule>().unwrap()) {
        for (heap, a, b) in (0..12 * 14 * 14).map(|n| (n / 196, n / 14 % 14, n % 14)) {
            let is_listed = rule.options(heap).any(|leaves| leaves == [a.max(b), a.min(b)]);
            assert_eq!(
                rule.move_in(&[heap], 0, [a, b]).is_some(),
                is_listed,
                "{rule} {heap} {a} {b}"
            );
        }
    }
}

#[test]
fn every_move_reads_back_and_can_be_undone() {
    for rule in RULES {
        let start = Nim::new(rule.parse().unwrap(), [5, 0, 9]);
        for mv in start.legal_moves() {
            let mut game = start.clone();
            assert_eq!(game.parse_move(&mv.short()), Ok(mv));
            game.play(mv).unwrap();
            assert_eq!(game.side_to_move(), Side::Second);
            assert_eq!(game.play(mv), Err(IllegalMove::NoSuchHeap));
            assert_eq!((game.undo(), &game), (Some(mv), &start));
        }
    }
}

#[test]
fn a_huge_heap_is_played_at_once() {
    let mut game = Nim::new("any".parse().unwrap(), [u64::MAX]);
    assert_eq!(game.parse_move("0 1"), Err(IllegalMove::NoSuchHeap));
    assert_eq!(game.parse_move("1 1 1 1"), Err(IllegalMove::Unreadable));
    game.play(game.parse_move(&format!("1:{}", u64::MAX)).unwrap()).unwrap();
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::First));
}

#[test]
fn the_generic_search_agrees_with_the_solver() {
    let mut engine = GenericEngine::<Nim>::builder().hash_mib(1).build().unwrap();
    for (rule, misere, heap) in (0..48).map(|n| (RULES[n % 6], n / 6 % 2 == 1, n as u64 / 12)) {
        let game = Nim::new(rule.parse().unwrap(), [heap, 4]).misere(misere);
        engine.clear();
        let score = engine.search(&game, Limits::new().depth(12)).score;
        let is_won = game.solver().outcome(game.heaps()) == Ok(Outcome::Win);
        assert_eq!(matches!(score, Score::WinIn(_)), is_won, "{game:?}");
    }
}
