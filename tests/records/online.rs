//! CHE and MXQ, the records of game servers.

use qipan::xiangqi::Move;
use qipan::xiangqi::record::{Cause, Encoding};

use crate::{fault, main_line, one, tree};

pub fn che(moves: &str) -> String {
    let plies = moves.split(' ').zip(1..).map(|(text, ply)| {
        let mv: Move = text.parse().unwrap();
        let [from, to] = [mv.from(), mv.to()].map(|at| format!("{} {}", at.rank(), at.file()));
        format!(" 9 32 {} {from} {to} 0 {ply} 0", ply % 2)
    });
    format!("1 {}{}\n", moves.split(' ').count(), plies.collect::<String>())
}

pub fn mxq(encoding: Encoding, players: &str, moves: &str) -> Vec<u8> {
    let text =
        format!("大厅 02-10-22 {players} 1500 1600 10 5 0 1 2 超时 Moves {moves} Ends CommentsEnd");
    let strings = text.split_whitespace().map(|string| encoding.encode(string).data);
    strings.flat_map(|string| [vec![string.len() as u8], string].concat()).collect()
}

#[test]
fn che_is_read_however_it_was_saved() {
    let text = che("h2e2 h9g7 h0g2");
    for file in [
        text.clone().into_bytes(),
        format!("\u{feff}{}\x1a", text.replace(' ', "\r\n")).into_bytes(),
        Encoding::Utf16Le.encode(&text).data,
    ] {
        assert_eq!(main_line(&one(file)), "h2e2 h9g7 h0g2");
    }
    assert_eq!(main_line(&one("1 0")), "");
}

#[test]
fn che_may_end_with_the_capture_of_a_king() {
    let opening = "h2e2 h7e7 e2e6";
    let record = one(che(&format!("{opening} a9a8 e6e9")));
    assert!(tree(&record).ends_with("2. e2e6 {QQ allowed a9a8 QQ allowed e6e9} *"));
    let error = fault(che(&format!("{opening} a9a8 a0a1 a8a9")));
    assert_eq!(error.faulty_move(), Some((4, "a9a8")));
    assert_eq!(fault(che("h2e2 a9a0")).faulty_move(), Some((2, "a9a0")));
}

#[test]
fn che_faults_keep_the_moves_before_them() {
    let text = che("h2e2 h9g7");
    for (file, cause) in [
        (text[..text.len() - 6].to_owned(), "the file ends before a move"),
        (text.replace("1 2 9", "1 1 9"), "the count of moves"),
        (text.replace("0 9 7", "0 x 7"), "a number is not valid"),
        (text.replace("0 9 7", "0 265 7"), "off the board"),
    ] {
        let error = fault(file);
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(main_line(error.partial().unwrap()), "h2e2");
    }
}

#[test]
fn mxq_names_the_players_and_the_result() {
    for (encoding, players, result) in [
        (Encoding::Gbk, "小-王(2星)-胜-a(b)(9f)", "1-0"),
        (Encoding::Gbk, "小-王(2星)-和-a(b)(9f)", "1/2-1/2"),
        (Encoding::Big5, "小-王(2星)-負-a(b)(9f)", "0-1"),
    ] {
        let record = one(mxq(encoding, players, "7C-4C 7J-6H"));
        assert_eq!(tree(&record), format!("1. h2e2 h9g7 {result}"));
        let tags =
            ["Red", "RedRank", "Black", "BlackElo", "Date"].map(|tag| record.tag(tag).unwrap());
        assert_eq!(tags, ["小-王", "2星", "a(b)", "1600", "02-10-22"]);
    }
}

#[test]
fn mxq_faults_keep_the_moves_before_them() {
    let file = |moves| mxq(Encoding::Gbk, "a-和-b", moves);
    let whole = file("7C-4C 7J-6H");
    let cut = fault(&whole[..whole.len() - 20]);
    assert!(matches!(cut.cause(), Cause::Truncated(_)), "{cut}");
    let (illegal, damaged) = (fault(file("7C-4C 7J-7A 7A-6C")), fault(file("7C-4C 7J")));
    assert!(matches!((illegal.cause(), damaged.cause()), (Cause::Move(_), Cause::Damaged(_))));
    for error in [cut, illegal, damaged] {
        assert_eq!(main_line(error.partial().unwrap()), "h2e2");
    }
}
