//! `.psq` records.

use std::time::Duration;

use qipan::gomoku::{Gomoku, IllegalMove, Psq, Rule, Size};
use rand::RngExt;

use crate::grid::Grid;
use crate::samples::{next_point, pick, point, points, random, variants};

const RECORD: &str = "Piskvorky 20x15, 0:12, 1\n8,8,0\n20,1\n3,10,1045\nfirst.exe\nZoë\n15\n";

fn read(text: &str) -> Psq {
    text.parse().unwrap()
}

#[test]
fn a_record_keeps_all_that_it_says() {
    let record = read(RECORD);
    let times = [Some(Duration::ZERO), None, Some(Duration::from_millis(1045))];
    assert!(record.moves().eq(points("h8t1c10").into_iter().zip(times)));
    assert_eq!((record.size(), record.status()), (Size::new(20, 15).unwrap(), Some(15)));
    assert_eq!(record.names(), ["first.exe", "Zoë"]);
    assert_eq!(record.to_string(), RECORD);
}

#[test]
fn the_players_of_a_new_record_are_people() {
    let mut record = Psq::new(Size::default());
    record.set_names("Ann", "7");
    assert_eq!(record.to_string(), "Piskvorky 15x15, 0:0, 0\nhomo-Ann\nhomo-?7\n");
    assert_eq!(read(&record.to_string()).names(), ["Ann", "?7"]);
    assert_eq!(read("Piskvorky 15x15, 0:0, 0\nhomo-1\nhomo-2\n").names(), ["homo-1", "homo-2"]);
}

#[test]
fn a_renamed_brain_stays_a_brain() {
    let mut record = read("Piskvorky 15x15, 11:0, 0\n");
    record.set_names("pbrain-a.exe", "Bo");
    assert_eq!(record.to_string(), "Piskvorky 15x15, 11:0, 0\npbrain-a.exe\nhomo-Bo\n");
}

#[test]
fn names_and_status_may_be_missing() {
    for (tail, names, status) in [
        ("", &[][..], None),
        ("-1\n", &[], Some(-1)),
        ("a\nb\n", &["a", "b"], None),
        ("7\n8\n0\n", &["7", "8"], Some(0)),
    ] {
        let text = format!("Piskvorky 15x15, 11:11, 0\n8,8,-3\n{tail}");
        let record = read(&text);
        assert_eq!(record.names(), names);
        assert_eq!((record.status(), record.to_string()), (status, text));
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{RECORD}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        format!("\u{feff}{RECORD}").into_bytes(),
        RECORD.replace('\n', "\r\n").into_bytes(),
        RECORD.replace('\n', "\r").into_bytes(),
        RECORD.replace('\n', " \n\n\t").replace(',', " , ").into_bytes(),
        RECORD.replace("Piskvorky 20x", "PISKVORKY 20X").trim_end().into(),
        format!("{RECORD}1,Freestyle\n4,4\n").into_bytes(),
        RECORD.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Psq::from_bytes(&bytes).unwrap().to_string(), RECORD, "{bytes:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "expected a header"),
        ("\n8,8,0\n", 2, "expected a header"),
        ("Piskvorky 15x15, a:b, 0", 1, "expected a header"),
        ("Piskvorky 30x30, 0:0, 0", 1, "\"30x30\""),
        ("Piskvorky 9x9\r\n\r\n0,4,0", 3, "0,4 is off the 9x9 board"),
        ("Piskvorky 9x9\n257,1", 2, "257,1 is off"),
        ("Piskvorky 9x9\n1,1\n1,1", 3, "move 2: a1 is occupied"),
        ("Piskvorky 9x9\n1,1\n2,x,0\na\nb\n0", 3, "\"2,x,0\""),
        ("Piskvorky 9x9\n1,1\nx,2,0\n3,3,0", 3, "\"x,2,0\""),
        ("Piskvorky 9x9\n1;1;0", 2, "expected a move"),
        ("Piskvorky 9x9\n1\t1\t0", 2, "expected a move"),
    ] {
        let error = text.parse::<Psq>().unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn the_rule_decides_whether_a_record_replays() {
    let mut record = Psq::new(Size::default());
    points("g8a1i8a15h7o1h9o15h8b2").into_iter().for_each(|at| record.push(at, None).unwrap());
    assert_eq!(record.push(point("b2"), None), Err(IllegalMove::Occupied(point("b2"))));
    assert_eq!(record.replay(Rule::Freestyle).unwrap().outcome(), None);
    let error = record.replay(Rule::Renju).unwrap_err().to_string();
    assert_eq!(error, "line 11: move 10: the game is over: white-wins (forbidden double three)");
}

#[test]
fn random_games_survive_a_round_trip() {
    let mut random = random(6);
    let names = ["pbrain-a.exe", "棋盘", "", "8,8", "15", "two\r\nlines", "1 2", " x "];
    for (size, rule) in variants() {
        let (mut game, mut record) = (Gomoku::new(size, rule), Psq::new(size));
        while game.outcome().is_none() {
            let point = next_point(&mut random, &Grid::of(&game), game.side_to_move());
            let time = Duration::from_millis(random.random_range(0..100_000));
            game.play(point).unwrap();
            record.push(point, random.random_bool(0.8).then_some(time)).unwrap();
        }
        record.set_names(pick(&mut random, &names), pick(&mut random, &names));
        record.set_status(pick(&mut random, &[None, Some(0), Some(-1)]));
        let copy = read(&record.to_string());
        assert!(copy.moves().eq(record.moves()));
        assert_eq!((copy.names(), copy.status()), (record.names(), record.status()));
        let replayed = copy.replay(rule).unwrap();
        assert_eq!((replayed.key(), replayed.outcome()), (game.key(), game.outcome()));
    }
}
