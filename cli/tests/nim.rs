//! `qipan nim`, through the real binary.

use std::process::{Command, Output};

fn nim(line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.arg("nim").args(line.split_whitespace()).output().unwrap()
}

fn run(line: &str) -> String {
    let output = nim(line);
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn solve_prints_the_outcome_and_the_winning_moves() {
    assert_eq!(run("solve 3 4 5 --rule any"), "win\nheap 1: 3 -> 1 (take 2)\n");
    assert_eq!(run("solve 1 3 5 7 --rule any"), "loss\n");
    assert_eq!(run("solve 1 1 5 --rule any --misere"), "win\nheap 3: 5 -> 1 (take 4)\n");
    assert_eq!(run("solve 5 --rule octal:0.77"), "win\nheap 1: 5 -> 2 + 2 (take 1)\n");
    assert_eq!(run("solve"), run("solve 7 7 7 --rule prime"));
    assert_eq!(run("solve 18446744073709551615").lines().count(), 21);
    assert_eq!(run("solve 18446744073709551615 --moves 50").lines().count(), 51);
}

#[test]
fn values_and_periods_are_printed() {
    assert_eq!(run("values --rule grundy --count 9"), "0 0 0 1 0 2 1 0 2\n");
    assert_eq!(run("values --rule any --count 3 --last 9"), "0 1 2\n");
    assert_eq!(run("values --rule any --count 0"), "\n");
    assert_eq!(run("values --rule octal:0.354 --count 1000001 --last 1"), "4\n");
    assert_eq!(run("period --rule octal:0.77"), "period 12 preperiod 71\n");
}

#[test]
fn bad_input_is_named() {
    for (line, cause) in [
        ("solve 3 x4", "x4"),
        ("solve -3", "-3"),
        ("solve 18446744073709551616", "18446744073709551616"),
        ("solve 3 --rule octal:0.78", "`8` is not an octal digit"),
        ("solve 9999 --misere", "500 tokens"),
        ("solve 99999999999 --rule grundy", "heap 99999999999 is beyond the limit"),
        ("period --rule octal:0.6 --limit 999", "first 1000 values"),
        ("period --rule any", "`any`"),
    ] {
        let output = nim(line);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {output:?}");
        let named = String::from_utf8_lossy(&output.stderr).contains(cause);
        assert!(named && output.stdout.is_empty(), "{line}: {output:?}");
    }
}
