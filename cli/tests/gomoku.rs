//! `qipan gomoku`, through the real binary.

use std::path::Path;
use std::process::Command;

use qipan::gomoku::{Gomoku, Stone, parse_moves};

const DOUBLE_THREE_IN_HAND: &str = "h8a1i8a15j9o1j10o15";
const FULL_5X5: &str = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";

/// The command for `qipan gomoku` with the words of `line`.
fn gomoku(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.arg("gomoku").args(line.split_whitespace());
    command
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn run(line: &str) -> String {
    output(&mut gomoku(line))
}

fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{command:?}: {output:?}");
    assert!(output.stdout.is_empty() && message.contains(cause), "{command:?}: {output:?}");
}

#[test]
fn a_win_comes_with_a_line_that_wins() {
    let answer =
        run(&format!("solve {DOUBLE_THREE_IN_HAND} --size 15 --rule freestyle --time 60.5"));
    let line = answer.strip_prefix("win ").unwrap().trim_end();
    assert!(line.chars().all(|letter| letter.is_ascii_alphanumeric()), "{line}");
    let mut game = Gomoku::default();
    for point in parse_moves(&format!("{DOUBLE_THREE_IN_HAND}{line}")).unwrap() {
        game.play(point).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Stone::Black));
}

#[test]
fn moves_are_read_in_every_form() {
    for moves in ["a1a9b1b9c1c9d1d9", "A1 A9 B1 B9 c1c9 d1 d9", "0,0 0,8 1,0 1,8 2,0 2,8 3,0 3,8"] {
        assert_eq!(run(&format!("solve {moves}")), "win e1\n");
        assert_eq!(output(gomoku("solve").arg(moves)), "win e1\n");
    }
    assert_eq!(run("solve a1a9b1b9c1c9d1d9 e1 --after 8"), "win e1\n");
}

#[test]
fn losses_and_unknowns() {
    assert_eq!(run("solve h8a1i8a15j8o1k8"), "loss\n");
    assert_eq!(run("solve --time 0.01"), "unknown\n");
    assert_eq!(run("solve h8 --time 0"), "unknown\n");
    assert_eq!(output(gomoku("solve --time .01").arg("")), "unknown\n");
    assert_eq!(run("solve t20 --size 20 --time 1e19 --nodes 100 --threads 2"), "unknown\n");
}

#[test]
fn a_method_looks_for_its_own_kind_of_win() {
    assert_eq!(run(&format!("solve {DOUBLE_THREE_IN_HAND} --by fours")), "none\n");
    assert!(run(&format!("solve {DOUBLE_THREE_IN_HAND} --by threes")).starts_with("win "));
    assert_eq!(run("solve a1a9b1b9c1c9d1d9 --by fours"), "win e1\n");
    assert_eq!(run("solve h8 --by threes"), "unknown\n");
    assert_refused(&mut gomoku("solve h8 --by twos"), "'twos'");
}

#[test]
fn the_rule_decides() {
    let six_in_hand = "a1a9b1c9c1e9e1g9f1i9";
    assert_eq!(run(&format!("solve {six_in_hand}")), "win d1\n");
    assert_eq!(run(&format!("solve {six_in_hand} --rule exact --nodes 20")), "unknown\n");
}

#[test]
fn a_finished_game_is_judged_for_the_side_to_move() {
    let won = "a1a9b1b9c1c9d1d9e1";
    assert_eq!(
        run(&format!("solve {won}")),
        "loss\nthe game is over: black-wins (five in a row)\n"
    );
    assert!(run(&format!("analyse {won}")).ends_with("winning line: a1 b1 c1 d1 e1\n"));
    assert_eq!(
        run("solve g8a1i8a15h7o1h9o15h8 --rule renju"),
        "win\nthe game is over: white-wins (forbidden double three)\n"
    );
    assert_eq!(
        run(&format!("solve {FULL_5X5} --size 5")),
        "unknown\nthe game is over: draw (full board)\n"
    );
}

#[test]
fn analysis_marks_and_explains_points() {
    let text = run("analyse a1a9b1b9c1c9d1d9 --size 7x9 --depth 2");
    assert!(text.contains(" 1 X X X X 1 . .\n   a b c d e f g\n"), "{text}");
    assert!(text.contains("1. e1  win in 1\n   black  five (100000)\n"), "{text}");

    let text = run("analyse g8a1i8a15h7o1h9o15 --rule renju --lines 3 --depth 2");
    assert!(text.contains("X # X"), "{text}");
    assert!(text.contains("forbidden to black: h8 (double three)"), "{text}");
    assert_eq!(text.matches("   line ").count(), 3, "{text}");
}

