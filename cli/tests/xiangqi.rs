//! `qipan xiangqi`, through the real binary.

mod common;

use std::fs;

use common::Folder;
use serde_json::{Value, json};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const MATE: &str = "3k5/R8/9/9/9/9/9/9/9/1R2K4";
const GAME: &str = "[Red \"甲\"]\n1. 炮二平五 {好} 马８进７ (1... 炮８平５) 1-0\n";
const BROKEN: &str = "[Red \"乙\"]\n1. h2e2 a9a4\n";

#[test]
fn a_game_goes_through_every_format() {
    let folder = Folder::with(&[("a.pgn", GAME)]);
    folder.run("xiangqi convert a.pgn --to xqf -o b.xqf");
    folder.run("xiangqi convert b.xqf --to dhtmlxq --output-encoding gbk -o c.ubb");
    folder.refuse("xiangqi convert c.ubb --to pgn --output-encoding big5", "cannot write");
    folder.run("xiangqi convert c.ubb --to pgn --notation wxf --output-encoding utf-16le -o d.pgn");
    assert_eq!(folder.run("xiangqi convert d.pgn --to moves"), format!("{START}\th2e2 h9g7\n"));
    let games: Value = folder.run("xiangqi convert a.pgn d.pgn --to json").parse().unwrap();
    assert_eq!(games[0], games[1]);
    assert_eq!(games[0]["moves"][0], json!({"move": "h2e2", "text": "炮二平五", "comment": "好"}));
    let variation =
        json!({"line": 1, "parent": 0, "ply": 2, "moves": [{"move": "h7e7", "text": "炮８平５"}]});
    assert_eq!(games[0]["variations"], json!([variation]));
}

#[test]
fn a_broken_game_fails_the_run_and_spares_the_others() {
    let folder = Folder::with(&[]);
    let output =
        folder.output("xiangqi convert gone.pgn - --to moves", &[GAME, BROKEN, GAME].concat());
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.contains("cannot read gone.pgn") && errors.contains("game 2, line 4: ply 2 (a9a4)")
    );
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout, format!("{START}\th2e2 h9g7\n").repeat(2).as_bytes());
    let output = folder.output("xiangqi convert - --to moves --partial", BROKEN);
    assert_eq!(output.stdout, format!("{START}\th2e2\n").as_bytes());
}

#[test]
fn a_folder_is_mirrored_and_no_name_collides() {
    let two = GAME.repeat(2);
    let files = [
        ("in/a.pgn", GAME),
        ("in/a.wxf", "C2=5"),
        ("in/sub/b.PGN", &two),
        ("in/notes.txt", "hello"),
    ];
    let folder = Folder::with(&files);
    folder.run("xiangqi convert in --to xqf -o out");
    for name in ["a.xqf", "a_2.xqf", "sub/b-0001.xqf", "sub/b-0002.xqf"] {
        assert!(folder.path("out").join(name).is_file(), "{name}");
    }
    assert_eq!(folder.run("xiangqi convert out --to moves").lines().count(), 4);
    folder.refuse("xiangqi convert in/sub/b.PGN --to xqf -o b.xqf", "holds one game");
    assert!(!folder.path("b.xqf").exists());
}

#[test]
fn an_input_is_overwritten_only_if_asked_and_read_whole() {
    let mixed = [GAME, BROKEN].concat();
    let folder = Folder::with(&[("a.pgn", GAME), ("b.pgn", &mixed)]);
    fs::hard_link(folder.path("a.pgn"), folder.path("link.pgn")).unwrap();
    for output in ["a.pgn", "./a.pgn", "."].into_iter().chain(cfg!(unix).then_some("link.pgn")) {
        folder.refuse(&format!("xiangqi convert a.pgn --to pgn -o {output}"), "is an input");
    }
    folder.refuse("xiangqi convert b.pgn --to pgn -o b.pgn --force", "is kept");
    folder.refuse("xiangqi review a.pgn -o a", "is the input");
    assert_eq!((folder.read("a.pgn"), folder.read("b.pgn")), (GAME.to_owned(), mixed));
    folder.run("xiangqi convert a.pgn --to pgn --notation iccs -o a.pgn --force");
    assert!(folder.read("a.pgn").contains("h2e2"));
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 3);
}

#[test]
fn a_loss_is_a_warning() {
    let output = Folder::with(&[]).output("xiangqi convert - --to dhtmlxq", "[ECCO \"B00\"]\nh2e2");
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("the tag ECCO is left out"));
}

#[test]
fn perft_is_the_same_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let divided = folder.run("xiangqi perft 3 --divide --threads 3");
    let shares = divided.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok());
    assert_eq!((shares.clone().count(), shares.sum::<u64>()), (44, 79_666));
    assert!(folder.run("xiangqi perft 3").starts_with("79666 nodes"));
    assert!(folder.run("xiangqi bench --depth 2").trim_end().ends_with("nps"));
}

#[test]
fn analyse_and_show_take_a_fen_or_a_ply() {
    let folder = Folder::with(&[("a.pgn", GAME)]);
    let mate: Value =
        folder.run(&format!("xiangqi analyse {MATE} --depth 3 --json")).parse().unwrap();
    assert_eq!(mate["score"], json!({"win_in": 1}));
    assert!(
        folder.run("xiangqi analyse a.pgn --ply 1 --depth 3 --lines 2").contains("black to move")
    );
    let board = folder.run("xiangqi show a.pgn --moves H2+3");
    assert!(
        board.contains("[傌]")
            && board.contains("last move: 2. 马二进三")
            && !board.contains('\x1b')
    );
    let svg = folder.run(&format!("xiangqi show {MATE} --svg --arrow b0b9"));
    assert_eq!((svg.matches(">俥<").count(), svg.matches("rotate(").count()), (2, 1));
    folder.refuse("xiangqi show a.pgn --ply 3", "past the game's end");
    folder.refuse("xiangqi show a.pgn --game 2", "has no game 2");
    folder.refuse("xiangqi show --moves nonsense", "move 1 (nonsense)");
    folder.refuse("xiangqi show 9/9/9/9/9/9/9/9/9/4K4", "black has no king");
}

#[test]
fn review_marks_a_blunder_and_keeps_text_as_text() {
    let game = "[Red \"<script>\"]\n1. h2e2 {<b>mine</b>} h9g7 2. e2e6 g7e6";
    let folder = Folder::with(&[("a.pgn", game)]);
    let summary = folder.run("xiangqi review a.pgn --depth 6 --notation iccs");
    assert!(summary.contains("2. e2e6??"), "{summary}");
    let (pgn, page) = (folder.read("a.review.pgn"), folder.read("a.review.html"));
    assert!(
        pgn.contains("{<b>mine</b>}") && pgn.contains("e2e6?? {blunder") && pgn.contains("(2. ")
    );
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<b>mine")
    );
    assert!(page.contains("<figure id=\"ply-3\"><svg"));
    assert!(
        folder.run("xiangqi convert a.review.pgn --to moves").ends_with("h2e2 h9g7 e2e6 g7e6\n")
    );
}

#[test]
fn completions_know_the_commands() {
    assert!(Folder::with(&[]).run("completions bash").contains("--notation"));
}
