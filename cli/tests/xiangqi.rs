//! `qipan xiangqi`, through the real binary.

mod common;

use std::fs;
use std::path::PathBuf;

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
    let files = [("in/a.pgn", GAME), ("in/a.wxf", "C2=5"), ("in/sub/b.PGN", &two)];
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
    assert!(folder.read("a.pgn").contains("H2-E2"));
    folder.run("xiangqi convert a.pgn --to pgn --notation vietnamese -o . --force");
    assert!(folder.read("a.pgn").contains("1. P2-5"));
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 3);
}

#[test]
fn a_folder_gives_every_format_and_counts_what_it_skips() {
    let xml =
        r#"<ChineseChessRecord><Move value="00-00"/><Move value="26-25"/></ChineseChessRecord>"#;
    let files = [
        ("in/a.CBF", xml),
        ("in/b.che", "1 1 9 32 1 2 7 2 4 0 1 0"),
        ("in/notes.txt", "hello"),
        ("in/sub/photo.jpg", ""),
        ("in/.hidden", ""),
    ];
    let output = Folder::with(&files).output("xiangqi convert in --to moves", "");
    assert_eq!(output.stdout, format!("{START}\tc3c4\n{START}\th2e2\n").as_bytes());
    assert_eq!(output.stderr, b"note: skipped 2 files that are no records\n");
    assert!(output.status.success());
}

