//! Other programs' books, made here from the published keys of the start position.

use qipan::xiangqi::book::{BookError, Builder};
use rusqlite::Connection;
use tempfile::TempPath;

use super::*;

const OBK_START: &str = "7101337512282506414";

fn database(sql: &str) -> TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    path
}

fn refusal(sql: &str) -> String {
    Book::open(database(sql)).unwrap_err().to_string()
}

/// Computed here from the format's definition: a piece is its FEN letter.
fn obk_key(position: &Position) -> u64 {
    let mut state = 0u32;
    let mut draws = std::iter::repeat_with(|| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(state >> 16 & 0x7fff)
    });
    let mut constant =
        |_| (0..5).zip(&mut draws).fold(0, |key, (at, draw)| key ^ draw << (15 * at));
    let table: Vec<u64> = (0..3585).map(&mut constant).collect();
    let turn = if position.side_to_move() == qipan::xiangqi::Color::Red { table[3584] } else { 0 };
    position.occupied().into_iter().fold(turn, |key, at| {
        let piece = "KABNRCPkabnrcp".find(position.piece_at(at).unwrap().to_char()).unwrap();
        key ^ table[256 * piece + usize::from(16 * (12 - at.rank()) + at.file() + 3)]
    })
}

#[test]
fn obk_and_pfbook_rows_are_checked_before_use() {
    for table in ["bhobk", "pfBook"] {
        let path = database(&format!(
            "CREATE TABLE {table} (vmemo, vvalid, vscore, vwin, vdraw, vlost, vmove, vkey INTEGER);
             INSERT INTO {table} VALUES
                (x'd6d0c5da', 1, 5, 3, 2, 1, 0xAAA7, {OBK_START}), ('swapped', 1, '4', NULL, -1, 0, 0x8595, {OBK_START}),
                (NULL, 0, 9, 0, 0, 0, 0xA4A7, {OBK_START}), ('illegal', 1, 9, 0, 0, 0, 0xC333, {OBK_START}),
                (NULL, 1, -2, 0, 0, 0, 0xC7B7 - 0x10000, {OBK_START}), (NULL, 1, 9, 0, 0, 0, 'junk', {OBK_START}),
                (NULL, 1, 9, 0, 0, 0, 0xAAA7, NULL)"
        ));
        let book = Book::open(&path).unwrap();
        assert_eq!(listed(&book, ""), "h2e2:5 c3c4:4 e0e1:-2");
        let best = book.moves(&Position::new()).unwrap().remove(0);
        assert_eq!((best.note.as_str(), best.tally.wins, best.tally.games()), ("中炮", 3, 6));
        assert!((0..50).all(|seed| book.choose(&game(""), seed).unwrap() != "e0e1".parse().ok()));
    }
}

#[test]
fn a_key_with_its_top_bit_set_is_found_in_every_form_and_mirrored() {
    assert_eq!(obk_key(&Position::new()).to_string(), OBK_START);
    let first_moves = Position::new().legal_moves().into_iter().filter(|mv| mv.from().file() > 4);
    let mut keyed = first_moves.map(|mv| (mv, obk_key(game(&mv.to_string()).position())));
    let (mv, key) = keyed.find(|&(_, key)| key >> 63 == 1).unwrap();
    let forms: [&dyn rusqlite::ToSql; 4] =
        [&f64::from_bits(key), &(key as i64), &key.to_string(), &(key as i64).to_string()];
    for (form, kind) in forms.into_iter().flat_map(|form| [(form, "INTEGER"), (form, "")]) {
        let path = database(&format!("CREATE TABLE bhobk (vkey {kind}, vmove)"));
        Connection::open(&path)
            .unwrap()
            .execute("INSERT INTO bhobk VALUES (?, 0x6575)", [form])
            .unwrap();
        let (book, mirror) =
            (Book::open(&path).unwrap(), Move::new(mv.from().mirrored(), mv.to().mirrored()));
        assert_eq!([mv, mirror].map(|mv| listed(&book, &mv.to_string())), ["c6c5:0", "g6g5:0"]);
        assert!(book.choose(&game(&mv.to_string()), 1).unwrap().is_some());
    }
}

