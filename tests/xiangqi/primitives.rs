//! What an engine or a learner builds on, against the long way round.

use proptest::prelude::*;
use qipan::xiangqi::{Bitboard, Color, Evaluator, Move, Position, PositionBuilder, Role, Square};

use crate::mailbox::Mailbox;
use crate::samples::{any_position, cases, setup};

proptest! {
    #![proptest_config(cases(1_000))]

    #[test]
    fn a_move_is_foreseen_as_it_turns_out(position in any_position()) {
        let playable = position.playable_moves();
        assert_eq!(playable.as_slice(), &position.legal_moves()[..]);
        for (mv, child) in playable.iter().map(|mv| (mv.mv(), mv.after())) {
            assert_eq!(child.to_string(), position.after(mv).unwrap().to_string());
            assert_eq!(position.gives_check(mv), child.is_check(), "{mv}");
            assert_eq!(position.key_after(mv), child.key(), "{mv}");
            assert_eq!(position.is_capture(mv), child.occupied().len() < position.occupied().len());
            assert_eq!(position.mirrored().after(mv.mirrored()), Ok(child.mirrored()));
            assert_eq!(position.flipped().after(mv.flipped()), Ok(child.flipped()));
            assert_eq!(Move::from_u16(mv.to_u16()), Some(mv));
            assert_eq!(mv.index().and_then(Move::from_index), Some(mv));
            let value = position.exchange(mv);
            assert!(position.exchange_reaches(mv, value) && !position.exchange_reaches(mv, value + 1));
        }
        let mut captures = position.legal_moves();
        captures.retain(|&mv| position.is_capture(mv));
        assert_eq!(&captures[..], position.playable_captures().as_slice());
    }

    #[test]
    fn any_move_can_be_asked_about(position in any_position(), from in 0..90usize, to in 0..90usize) {
        let mv = Move::new(Square::ALL[from], Square::ALL[to]);
        let _ = (position.gives_check(mv), position.key_after(mv), position.exchange(mv));
        assert!(position.exchange_reaches(mv, i32::MIN) && !position.exchange_reaches(mv, i32::MAX));
        assert!(position.is_legal(mv) || position.chased_by(mv).is_empty());
    }

    #[test]
    fn a_position_is_described_as_by_the_mailbox(position in any_position()) {
        let (mailbox, us) = (Mailbox::of(&position), position.side_to_move());
        let is_stuck = mailbox.legal_moves().is_empty();
        assert_eq!(position.is_checkmate(), is_stuck && mailbox.in_check(us));
        assert_eq!(position.is_stalemate(), is_stuck && !mailbox.in_check(us));
        let turned = PositionBuilder::from(position).side_to_move(!us).build().ok();
        assert_eq!(position.after_null_move(), turned);
        for color in Color::ALL.into_iter().filter(|&color| !mailbox.in_check(color)) {
            let exposes = |&square: &Square| {
                let mut without = mailbox;
                without.board[square.index()] = None;
                without.in_check(color) || without.builder().build() == Err(qipan::xiangqi::SetupError::FacingKings)
            };
            let others = position.by_color(color) - position.by_role(Role::King);
            assert_eq!(position.pinned(color), others.into_iter().filter(exposes).collect());
        }
        for (plane, (color, role)) in position.planes::<u8>().iter().zip(Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)))) {
            let bits = plane.iter().rev().fold(0, |bits, &one| bits << 1 | u128::from(one));
            assert_eq!(position.pieces(color, role).to_u128(), bits);
            assert_eq!(Bitboard::from_u128(bits | u128::MAX << 90), position.pieces(color, role));
        }
    }
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn incremental_scores_equal_fresh_ones(actions in prop::collection::vec(0..200usize, 0..500)) {
        for evaluator in [Evaluator::default(), Evaluator::hand()] {
            let mut line = evaluator.incremental(&Position::new());
            for &action in &actions {
                let moves = line.position().legal_moves();
                match action {
                    0..10 => _ = line.play_null_move(),
                    40.. if !moves.is_empty() => line.play(moves[action % moves.len()]).unwrap(),
                    _ => _ = line.undo(),
                }
                if action % 3 == 0 {
                    assert_eq!(line.evaluate(), evaluator.evaluate(line.position()));
                }
            }
            while line.undo() {
                assert_eq!(line.evaluate(), evaluator.evaluate(line.position()));
            }
            assert_eq!(line.position(), &Position::new());
        }
    }
}

/// Users store these numbers in networks and tables, so they must never change.
#[test]
fn the_numbers_of_moves_are_pinned() {
    let all: Vec<Move> = (0..).map_while(Move::from_index).collect();
    assert!(all.len() == 2_086 && all.is_sorted());
    let [first, cannon, none] = ["a0b0", "h2e2", "a0b1"].map(|text| text.parse::<Move>().unwrap());
    assert_eq!((first.index(), none.index()), (Some(0), None));
    assert_eq!((cannon.to_u16(), Move::from_u16(90)), (25 << 8 | 22, None));
}

#[test]
fn both_pieces_before_a_cannon_are_pinned() {
    let pinned = setup("Ke0 Ae1 Be2 Rf1 ce7 ng1 kd9").pinned(Color::Red);
    assert_eq!(pinned, [Square::E1, Square::E2, Square::F1].into_iter().collect());
}
