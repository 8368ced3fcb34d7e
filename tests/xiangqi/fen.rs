//! The text forms of positions and moves.

use qipan::xiangqi::{Color, FenError, Move, Piece, Position, Role, SetupError, Square};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::samples::{Random, positions};

const BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

#[test]
fn fens_survive_a_round_trip() {
    for position in positions(9) {
        let read: Position = position.to_string().parse().unwrap();
        assert_eq!((read, read.to_string()), (position, position.to_string()));
    }
}

#[test]
fn every_usual_spelling_is_read() {
    let western = BOARD.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    let tails = [
        ("", "w - - 0 1"),
        (" w", "w - - 0 1"),
        (" r", "w - - 0 1"),
        (" B", "b - - 0 1"),
        (" b - -", "b - - 0 1"),
        (" w 7 12", "w - - 7 12"),
        (" w - - 7", "w - - 7 1"),
        (" w - - 0 0", "w - - 0 1"),
        ("[] b - - 3 4", "b - - 3 4"),
        ("\t b  -  -  3  4 \r\n", "b - - 3 4"),
    ];
    for board in [BOARD.to_owned(), western, format!("\u{feff} {BOARD}")] {
        for (tail, written) in tails {
            let position: Position = format!("{board}{tail}").parse().unwrap();
            assert_eq!(position.to_string(), format!("{BOARD} {written}"));
        }
    }
}

#[test]
fn a_bad_fen_names_its_cause() {
    let red = |role| Piece::new(Color::Red, role);
    let misplaced = |role, square| SetupError::Misplaced(red(role), square).into();
    let cases = [
        (" ", FenError::Empty),
        ("3k5/9/4K4 w", FenError::RankCount(3)),
        ("3k5/9/9/9/9/9/9/9/9/4K4/9 w", FenError::RankCount(11)),
        ("3k4/9/9/9/9/9/9/9/9/4K4 w", FenError::RankWidth(9)),
        ("3k5/9/9/9/9/9/9/9/9p/4K4 w", FenError::RankWidth(1)),
        ("3k5/9/9/9/9/9/9/9/9/3QK4 w", FenError::Character('Q')),
        ("3k5/9/9/9/9/9/9/9/09/4K4 w", FenError::Character('0')),
        ("3k5/9/9/9/9/9/9/9/9/4帅4 w", FenError::Character('帅')),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", FenError::SideToMove("x".into())),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1", FenError::Counter("-1".into())),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 65536", FenError::Counter("65536".into())),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 x", FenError::Trailing("x".into())),
        ("9/9/9/9/9/9/9/9/9/4K4 w", SetupError::MissingKing(Color::Black).into()),
        ("3k5/9/9/9/9/9/9/9/9/4KK3 w", SetupError::TooMany(red(Role::King)).into()),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", SetupError::TooMany(red(Role::Chariot)).into()),
        ("3k5/9/9/9/9/9/9/9/9/K8 w", misplaced(Role::King, Square::A0)),
        ("3k5/9/9/9/9/9/9/9/3A5/4K4 w", misplaced(Role::Advisor, Square::D1)),
        ("3k5/9/9/9/9/9/9/9/9/B3K4 w", misplaced(Role::Elephant, Square::A0)),
        ("3k5/9/9/9/9/9/1P7/9/9/4K4 w", misplaced(Role::Pawn, Square::B3)),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", SetupError::FacingKings.into()),
        ("R2k5/9/9/9/9/9/9/9/9/4K4 w", SetupError::WaitingSideInCheck(Color::Black).into()),
    ];
    for (fen, error) in cases {
        assert_eq!(fen.parse::<Position>(), Err(error), "{fen}");
    }
}

#[test]
fn a_damaged_fen_is_refused_or_read_as_a_sound_position() {
    let mut random = Random::seed_from_u64(10);
    let alphabet: Vec<char> = "kKrRpPaB0129/ -wb[]é\0".chars().collect();
    for position in positions(10) {
        let mut text: Vec<char> = position.to_string().chars().collect();
        let at = random.random_range(0..text.len());
        let count = random.random_range(0..3);
        text.splice(at..=at, alphabet.sample(&mut random, count).copied());
        if let Ok(read) = String::from_iter(text).parse::<Position>() {
            assert!(crate::mailbox::Mailbox::of(&read).is_legal_setup(), "{read}");
        }
    }
}

#[test]
fn moves_are_iccs_in_either_case() {
    for text in ["h2e2", "H2E2", "h2-e2", "H2-E2"] {
        assert_eq!(text.parse(), Ok(Move::new(Square::H2, Square::E2)));
    }
    assert_eq!(Move::new(Square::A0, Square::I9).to_string(), "a0i9");
    for text in ["", "h2", "h2e", "j2e2", "h10g8", "h2e2q", "h2xe2", "炮2"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}
