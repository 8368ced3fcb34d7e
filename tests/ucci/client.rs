//! Driving the `ucci` binary.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

pub use crate::common::Client;

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
/// Red wins with one move.
pub const MATE_IN_ONE: &str = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w";
pub const MATED: &str = "1R1k5/R8/9/9/9/9/9/9/9/4K4 b";
/// Red is a chariot up.
pub const RED_AHEAD: &str = "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ucci"));
    command.env_remove("QIPAN_PORTABLE").stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

impl Client {
    pub fn start(commands: impl AsRef<[u8]>) -> Client {
        let mut client = Client::spawn(&mut binary());
        client.send(commands);
        client
    }

    /// Checks that the engine listens, and has not answered its `go` after a pause.
    pub fn assert_still_thinking(&mut self) {
        thread::sleep(Duration::from_millis(200));
        self.send("isready");
        assert_eq!(answers(&self.until("readyok")), [""; 0]);
    }
}

/// All output for a piped script.
pub fn run(commands: impl AsRef<[u8]>) -> Vec<String> {
    Client::start(commands).finish()
}

/// What follows `prefix` in each line that starts with it.
pub fn after<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

pub fn errors(lines: &[String]) -> Vec<&str> {
    after(lines, "info string error: ")
}

/// The answers to `go`: a move, `(none)` or `nobestmove`.
pub fn answers(lines: &[String]) -> Vec<&str> {
    let answer = |line| if line == "nobestmove" { Some(line) } else { field(line, "bestmove") };
    lines
        .iter()
        .map(String::as_str)
        .filter(|line| !line.starts_with("pophash"))
        .filter_map(answer)
        .collect()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|word| *word != key).nth(1)
}

pub fn last_info(lines: &[String]) -> &str {
    lines.iter().rfind(|line| line.starts_with("info depth")).expect("an info line")
}

#[track_caller]
pub fn assert_one_opening_move(lines: &[String]) {
    let answers = answers(lines);
    assert_eq!(answers.len(), 1, "{lines:#?}");
    let is_legal = |mv| qipan::xiangqi::Position::new().is_legal(mv);
    assert!(answers[0].parse().is_ok_and(is_legal), "{lines:#?}");
    assert_eq!(field(last_info(lines), "pv"), Some(answers[0]));
}
