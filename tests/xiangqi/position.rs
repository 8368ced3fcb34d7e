//! Building, playing, undoing and reflecting positions.

use proptest::proptest;
use qipan::xiangqi::{Bitboard, Color, IllegalMove, Piece, Position, Role, Square};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::mailbox::Mailbox;
use crate::samples::{Random, any_position, cases, crowded_setup, moves, positions, setup};

/// Also compares what equality leaves out: the counters and the redundant bitboards.
fn assert_same(actual: &Position, expected: &Position) {
    let parts = |position: &Position| {
        (
            (position.key(), position.halfmove_clock(), position.fullmove_number()),
            Color::ALL.map(|color| (position.by_color(color), position.king(color))),
            Role::ALL.map(|role| position.by_role(role)),
            position.legal_move_count(),
        )
    };
    assert_eq!(actual, expected);
    assert_eq!(parts(actual), parts(expected), "{expected}");
}

#[test]
fn the_builder_accepts_exactly_the_legal_setups() {
    let mut random = Random::seed_from_u64(5);
    let mut accepted = 0;
    for _ in 0..10_000 {
        let extra = random.random_range(0..40);
        let mut mailbox = crowded_setup(&mut random, extra);
        // One square is overwritten without regard to any rule.
        let color = *Color::ALL.choose(&mut random).unwrap();
        let stray = Role::ALL.get(random.random_range(0..9)).map(|&role| Piece::new(color, role));
        mailbox.board[random.random_range(0..90)] = stray;
        let built = mailbox.builder().build();
        assert_eq!(built.is_ok(), mailbox.is_legal_setup(), "{built:?} from {mailbox:?}");
        if let Ok(position) = built {
            assert_eq!(Mailbox::of(&position), mailbox);
            assert_eq!(
                position.occupied(),
                mailbox.pieces().map(|(at, _)| at).collect::<Bitboard>()
            );
            accepted += 1;
        }
    }
    assert!((1_000..9_000).contains(&accepted), "{accepted} accepted");
}

proptest! {
    #![proptest_config(cases(2_000))]

    #[test]
    fn play_matches_a_fresh_parse_and_undo_restores_everything(before in any_position()) {
        let mut position = before;
        for mv in before.legal_moves() {
            let undo = position.play(mv).unwrap();
            let captured = before.piece_at(mv.to());
            assert_eq!((undo.played(), undo.captured()), (mv, captured));
            assert_eq!(Mailbox::of(&position), Mailbox::of(&before).after(mv));
            let clock = if captured.is_some() { 0 } else { before.halfmove_clock() + 1 };
            let number =
                before.fullmove_number() + u16::from(before.side_to_move() == Color::Black);
            assert_eq!((position.halfmove_clock(), position.fullmove_number()), (clock, number));
            assert_same(&position, &position.to_string().parse().unwrap());
            position.undo(undo).unwrap();
            assert_same(&position, &before);
        }
    }
}

#[test]
fn an_undo_from_another_position_is_refused() {
    let undo = Position::new().play("h2e2".parse().unwrap()).unwrap();
    let mut other = Position::new();
    assert!(other.undo(undo).is_err());
    assert_same(&other, &Position::new());
}

#[test]
fn an_undo_from_a_transposition_or_an_earlier_occurrence_is_refused() {
    let play = |line: &str| {
        let mut position = Position::new();
        let undo =
            moves(line).into_iter().map(|mv| position.play(mv).unwrap()).collect::<Vec<_>>().pop();
        (position, undo.unwrap())
    };
    let (position, undo) = play("b0c2 b9c7 h0g2");
    for other in ["h0g2 b9c7 b0c2", "b0c2 b9c7 h0g2 h9g7 g2h0 g7h9 h0g2"] {
        let (mut other, own) = play(other);
        assert_eq!(other, position);
        assert!(other.undo(undo).is_err());
        assert!(other.undo(own).is_ok());
    }
    assert!(position.to_string().parse::<Position>().unwrap().undo(undo).is_ok());
}

proptest! {
    #![proptest_config(cases(2_000))]

    #[test]
    fn reflections_move_every_piece_and_keep_the_move_count(position in any_position()) {
        let (mirrored, flipped) = (position.mirrored(), position.flipped());
        for (square, piece) in Mailbox::of(&position).pieces() {
            let (file, rank) = (square.file(), square.rank());
            assert_eq!(mirrored.piece_at(Square::new(8 - file, rank).unwrap()), Some(piece));
            let swapped = Piece::new(!piece.color(), piece.role());
            assert_eq!(flipped.piece_at(Square::new(file, 9 - rank).unwrap()), Some(swapped));
        }
        assert_eq!(mirrored.legal_move_count(), position.legal_move_count(), "{position}");
        assert_eq!(flipped.legal_move_count(), position.legal_move_count(), "{position}");
        assert_same(&mirrored.mirrored(), &position);
        assert_same(&flipped.flipped(), &position);
    }
}

#[test]
fn different_positions_have_different_keys() {
    let mut seen = std::collections::HashMap::new();
    for position in positions(8) {
        let mailbox = Mailbox::of(&position);
        assert_eq!(*seen.entry(position.key()).or_insert(mailbox), mailbox);
    }
}

/// Users store keys in books and databases, so these values must never change.
#[test]
fn keys_are_pinned() {
    let start = Position::new();
    assert_eq!(start.key(), 0xa396_bc00_04d3_7ee1);
    assert_eq!(start.after("h2e2".parse().unwrap()).unwrap().key(), 0x6129_1310_6a27_4757);
    assert_eq!(setup("Ke0 kd9").key(), 0x407f_fe5f_3a36_4400);
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let start = Position::new();
    let cases = [
        (start, "e4e5", IllegalMove::NoPiece(Square::E4)),
        (start, "a6a5", IllegalMove::WrongTurn(Color::Red)),
        (start, "a0a3", IllegalMove::OwnPiece(Square::A3)),
        (start, "a0a0", IllegalMove::OwnPiece(Square::A0)),
        (start, "b0d1", IllegalMove::OutOfReach(Role::Horse, Square::D1)),
        (start, "a3b3", IllegalMove::OutOfReach(Role::Pawn, Square::B3)),
        (start, "b2b7", IllegalMove::OutOfReach(Role::Cannon, Square::B7)),
        (setup("Kf0 kd9"), "f0g0", IllegalMove::OutOfReach(Role::King, Square::G0)),
        (setup("Kf0 Bc4 kd9"), "c4e6", IllegalMove::OutOfReach(Role::Elephant, Square::E6)),
        (setup("Ke0 Re1 re7 kd9"), "e1a1", IllegalMove::KingInCheck),
        (setup("Ke0 Ra1 ce7 kd9"), "a1e1", IllegalMove::KingInCheck),
        (setup("Ke0 Rf1 nf2 kd9"), "f1a1", IllegalMove::KingInCheck),
        (setup("Ke0 kd9"), "e0d0", IllegalMove::FacingKings),
        (setup("Ke0 Ne4 ke9"), "e4c5", IllegalMove::FacingKings),
    ];
    for (before, mv, cause) in cases {
        let mut position = before;
        assert_eq!(position.play(mv.parse().unwrap()), Err(cause), "{mv} in {before}");
        assert_same(&position, &before);
    }
}
