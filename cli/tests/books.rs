//! `qipan xiangqi book` and `explore`, and reviews of many games.

mod common;

use common::Folder;
use serde_json::{Value, json};

const GAMES: &[(&str, &str)] = &[
    (
        "games/a.pgn",
        "[Red \"甲\"]\n[Date \"2001.02.03\"]\n1. h2e2 h9g7 2. b0c2 b9c7 1-0\n\n[Red \"乙\"]\n1. h2e2 h7e7 0-1",
    ),
    (
        "games/old/a.pgn",
        "[Red \"丙\u{1b}\"]\n[Date \"2020\"]\n1. h0g2 b9c7 2. b2e2 h9g7 3. i0h0 1/2-1/2",
    ),
    ("games/notes.txt", "no game here"),
];

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_built_book_is_probed_and_played_from_in_both_formats() {
    let folder = Folder::with(GAMES);
    for name in ["mine.qbk", "mine.OBK"] {
        assert!(folder.run(&format!("xiangqi book build games -o {name}")).contains("3 games"));
        let lines = folder.run(&format!("xiangqi book probe startpos --book {name}"));
        assert!(
            words(&lines).starts_with(
                "h2e2 炮二平五 weight 4 games 2 wins 1 draws 0 losses 1 score 50% h0g2 "
            )
        );
        let play = format!("xiangqi play --book {name} --level 1");
        assert!(folder.typed(&play, "b0c2\n").contains("(h9g7)"));
    }
    assert!(std::fs::read(folder.path("mine.OBK")).unwrap().starts_with(b"SQLite"));
    folder.refuse("xiangqi book probe --book games/a.pgn", "not a book");
    folder.refuse("xiangqi book build games -o games/a.pgn", "is an input");
    folder.refuse("xiangqi book build games -o BOOK.DAT", "not written");
    folder.refuse("xiangqi book build games gone -o mine.qbk", "cannot read gone");
    folder.refuse("xiangqi book build games/notes.txt -o mine.qbk", "notes.txt");
    assert!(folder.run("xiangqi book probe").starts_with("h2e2 "));
    assert!(folder.run("xiangqi book name games/a.pgn").starts_with("C00 中炮对屏风马 (Central"));
}

#[test]
fn explore_finds_transposed_and_mirrored_games() {
    let folder = Folder::with(GAMES);
    let text = folder.run("xiangqi explore games/a.pgn --library games --index index");
    assert!(
        text.contains("中炮对屏风马")
            && text.contains("reached in 2 games")
            && text.contains("\na0b0 ")
    );
    assert!(text.contains("--game 1 --ply 4, mirrored") && !text.contains('\u{1b}'), "{text}");
    let answer: Value =
        folder.run("xiangqi explore --moves h2e2 --index index --json").parse().unwrap();
    assert_eq!(answer["total"], json!({ "games": 2, "wins": 1, "draws": 0, "losses": 1 }));
    assert_eq!(answer["games"][0]["tags"]["Red"], "甲");
    folder.refuse("xiangqi explore", "--library");
    folder.refuse("xiangqi explore --library gone --index index", "cannot read gone");
    folder.refuse("xiangqi explore --library games --index games/a.pgn", "not an index");
}

#[test]
fn analyse_rules_moves_out() {
    let folder = Folder::with(&[("a.pgn", "1. h2e2 h9g7 2. e2e6")]);
    let best = |more: &str| {
        let answer = folder.run(&format!("xiangqi analyse a.pgn --depth 4 --json {more}"));
        answer.parse::<Value>().unwrap()["best_move"].clone()
    };
    assert!(best("") == "g7e6" && best("--ban 马7进5,a6a5") != "g7e6");
    folder.refuse("xiangqi analyse --ban a0a5", "--ban: a0a5");
}

#[test]
fn review_takes_many_games_and_comments_in_chinese() {
    let bad = ("a.pgn", "1. h2e2 h9g7 2. e2e6 g7e6");
    let folder = Folder::with(&[GAMES, &[bad]].concat());
    let summary = folder.run("xiangqi review games a.pgn --depth 5 --language zh -o out");
    assert!(
        summary.contains("a.pgn: game 2: 乙 0-1 黑方") && summary.contains("红方：败着 1"),
        "{summary}"
    );
    assert_eq!(folder.run("xiangqi convert out/a.review.pgn --to moves").lines().count(), 2);
    assert!(folder.read("out/a.review.html").contains("id=\"game-2-ply-1\""));
    assert!(folder.read("out/a_2.review.pgn").contains("{败着：红方评分由"));
    assert!(folder.read("out/old/a.review.pgn").contains("[ECCO \"A4"));
    let second_games = "xiangqi review games/a.pgn a.pgn --depth 1 --game 2 -o out";
    folder.refuse(second_games, "1 could not be reviewed, 1 reviewed");
}
