//! `qipan tictactoe`, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

fn start(line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.arg("tictactoe").args(line.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(line: &str, input: &[u8]) -> Output {
    let mut child = start(line);
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn answer(line: &str, input: &str) -> String {
    let output = run(line, input.as_bytes());
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn solve_prints_the_value_a_move_and_the_board() {
    assert_eq!(answer("solve", ""), "draw 0\n. . .\n. . .\n. . .\n");
    assert_eq!(answer("solve 0 3 1 4", ""), "win 2\nX X .\nO O .\n. . .\n");
    assert_eq!(answer("solve 0,3,1,4,2", ""), "loss\nX X X\nO O .\n. . .\n");
    assert_eq!(answer("solve --size 4x2 --line 4 0 4 1 5 2", ""), "draw 3\nX X X .\nO O . .\n");
    assert!(answer("solve --size 6X5 --line 4", "").starts_with("win "));
    assert!(answer("solve --size 8x8 --line 5 --time 0", "").starts_with("unknown "));
}

#[test]
fn solve_names_what_it_refuses() {
    for (words, cause) in [
        ("--size 9x8", "9x8"),
        ("--size 0x3", "0x3"),
        ("--size big", "big"),
        ("--line 0", "line of 0"),
        ("--time -1", "-1"),
        ("9", "cell 9 is off the board"),
        ("-1", "`-1` is not a cell"),
        ("4 4", "move 2 (`4`): cell 4 is occupied"),
        ("0 3 1 4 2 5", "the game is over"),
    ] {
        let output = run(&format!("solve {words}"), b"");
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{words}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_card_reads_hex_as_people_save_it() {
    let input = "\u{feff}00 A4 04 00 0B 627570742e67616d652e31\r\n\r\n 00a10300\t\r00A2 0000 ff";
    assert_eq!(answer("card", input), "9000\n09 9000\n0004 9000\n");
}

#[test]
fn the_card_goes_on_after_bad_hex_and_fails_at_the_end() {
    let output = run("card", b"00A10300\nhello\n00 A2 4 0\n\xff\n00A20000\n");
    assert_eq!(output.stdout, b"09 9000\n0004 9000\n");
    assert_eq!(output.status.code(), Some(1));
    let errors = String::from_utf8_lossy(&output.stderr);
    for cause in ["line 2, \"hello\"", "line 3, \"00 A2 4 0\": an odd number", "line 4"] {
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_card_replies_before_its_input_ends() {
    let mut child = start("card");
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(lines.next()));
    input.write_all(b"00A10301\n").unwrap();
    let reply = receiver.recv_timeout(Duration::from_secs(60));
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(reply.unwrap().unwrap().unwrap(), "00 9000");
}
