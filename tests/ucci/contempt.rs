//! Playing for a win on a clock.

use crate::client::*;

/// Black stands a little worse, and `a9a8` draws by repetition.
const DRAW_IN_HAND: &str =
    "position startpos moves h2e2 h9g7 h0g2 a9a8 i0i1 a8a9 i1i0 a9a8 i0i1 a8a9 i1i0";
/// On a clock that is too long to matter.
const GO: &str = "go time 9000000 depth 9";

fn move_and_score(commands: String) -> (String, i32) {
    let lines = run(format!("uci\n{commands}"));
    assert_eq!(errors(&lines), [""; 0]);
    let score = field(last_info(&lines), "cp").unwrap().parse().unwrap();
    (answers(&lines).last().unwrap().to_string(), score)
}

#[test]
fn a_draw_is_declined_and_the_true_score_is_shown() {
    let with =
        |points| move_and_score(format!("setoption contempt {points}\n{DRAW_IN_HAND}\n{GO}"));
    assert_eq!(with(0), ("a9a8".into(), 0));
    let (mv, score) = with(200);
    assert!(mv != "a9a8" && (-120..20).contains(&score), "{mv} {score}");
}

#[test]
fn only_a_game_on_a_clock_has_contempt() {
    for (option, go) in [
        ("", "go depth 9"),
        ("", "go movetime 9000000 depth 9"),
        ("", "go time 9000000 depth 9 searchmoves a9a8 i9h9"),
        ("setoption multipv 2", GO),
        ("setoption UCI_AnalyseMode true", GO),
        ("setoption level 7", GO),
    ] {
        let with = |points| {
            let options = format!("setoption seed 1\nsetoption contempt {points}\n{option}");
            move_and_score(format!("{options}\n{DRAW_IN_HAND}\n{go}"))
        };
        assert_eq!(with(200), with(0), "{option} {go}");
    }
}

#[test]
fn an_opponent_who_has_gained_is_given_the_draw_until_the_next_game() {
    let black_ahead = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR b";
    let setback = format!(
        "setoption contempt 200\nposition fen {black_ahead}\n{GO}\nposition startpos moves h2e2\n{GO}"
    );
    let then = |command| move_and_score(format!("{setback}\n{command}\n{DRAW_IN_HAND}\n{GO}"));
    assert_eq!(then(""), ("a9a8".into(), 0));
    assert_ne!(then("ucinewgame").0, "a9a8");
}

#[test]
fn analysis_does_not_read_the_partial_scores_of_a_game() {
    let probe = "probe startpos moves h2e2";
    let lines = run(format!(
        "position startpos\n{GO}\n{probe}\nposition fen {MATE_IN_ONE}\ngo depth 1\n{probe}"
    ));
    let entries = after(&lines, "pophash");
    assert!(entries[0].contains("bound") && entries[1].is_empty(), "{entries:?}");
}
