//! Faults, limits and damaged files.

use std::io::{self, Read};

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Cause, MAX_MOVES, MAX_NESTING, Place, Reader};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::round_trip::random_record;
use crate::{all, main_line, one};

#[test]
fn an_error_names_everything_and_keeps_what_was_read() {
    let file =
        "[Red \"a\"]\nh2e2\n[Red \"b\"]\n1. 炮二平五 马８进７\n2. 车一平二 {x}\n[Red \"c\"]\nc3c4";
    let games: Vec<_> = Reader::new(file.as_bytes()).name("x.pgn").collect();
    let error = games[1].as_ref().unwrap_err();
    assert_eq!((error.game(), error.place()), (2, Place::Line(5)));
    assert_eq!(error.faulty_move(), Some((3, "车一平二")));
    let start = "x.pgn: game 2, line 5: ply 3 (车一平二): it is illegal";
    assert!(error.to_string().starts_with(start), "{error}");
    assert_eq!(main_line(error.partial().unwrap()), "h2e2 h9g7");
    assert_eq!((games.len(), main_line(games[2].as_ref().unwrap()).as_str()), (3, "c3c4"));
}

#[test]
fn each_fault_is_named_and_the_next_game_is_read() {
    for (text, cause) in [
        ("1. h2e2 xyz 2. h0g2", "not written like a move"),
        ("1. xyz", "not written like a move"),
        ("foo bar 1-0", "not written like a move"),
        ("1. h2e2 h9g7\n2. xyz", "not written like a move"),
        ("1. h2e2\n炮８平", "not written like a move"),
        ("1. h2e2\nsome words here\nh9g7", "text among the moves"),
        ("1. c4c5 h9g7", "ply 1 (c4c5)"),
        ("1. h2e2 {open", "comment is not closed"),
        ("1. h2e2 (1. c3c4", "variation is not closed"),
        ("1. h2e2 ) h9g7", "closes no variation"),
        ("( h2e2 )", "follows no move"),
        ("1. h2e2 (1. a0a5)", "in a variation"),
        ("[FEN \"9/9/9/9/9/9/9/9/9/4K4 w\"]\nh2e2", "black has no king"),
        ("[FEN \"3k5/9/9/9/1R7/9/9/1R7/9/4K4 w\"]\nR8+1", "b2b3 and b5b6"),
    ] {
        let games = all(format!("[Event \"a\"]\n\n{text}\n\n[Event \"b\"]\n1. c3c4 {{fine}}"));
        let error = games[0].as_ref().expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
        assert_eq!((games.len(), main_line(games[1].as_ref().unwrap()).as_str()), (2, "c3c4"));
    }
}

#[test]
fn dhtmlxq_faults() {
    for (field, cause) in [
        ("[DhtmlXQ_binit]0102[/DhtmlXQ_binit]", "64 digits"),
        ("[DhtmlXQ_movelist]774772[/DhtmlXQ_movelist]", "four digits"),
        ("[DhtmlXQ_move_0_9_1]7747[/DhtmlXQ_move]", "no such ply"),
        ("[DhtmlXQ_move_2_1_2]7747[/DhtmlXQ_move]", "does not have"),
        ("[DhtmlXQ_movelist]7747", "the file ends"),
    ] {
        let error = all(field).remove(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
}

#[test]
fn a_file_without_a_game_is_an_error() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0\x08\x02\0\0\0";
    for file in [&b""[..], b" \n\n", b"Dear all,\nsee you at 8.", b"<html>1. h2e2</html>", png] {
        let games = all(file);
        assert!(matches!(&games[..], [Err(e)] if matches!(e.cause(), Cause::NoGame)), "{games:?}");
    }
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'x', b'(', b' ', 0] {
        let games: Vec<_> = Reader::new(io::repeat(byte)).collect();
        assert!(matches!(games[..], [Err(_)]), "{games:?}");
    }
}

#[test]
fn a_failing_input_is_reported_once() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let text = "[Red \"a\"]\nh2e2\n".repeat(10_000);
    let games: Vec<_> = Reader::new(text.as_bytes().chain(Failing)).collect();
    let (last, before) = games.split_last().unwrap();
    assert!(last.as_ref().unwrap_err().to_string().contains("unplugged"));
    assert!(before.len() > 8_000 && before.iter().all(Result::is_ok));
}

#[test]
fn the_longest_and_deepest_games_need_no_stack() {
    const CYCLE: [&str; 4] = ["a0a1", "a9a8", "a1a0", "a8a9"];
    let long =
        |moves: usize| CYCLE.iter().cycle().take(moves).map(|mv| format!("{mv}\n")).collect();
    let deep = |nesting: usize| {
        let level = |ply: usize| format!("{0} ({0} ", CYCLE[ply % 4]);
        (0..nesting).map(level).collect::<String>() + &")".repeat(nesting)
    };
    let within: [String; 2] = [long(MAX_MOVES), deep(MAX_NESTING)];
    let beyond: [String; 2] = [long(MAX_MOVES + 1), deep(MAX_NESTING + 1)];
    let check = move || {
        for record in within.map(one) {
            assert!(one(record.to_pgn(Notation::Iccs).data) == record);
            assert!(one(record.to_xqf().data) == record && one(record.to_dhtmlxq().data) == record);
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
    for text in beyond {
        assert!(all(text).remove(0).unwrap_err().to_string().contains("the limit"));
    }
}

#[test]
fn damaged_files_give_errors_or_games_that_can_be_written() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut errors = 0;
    for _ in 0..300 {
        let record = random_record(&mut random, &["好", "(a)", "\n"]);
        let pgn = record.to_pgn(Notation::ALL[random.random_range(0..5)]).data;
        for clean in [pgn.into_bytes(), record.to_xqf().data, record.to_dhtmlxq().data.into_bytes()]
        {
            for _ in 0..10 {
                let mut file = clean.clone();
                let (at, from) =
                    (random.random_range(0..file.len()), random.random_range(0..file.len()));
                match random.random_range(0..4) {
                    0 => file[at] = random.random(),
                    1 => file.insert(at, clean[from]),
                    2 => drop(file.drain(at.min(from)..at.max(from))),
                    _ => file.truncate(at),
                }
                for game in all(file) {
                    let Ok(record) = game.inspect_err(|_| errors += 1) else { continue };
                    let written = record.to_pgn(Notation::Chinese);
                    assert!(
                        one(&written.data) == record || !written.losses.is_empty(),
                        "{record:?}"
                    );
                }
            }
        }
    }
    assert!(errors > 1_000);
}
