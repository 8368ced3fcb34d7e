//! Moves and attacks against the mailbox.

use proptest::proptest;
use qipan::xiangqi::{Bitboard, Color, Move, Position, Square};

use crate::mailbox::Mailbox;
use crate::samples::{any_position, cases, positions};

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.into_iter().collect();
    moves.sort();
    moves
}

#[test]
fn lists_and_counts_agree_with_the_mailbox() {
    let (mut double_checks, mut without_moves) = (0, 0);
    for position in positions(1) {
        let legal = Mailbox::of(&position).legal_moves();
        let landing =
            |on: Bitboard| sorted(legal.iter().copied().filter(|mv| on.contains(mv.to())));
        let (occupied, half) = (position.occupied(), Bitboard::half(Color::Red));
        assert_eq!(sorted(position.legal_moves()), landing(Bitboard::FULL), "{position}");
        assert_eq!(sorted(position.legal_captures()), landing(occupied), "{position}");
        assert_eq!(sorted(position.legal_quiets()), landing(!occupied), "{position}");
        assert_eq!(sorted(position.legal_moves_to(half)), landing(half), "{position}");
        assert_eq!(position.legal_move_count(), legal.len(), "{position}");
        double_checks += usize::from(position.checkers().len() > 1);
        without_moves += usize::from(legal.is_empty());
    }
    assert!(double_checks > 50 && without_moves > 10, "the samples are too tame");
}

proptest! {
    #![proptest_config(cases(2_000))]

    #[test]
    fn every_pair_of_squares_is_judged_as_by_the_mailbox(position in any_position()) {
        let mailbox = Mailbox::of(&position);
        for from in Square::ALL {
            let targets = position.legal_targets(from);
            for to in Square::ALL {
                let mv = Move::new(from, to);
                let legal = mailbox.is_legal(mv);
                assert_eq!(position.is_legal(mv), legal, "{mv} in {position}");
                assert_eq!(targets.contains(to), legal, "{mv} in {position}");
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(4_000))]

    #[test]
    fn attacks_and_checkers_agree_with_the_mailbox(position in any_position()) {
        let mailbox = Mailbox::of(&position);
        for square in Square::ALL {
            let attacked = Square::ALL.into_iter().filter(|&to| mailbox.attacks(square, to));
            assert_eq!(position.attacks_from(square), attacked.collect(), "{square} in {position}");
            for color in Color::ALL {
                let attackers = mailbox.attackers(color, square).collect();
                assert_eq!(position.attackers(color, square), attackers, "{square} in {position}");
            }
        }
        let checkers = mailbox.attackers(!mailbox.turn, mailbox.king(mailbox.turn)).collect();
        assert_eq!(position.checkers(), checkers, "{position}");
        assert_eq!(position.is_check(), mailbox.in_check(mailbox.turn), "{position}");
    }
}

fn slow_perft(mailbox: &Mailbox, depth: u8) -> u64 {
    match depth {
        0 => 1,
        _ => {
            mailbox.legal_moves().iter().map(|&mv| slow_perft(&mailbox.after(mv), depth - 1)).sum()
        }
    }
}

#[test]
fn perft_and_divide_agree_with_the_mailbox() {
    for (index, position) in positions(4).into_iter().step_by(160).enumerate() {
        let (mailbox, depth) = (Mailbox::of(&position), 1 + index as u8 % 3);
        let mut total = 0;
        for (mv, count) in position.divide(depth) {
            assert_eq!(count, slow_perft(&mailbox.after(mv), depth - 1), "{mv} in {position}");
            total += count;
        }
        assert_eq!(position.perft(depth), total, "{position}");
    }
}

#[test]
fn perft_of_the_start_position() {
    let counts = [0, 1, 2, 3, 4].map(|depth| Position::new().perft(depth));
    assert_eq!(counts, [1, 44, 1_920, 79_666, 3_290_240]);
    assert_eq!(Position::new().divide(0).count(), 0);
}