#[test]
fn a_written_obk_has_the_keys_that_other_programs_look_for() {
    let (path, mut builder) = (database(""), Builder::new());
    let games = tangled_games(2, 20);
    games.iter().for_each(|record| builder.add_record(record));
    builder.write_obk(&path).unwrap();
    let connection = Connection::open(&path).unwrap();
    for position in games.iter().flat_map(|record| positions(record).into_iter().rev().skip(1)) {
        let is_there = |image: Position| {
            let (key, mut query) = (
                obk_key(&image),
                connection.prepare("SELECT 1 FROM bhobk WHERE vkey = ?").unwrap(),
            );
            if key >> 63 == 0 {
                query.exists([key as i64])
            } else {
                query.exists([f64::from_bits(key)])
            }
            .unwrap()
        };
        assert!(is_there(position) || is_there(position.mirrored()), "{position}");
    }
}

#[test]
fn an_xqb_is_turned_for_black_and_mirrored() {
    // The start position, and that after a central cannon as Black sees it.
    let path = database(
        "CREATE TABLE book (key BLOB, move, score, valid); INSERT INTO book VALUES
         (x'CEB7CEF37AC801E079F7DF7DF00002EBAEBAEB02C004653A56939440', 0x7774, 1, 1),
         (x'CEB7CEF37AC801E3C1F7DF7DF00002EBAEBAEB02C004653A56939440', 0x9776, 2, 1)",
    );
    let book = Book::open(&path).unwrap();
    assert_eq!(
        ["", "h2e2", "b2e2"].map(|moves| listed(&book, moves)),
        ["h2e2:1", "h9g7:2", "b9c7:2"]
    );
}

#[test]
fn elephant_eyes_records_are_read_and_their_faults_named() {
    let record = |key: u32, mv: u16, weight: u16| {
        [&key.to_le_bytes()[..], &mv.to_le_bytes(), &weight.to_le_bytes()].concat()
    };
    let start = 0x0526_56d5;
    let file = [
        (1, 0xa7aa, 9),
        (start, 0xa7aa, 1473),
        (start, 0x33c3, 8),
        (start, 0x8595, 7),
        (start + 1, 0xa7a4, 9),
    ];
    let file = file.map(|(key, mv, weight)| record(key, mv, weight)).concat();
    assert_eq!(listed(&Book::from_bytes(&file[..]).unwrap(), ""), "h2e2:1473 c3c4:7");
    for (tail, fault) in [
        (vec![0; 3], "is cut short"),
        (record(5, 0xa7aa, 1), "is out of order"),
        (record(u32::MAX, 0, 1), "has a move off"),
    ] {
        let error = Book::from_bytes([&file[..], &tail].concat()).unwrap_err().to_string();
        assert!(error.contains(&format!("offset 40 {fault}")), "{error}");
    }
    for other in [&b""[..], b"[Game \"Chinese Chess\"]\n1. h2e2 h9g7 *\n  ", &[0; 64]] {
        assert!(matches!(Book::from_bytes(other), Err(BookError::NotABook)));
    }
}

#[test]
fn other_and_damaged_databases_are_refused_with_the_cause() {
    assert!(refusal("CREATE TABLE games (id)").contains("not a book"));
    assert!(refusal("CREATE VIEW bhobk AS SELECT 1 AS vkey, 2 AS vmove").contains("not a book"));
    assert!(refusal("CREATE TABLE bhobk (vkey)").contains("no column vmove"));
    let xqb = "CREATE TABLE book (key, move); CREATE TABLE information (name, value); INSERT INTO information VALUES";
    assert!(refusal(&format!("{xqb} ('version', 2)")).contains("version 2"));
    assert!(refusal(&format!("{xqb} ('type', 'jieqi')")).contains("not a book"));

    let (path, mut builder) = (database(""), Builder::new());
    tangled_games(3, 300).iter().for_each(|record| builder.add_record(record));
    builder.write_obk(&path).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    let (cut, last_page) = (bytes[..bytes.len() / 2].to_vec(), bytes.len() - 4096);
    bytes[last_page..].fill(0xff);
    for damaged in [cut, bytes] {
        std::fs::write(&path, damaged).unwrap();
        assert!(matches!(Book::open(&path), Err(BookError::Damaged(_))));
    }
}
