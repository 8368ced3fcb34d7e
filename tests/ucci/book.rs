//! `usebook` and `bookfiles`, `OwnBook` and `BookFile`.

use std::collections::HashSet;
use std::path::Path;

use qipan::xiangqi::Position;
use qipan::xiangqi::book::Builder;

use crate::client::*;

fn book_with(name: &str, moves: &str) -> String {
    let (path, mut builder) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), Builder::new());
    let moves = moves.split(' ').map(|text| text.parse().unwrap());
    builder.add_game(&Position::new(), moves, None).unwrap();
    std::fs::write(&path, builder.to_bytes().unwrap()).unwrap();
    path.display().to_string()
}

fn book_moves(script: String) -> Vec<String> {
    let lines = run(script + "\n");
    assert_eq!(errors(&lines), [""; 0]);
    let moves = after(&lines, "info string book move ");
    assert!(moves.is_empty() || moves == answers(&lines), "{lines:?}");
    moves.into_iter().map(String::from).collect()
}

#[test]
fn the_book_is_off_until_it_is_turned_on_and_never_in_an_analysis() {
    let file = format!("uci\nsetoption name BookFile value {}", book_with("my 开局.qbk", "a3a4"));
    let on = format!("{file}\nsetoption name OwnBook value true");
    assert_eq!(book_moves(format!("{on}\ngo depth 2")), ["a3a4"]);
    assert_eq!(book_moves(format!("{on}\ngo ponder depth 2\nponderhit")), ["a3a4"]);
    for script in [
        format!("{file}\ngo depth 2"),
        format!("{on}\ngo infinite\nstop"),
        format!("{on}\ngo mate 1 nodes 100"),
        format!("{on}\ngo depth 2 searchmoves a3a4 h2e2"),
        format!("{on}\nsetoption name MultiPV value 2\ngo depth 2"),
        format!("{on}\nsetoption name UCI_AnalyseMode value true\ngo depth 2"),
        format!("{on}\nposition startpos\nbanmoves a3a4\ngo depth 2"),
    ] {
        assert_eq!(book_moves(script), [""; 0]);
    }
}

#[test]
fn the_first_book_with_a_move_is_used_and_a_bad_one_is_named() {
    let books = [book_with("first.qbk", "a3a4"), book_with("second.qbk", "e3e4 e6e5")].join(";");
    let setup = format!("ucci\nsetoption usebook true\nsetoption bookfiles {books}");
    assert_eq!(
        book_moves(format!("{setup}\ngo depth 1\nposition startpos moves e3e4\ngo depth 1")),
        ["a3a4", "e6e5"]
    );
    let lines = run(format!("{setup}\nsetoption bookfiles Cargo.toml\ngo depth 1\n"));
    assert!(errors(&lines)[0].contains("Cargo.toml") && errors(&lines)[0].contains("not a book"));
    assert_eq!(answers(&lines), ["a3a4"]);
}

#[test]
fn the_built_in_book_varies_unless_there_is_a_seed() {
    let first_moves = |seed| {
        let script = format!(
            "ucci\nsetoption usebook on\nsetoption seed {seed}\n{}",
            "go depth 1\n".repeat(40)
        );
        book_moves(script).into_iter().collect::<HashSet<_>>().len()
    };
    assert!(first_moves(0) > 1 && first_moves(7) == 1);
}