#[test]
fn a_game_with_bad_variations_is_reported_and_written_without_them() {
    let game = "1. h2e2 (1. a0a5) (1. c3c4 i9i0) h9g7";
    let folder = Folder::with(&[("a.pgn", game)]);
    let output = folder.output("xiangqi convert a.pgn --to pgn --notation wxf", "");
    let [pgn, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(pgn.contains("1. C2=5 (1. P7+1)\n1... H8+7"), "{pgn}");
    assert!(errors.contains("(a0a5)") && errors.contains("a.pgn: game 1, line 1: ply 2 (i9i0)"));
    assert_eq!(output.status.code(), Some(1));
    folder.refuse("xiangqi convert a.pgn --to pgn -o a.pgn --force", "is kept");
    let shown = folder.output("xiangqi show a.pgn", "");
    assert!(shown.status.success() && shown.stderr.starts_with(b"warning: a.pgn"));
}

#[test]
fn json_numbers_variations_level_by_level() {
    let game = "{a\"} h2e2! (c3c4 g6g5 (c6c5 b0c2 (h0g2))) (g3g4) h9g7 (h7e7 h0g2 (b0c2))";
    let games: Value =
        Folder::with(&[]).typed("xiangqi convert - --to json", game).parse().unwrap();
    let line = |line: &Value| {
        format!("{} {} {} {}", line["line"], line["parent"], line["ply"], line["moves"][0]["text"])
    };
    let lines: Vec<_> = games[0]["variations"].as_array().unwrap().iter().map(line).collect();
    let expected = [
        "1 0 1 \"兵七进一\"",
        "2 0 1 \"兵三进一\"",
        "3 0 2 \"炮８平５\"",
        "4 1 2 \"卒３进１\"",
        "5 3 3 \"马八进七\"",
        "6 4 3 \"马二进三\"",
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        [&games[0]["comment"], &games[0]["moves"][0]["glyphs"]],
        [&json!("a\""), &json!([1])]
    );
}

#[test]
fn review_and_play_write_gbk() {
    let folder = Folder::with(&[("a.pgn", GAME)]);
    folder.run("xiangqi review a.pgn --depth 1 --output-encoding gbk");
    let output = folder.output("xiangqi play --load a.pgn --output-encoding gbk", "save b.pgn\n");
    assert!(output.status.success(), "{output:?}");
    for name in ["a.review.pgn", "b.pgn"] {
        let pgn = fs::read(folder.path(name)).unwrap();
        assert!(pgn.windows(4).any(|bytes| bytes == b"\"\xbc\xd7\""), "{name}");
    }
    assert!(folder.read("a.review.html").contains("<h1>甲 1-0 Black</h1>"));
    folder.refuse("xiangqi review a.pgn --output-encoding latin1", "cannot write");
}

#[test]
#[ignore = "needs QIPAN_CORPUS"]
fn every_known_fault_has_its_right_answer() {
    let faults = PathBuf::from(std::env::var_os("QIPAN_CORPUS").unwrap()).join("faults");
    let (table, folder) =
        (fs::read_to_string(faults.join("expected.tsv")).unwrap(), Folder::with(&[]));
    for row in table.lines().skip(1) {
        let [name, status, lines, variations, tags] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        fs::write(folder.path(name), fs::read(faults.join(name)).unwrap()).unwrap();
        let output = folder.output(&format!("xiangqi convert {name} --to json --partial"), "");
        let is_read = status == "read";
        assert_eq!([output.status.success(), output.stderr.is_empty()], [is_read; 2], "{output:?}");
        let games: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
        let main_line = |game: &Value| {
            let moves = game["moves"].as_array().unwrap().iter();
            moves.map(|mv| mv["move"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(games.iter().map(main_line).collect::<Vec<_>>().join(" | "), lines, "{name}");
        assert_eq!(
            games[0]["variations"].as_array().unwrap().len().to_string(),
            variations,
            "{name}"
        );
        for (tag, value) in tags.parse::<Value>().unwrap().as_object().unwrap() {
            let read = if tag == "Result" { &games[0]["result"] } else { &games[0]["tags"][tag] };
            assert_eq!(read, value, "{name}: {tag}");
        }
    }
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
fn a_table_too_small_for_the_count_does_not_change_it() {
    let counted = Folder::with(&[]).run("xiangqi perft 5 --hash 1 --threads 2");
    assert!(counted.starts_with("133312995 nodes"), "{counted}");
}

#[test]
fn a_perft_suite_fails_on_a_wrong_count() {
    let start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    let right = format!(
        "\u{feff}# known\r\n{start} - - 0 1 ;D1 44 ;D3 79666\r\n\r\n{start} D2 1920; id \"a\";"
    );
    let (wrong, broken) = (format!("{start};D1 44;D2 1921"), format!("\n{start};D1 many"));
    let files = [
        ("right.epd", &*right),
        ("wrong.epd", &wrong),
        ("broken.epd", &broken),
        ("bare.epd", start),
        ("empty.epd", ""),
    ];
    let folder = Folder::with(&files);
    assert!(folder.run("xiangqi perft --suite right.epd").starts_with("3 of 3 counts are right"));
    assert!(folder.run("xiangqi perft 1 --suite wrong.epd --hash").starts_with("1 of 1"));
    let output = folder.output("xiangqi perft --suite wrong.epd", "");
    assert!(output.stdout.starts_with(b"line 1, depth 2: counted 1920, not 1921"));
    assert_eq!(output.status.code(), Some(1));
    folder.refuse("xiangqi perft --suite broken.epd", "line 2: many is not a count");
    folder.refuse("xiangqi perft --suite bare.epd", "expected counts");
    folder.refuse("xiangqi perft --suite empty.epd", "no count");
}

#[test]
fn a_repetition_is_judged_by_the_flags_or_else_the_file() {
    let moves = "1. b0c2 b9c7 2. c2b0 c7b9";
    let folder = Folder::with(&[("a.pgn", &format!("[DecidingOccurrence \"2\"]\n{moves}"))]);
    let is_over = |flags: &str| {
        folder
            .run(&format!("xiangqi analyse a.pgn --depth 1 {flags}"))
            .contains("draw (repetition)")
    };
    assert_eq!(["", "--occurrence 3", "--repetition none"].map(is_over), [true, false, false]);
    folder.refuse("xiangqi show --repetition sky", "mainland");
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
        pgn.contains("{<b>mine</b>}") && pgn.contains("E2-E6?? {blunder") && pgn.contains("(2. ")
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

#[test]
fn mate_gives_the_line_or_says_what_it_knows() {
    let (folder, ladder) = (Folder::with(&[]), "4k4/9/9/9/9/9/9/9/R8/1R3K3");
    let shortest = folder.run(&format!("xiangqi mate {MATE} --shortest"));
    assert_eq!(shortest, "mate 1\nb0b9\nshortest: yes\nonly first move: no, also b0d0\n");
    assert!(folder.run(&format!("xiangqi mate {ladder} --time 60")).starts_with("mate "));
    assert_eq!(folder.run("xiangqi mate startpos"), "none\n");
    assert_eq!(folder.run("xiangqi mate startpos --within 2"), "none\n");
    assert_eq!(folder.run("xiangqi mate startpos --within 9 --time 0"), "unknown\n");
    let quiet = folder.run("xiangqi mate 3k5/9/9/9/9/9/9/9/4N4/4K4 --within 3");
    assert!(quiet.starts_with("mate 3\n"));
    folder.refuse("xiangqi mate 4k4/9/9/9/9/9/9/9/9/4K4", "bad FEN");
}
