//! Moves whose meaning only later moves show.

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::Place;

use crate::{fault, main_line, one, tree};

const TWO_CHARIOTS: &str = "[FEN \"3k5/9/9/9/1R7/9/9/1R7/9/4K4 w\"]\n";
/// `P5.4` fits Red's pawn in WXF, and Red's cannon in Vietnamese.
const PAWN_AND_CANNON: &str = "[FEN \"3k5/9/4P4/9/9/9/9/4C4/9/4K4 w\"]\n";

#[test]
fn later_moves_show_where_ranks_begin() {
    for (text, moves) in [
        ("1. Ra2 Ra9 2. Hc3 Hc8", "a0a1 a9a8 b0c2 b9c7"),
        ("1. Ra2 Ra8 2. Hc2", "a0a2 a9a8 b0c2"),
        ("1. Ra2 Ra8", "a0a2 a9a8"),
        ("1. Ra2 (1. Hc3) Ra9 {rank ten} 2. Hc3", "a0a1 a9a8 b0c2"),
        ("炮二平五\ni10i9\nh1g3\ni9i10", "h2e2 i9i8 h0g2 i8i9"),
    ] {
        assert_eq!(main_line(&one(text)), moves, "{text}");
    }
}

#[test]
fn later_moves_show_which_of_two_pieces_moved() {
    for (text, expected) in [
        ("R8=7 K4+1 R7-5", "1. b5c5 d9d8 2. c5c0 *"),
        ("R8=7 {a} K4+1 R7+7!", "1. b2c2 {a} 1... d9d8 2. c2c9! *"),
        (
            "K5+1 (R8=7 K4+1 (K4+1) R7-4) K4+1",
            "1. e0e1 (1. b5c5 d9d8 (1... d9d8) 2. c5c1) 1... d9d8 *",
        ),
        ("R8+1 K4+1 R8=7 K4-1 R7-6", "1. b5b6 d9d8 2. b6c6 d8d9 3. c6c0 *"),
    ] {
        assert_eq!(tree(&one(format!("{TWO_CHARIOTS}{text}"))), expected);
    }
}

#[test]
fn a_move_that_stays_open_is_not_guessed() {
    for text in ["R8=7 K4+1 K5+1", "R8=7\nxyz"] {
        let error = fault(format!("{TWO_CHARIOTS}{text}"));
        assert!(error.to_string().contains("it fits b2c2 and b5c5"), "{error}");
        assert_eq!(
            (error.place(), main_line(error.partial().unwrap())),
            (Place::Line(2), "".into())
        );
    }
}

#[test]
fn a_later_fault_is_named_for_what_it_is() {
    let error = fault("1. Ra2 Ra9 2. Hc3 Hc8 3. Hg3\nKe5");
    assert_eq!((error.place(), error.faulty_move()), (Place::Line(2), Some((6, "Ke5"))));
    assert_eq!(main_line(error.partial().unwrap()), "a0a1 a9a8 b0c2 b9c7 h0g2");
}

#[test]
fn doubts_that_multiply_are_refused() {
    let turns = "R8+1 K4+1 R8-1 K4-1 ".repeat(2_000);
    let error = fault(format!("{TWO_CHARIOTS}{turns}xyz"));
    assert_eq!(error.faulty_move(), Some((1, "R8+1")));
}

#[test]
fn a_game_longer_than_the_backlog_keeps_its_dialect() {
    let record = one("Ra2 Ra9 Ra1 Ra10\n".repeat(20_000));
    assert_eq!(main_line(&record) + " ", "a0a1 a9a8 a1a0 a8a9 ".repeat(20_000));
}

#[test]
fn a_game_is_in_wxf_or_in_vietnamese() {
    for (text, moves) in [
        ("P5.4", "e7f7"),
        ("P5.4 K4+1 C5+1", "e7f7 d9d8 e2e3"),
        ("P5.4 Tg4.1 P5/4", "e2e6 d9d8 e6e2"),
        ("Tg5.1 Tg4.1 P5.4", "e0e1 d9d8 e2e6"),
        ("[Format \"Vietnamese\"]\nP5.4", "e2e6"),
    ] {
        let record = one(format!("{PAWN_AND_CANNON}{text}"));
        assert_eq!(main_line(&record), moves, "{text}");
        assert_eq!(one(record.to_pgn(Notation::Vietnamese).data), record);
    }
    assert_eq!(fault("1. C2.5 H8+7 2. P5.4").faulty_move(), Some((3, "P5.4")));
}
