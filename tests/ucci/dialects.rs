//! Handshakes, options and the spellings of each client.

use crate::client::*;

const CENTRAL_CANNON: &str =
    "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2";
const FAIRY: &str = "uci\nsetoption name UCI_Variant value xiangqi";

#[test]
fn the_latest_handshake_decides() {
    let lines = run(format!("position fen {MATED}\ngo\nuci\ngo\nucci\ngo\nquit"));
    assert_eq!(answers(&lines), ["nobestmove", "(none)", "nobestmove"]);
    assert_eq!(lines.last().unwrap(), "bye");
    assert_eq!(run("ucci\nuci\nquit").last().unwrap(), "uciok");
}

#[test]
fn every_listed_option_takes_its_default() {
    let ucci = run("ucci");
    assert!(ucci.contains(&"option usemillisec type check default true".into()));
    let mut script = String::new();
    for option in after(&ucci, "option ").into_iter().chain(after(&run("uci"), "option ")) {
        let name = option.split(" type ").next().unwrap();
        let keyword = if name.starts_with("name ") { "value" } else { "" };
        script +=
            &format!("setoption {name} {keyword} {}\n", field(option, "default").unwrap_or(""));
    }
    assert_eq!(script.lines().count(), 42);
    assert_eq!(run(script + "setoption bookfiles\nsetoption Hash 0\nisready"), ["readyok"]);
}

#[test]
fn every_spelling_gives_the_same_position() {
    let xboard = START.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    for script in [
        "position startpos moves h2e2 h9g7".into(),
        "\u{feff}  position\tstartpos   moves H2-E2 H9G7 \r\n\r".into(),
        "uci\rposition startpos moves h2e2 h9g7\risready".into(),
        "Position StartPos Moves h2e2 h9g7".into(),
        "uci\nstartpos moves h2e2 h9g7".into(),
        format!("uci\nfen {START} r moves h2e2 h9g7"),
        format!("position fen {START} moves h2e2 h9g7"),
        format!("position fen {xboard} w 0 1 moves h2e2 h9g7"),
        format!("position fen {CENTRAL_CANNON} moves"),
        format!("{FAIRY}\nucinewgame\nposition startpos moves h3e3 H10-G8"),
        format!("{FAIRY}\nucci\nposition startpos moves h2e2 h9g7"),
        format!("{FAIRY}\nucicyclone\nposition startpos moves h2e2 h9g7"),
        "ucci\nsetoption UCI_Variant xiangqi\nposition startpos moves h2e2 h9g7".into(),
    ] {
        assert_eq!(after(&run(format!("{script}\nd")), "Fen: "), [CENTRAL_CANNON], "{script}");
    }
}

#[test]
fn fairy_ranks_are_written_too() {
    let lines = run(format!(
        "{FAIRY}\nposition startpos moves h3e3\ngo perft 1\ngo depth 2 searchmoves h10g8"
    ));
    assert_eq!(after(&lines, "b10c8: "), ["1"]);
    assert_eq!(answers(&lines), ["h10g8"]);
    assert_eq!(field(last_info(&lines), "pv"), Some("h10g8"));
}

#[test]
fn uci2wb_sets_the_variant_but_keeps_ranks_from_zero() {
    let lines = run(format!(
        "uci\nisready\nucinewgame\nsetoption name UCI_Variant value xiangqi\nucinewgame\nisready\n\
         position fen {START} w moves h2e2 h9g7\nd"
    ));
    assert_eq!(after(&lines, "Fen: "), [CENTRAL_CANNON]);
}

#[test]
fn the_first_telling_move_corrects_a_wrong_guess_at_the_ranks_for_good() {
    let echo = "uci\nsetoption movelimit 120\nsetoption level 8\nsetoption seed 0\nsetoption UCI_Variant xiangqi";
    for (start, moves, other) in [(FAIRY, "h2e2 h9g7", "h3e3"), (echo, "h3e3 h10g8", "h2e2")] {
        let lines = run(format!(
            "{start}\nposition startpos moves {moves}\nd\nposition startpos moves {other}"
        ));
        assert_eq!(after(&lines, "Fen: "), [CENTRAL_CANNON]);
        assert_eq!(errors(&lines).len(), 1, "{lines:#?}");
    }
}

#[test]
fn a_fairy_client_may_set_other_options_too() {
    for script in [
        "Level value 3\nUCI_ShowWDL value true\nUCI_Variant value xiangqi",
        "UCI_Variant value xiangqi\nMove Limit value 0\nLevel value 3\nSeed value 1",
    ] {
        let options: String =
            script.lines().map(|line| format!("setoption name {line}\n")).collect();
        assert_eq!(after(&run(format!("uci\n{options}go perft 1")), "h3h10: "), ["1"]);
    }
}

#[test]
fn mates_are_scored_in_each_protocols_way() {
    let lines = run(format!("position fen {MATE_IN_ONE}\ngo depth 4"));
    assert_eq!(field(last_info(&lines), "score"), Some("9999"));
    let lines = run(format!("uci\nposition fen {MATE_IN_ONE}\ngo mate 1"));
    assert_eq!(field(last_info(&lines), "mate"), Some("1"));
    let lines = run("uci\nposition fen 3k5/R8/9/8p/9/9/9/9/9/1R2K4 b\ngo depth 6");
    assert_eq!(field(last_info(&lines), "mate"), Some("-1"));
}

#[test]
fn a_horse_is_worth_about_100_in_ucci() {
    let score = |board: String| {
        let lines = run(format!("ucci\nposition fen {board} w\ngo depth 8"));
        field(last_info(&lines), "score").unwrap().parse::<i32>().unwrap()
    };
    let (ahead, behind) = (score(START.replacen('n', "1", 1)), score(START.replacen('N', "1", 1)));
    let horse = (ahead - behind) / 2;
    assert!((75..=125).contains(&horse), "{ahead} with a horse more, {behind} with one less");
}

#[test]
fn status_follows_the_rules_and_the_move_limit() {
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ";
    let lines = run(format!(
        "d\nposition fen {MATED}\nd\nposition fen {START} w - - 120 90\nd\n\
         setoption name Move Limit value 0\nd\nposition startpos moves {}\nd\ngo depth 3",
        shuffle.repeat(500)
    ));
    assert_eq!(
        after(&lines, "Status: "),
        ["ongoing", "red-wins (checkmate)", "draw (move limit)", "ongoing", "draw (repetition)"]
    );
    assert_one_opening_move(&lines);
}

#[test]
fn the_status_follows_the_repetition_rule() {
    let chase = "position fen 3k5/9/1c7/9/9/9/9/R8/9/5K3 w moves a2b2 b7a7 b2a2 a7b7";
    let mut script = format!("uci\n{chase}\nd\nsetoption name Deciding Occurrence value 2\nd");
    for rule in ["AllowChase", "NoJudgement", "ChineseRule", "SkyRule"] {
        script += &format!("\nsetoption name Repetition Rule value {rule}\nd");
    }
    let (lines, lost) = (run(script), "black-wins (perpetual chase)");
    assert_eq!(
        after(&lines, "Status: "),
        ["ongoing", lost, "draw (repetition)", "ongoing", lost, lost]
    );
    assert!(matches!(errors(&lines)[..], [error] if error.contains("AsianRule or ChineseRule")));
}
