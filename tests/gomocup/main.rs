//! Runs `pbrain-qipan` as managers and GUIs do.

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod network;
mod piskvork;
mod playing;
mod resources;
mod swap2;
mod yixin;

use std::process::{Command, Stdio};

use common::Client;
use qipan::gomoku::{Point, parse_moves};

/// A limit that no test outlasts.
const ENDLESS: &str = "INFO timeout_turn 100000000";

fn brain(commands: impl AsRef<[u8]>) -> Client {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-qipan"));
    let mut client = Client::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
    client.send(commands);
    client
}

/// The answers to a script of short searches on a fresh 15x15 board.
fn run(commands: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = brain("INFO max_node 2000\nSTART 15");
    assert_eq!(client.until("OK"), ["OK"]);
    client.send(commands);
    client.send("ABOUT");
    let mut lines = client.until("name=");
    lines.pop();
    lines
}

fn ask(client: &mut Client, commands: impl AsRef<[u8]>) -> String {
    client.send(commands);
    client.until("").remove(0)
}

fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// A command that lists the brain's stones and then the opponent's.
fn list(keyword: &str, own: &str, theirs: &str) -> String {
    let lines = |points, field| -> String {
        parse_moves(points).unwrap().iter().map(|&at| format!("{},{field}\n", wire(at))).collect()
    };
    format!("{keyword}\n{}{}DONE\n", lines(own, 1), lines(theirs, 2))
}

#[track_caller]
fn assert_move(line: &str) {
    assert!(line.contains(',') && line.parse::<Point>().is_ok(), "{line}");
}