#[test]
fn a_position_is_given_by_its_stones_or_with_passes() {
    assert_eq!(run("solve --black a1 b1 c1 d1 --to-move black"), "win e1\n");
    assert_eq!(run("solve --white a1b1c1d1 --black a9b9c9a8b8"), "win e1\n");
    assert_eq!(run("solve o15 --white a1b1c1d1"), "win e1\n");
    assert_eq!(run("solve a1passb1pass c1 pass d1 pass"), "win e1\n");
}

#[test]
fn analysis_merges_symmetric_points_and_takes_many_lines() {
    let text = run("analyse h8 --lines 100 --depth 1");
    assert_eq!(text.matches("   line ").count(), 35, "{text}");
    assert!(text.contains("   same   g9 i7 g7\n") && text.contains("+ + +"), "{text}");
}

#[test]
fn balance_prints_different_openings() {
    let text = run("balance --add 3 --count 2 --nodes 2000");
    let lines: Vec<_> = text.lines().map(|line| line.split_once('\t').unwrap().0).collect();
    assert!(lines.len() == 2 && lines[0] != lines[1], "{text}");
    assert_eq!(parse_moves(lines[0]).unwrap().len(), 3);
}

#[test]
fn bench_repeats_itself() {
    let [first, second] = [(); 2].map(|()| run("bench --nodes 1000"));
    let (work, speed) = first.rsplit_once(" nodes ").unwrap();
    assert!(second.starts_with(work) && work.ends_with("\n8000"), "{first}{second}");
    assert!(speed.strip_suffix(" nps\n").unwrap().parse::<u64>().unwrap() > 0);
}

#[test]
fn errors_name_the_fault() {
    for (line, cause) in [
        ("solve h8i9h8", "move 3 (h8): h8 is occupied"),
        ("analyse h8p1", "p1 is off the 15x15 board"),
        ("solve h8z3", "\"z3\""),
        ("solve a1a9b1b9c1c9d1d9e1e9", "move 10 (e9): the game is over"),
        ("solve h8 --size 23", "\"23\""),
        ("solve h8 --rule pente", "\"pente\""),
        ("solve h8 --time -1", "'-1'"),
        ("solve h8 --time NaN", "'NaN'"),
        ("solve h8 --threads 0", "thread count of 0"),
        ("solve h8 --after 2", "--after 2"),
        ("solve h8 --psq game.psq", "cannot be used with"),
        ("solve --psq missing.psq", "missing.psq"),
        ("analyse --lines 0", "'0'"),
        ("solve --black h8 --white i9 h8", "h8 is occupied"),
        ("solve --to-move red", "black or white"),
    ] {
        assert_refused(&mut gomoku(line), cause);
    }
}

#[test]
fn records_are_read() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("game.psq");
    let with_record = |line: &str, bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let mut command = gomoku(line);
        command.arg("--psq").arg(&path);
        command
    };
    let record = b"Piskvorky 20x20, 11:11, 0\r\n20,1\r\n1,1\r\n20,2\r\n1,3\r\n20,3\r\n1,5\r\n\
        20,4\r\n1,7\r\n20,5,31\r\nJi\xf8\xed\r\nb\r\n0\r\n";
    assert_eq!(output(&mut with_record("solve --after 8", record)), "win t5\n");
    assert!(output(&mut with_record("analyse", record)).ends_with("t1 t2 t3 t4 t5\n"));
    assert_refused(&mut with_record("solve", b"Piskvorky 9x9\n10,1,0\n"), "game.psq: line 2: 10,1");
    assert_refused(&mut with_record("solve", &vec![b' '; 2 << 20]), "too large");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["solve --nodes 1", "analyse --nodes 1", "bench --nodes 1"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(output(gomoku(line).stdout(writer)), "");
    }
}

#[test]
fn help_has_examples() {
    for verb in ["solve", "analyse", "balance", "convert", "review", "bench"] {
        let help = run(&format!("{verb} --help"));
        assert!(help.contains(&format!("Examples:\n  qipan gomoku {verb}")), "{help}");
    }
}
