//! What waits for a search and what does not. Every `go` gets one answer.

use std::io::{self, BufReader, Write};
use std::sync::mpsc;
use std::thread::{sleep, spawn};
use std::time::Duration;

use crate::client::*;

#[test]
fn a_script_is_answered_in_order() {
    let lines = run("ucci\nisready\ngo depth 6\nposition startpos moves h2e2\ngo depth 6\nd");
    let marks = ["ucciok", "readyok", "bestmove", "Fen:"];
    let first_words = lines.iter().filter_map(|line| line.split(' ').next());
    let order: Vec<_> = first_words.filter(|word| marks.contains(word)).collect();
    assert_eq!(order, ["ucciok", "readyok", "bestmove", "bestmove", "Fen:"]);
    assert!(after(&lines, "info depth 6 ").len() >= 2);
}

#[test]
fn isready_and_stop_pass_any_number_of_waiting_commands() {
    let waiting = "setoption hashsize 1\nposition startpos\n".repeat(300);
    let mut client =
        Client::start(format!("go infinite\n{waiting}position fen {MATED}\nd\nisready"));
    assert!(answers(&client.until("readyok")).is_empty());
    client.assert_still_thinking();
    client.send("stop");
    let lines = client.finish();
    assert_eq!(answers(&lines).len(), 1);
    assert_eq!(lines.last().unwrap(), "Status: red-wins (checkmate)");
}

#[test]
fn a_second_go_ends_an_endless_search() {
    for first in ["go infinite", "go ponder time 1000", "go depth 999"] {
        let mut client = Client::start(format!("{first}\ngo depth 3"));
        assert_one_opening_move(&client.until("bestmove"));
        assert_one_opening_move(&client.until("bestmove"));
        assert!(client.finish().is_empty());
    }
}

#[test]
fn quit_answers_every_go_first() {
    let lines = Client::start("ucci\ngo depth 90\ngo depth 90\nquit").until_exit();
    assert_eq!(answers(&lines).len(), 2);
    assert_eq!(lines.last().unwrap(), "bye");
}

#[test]
fn the_end_of_input_stops_an_endless_search() {
    for go in ["infinite", "ponder time 9000", "depth 9999", "movetime 99999999999999999999999"] {
        assert_one_opening_move(&run(format!("uci\ngo {go}")));
    }
}

#[test]
fn an_idle_stop_or_ponderhit_does_nothing() {
    let lines = run("stop\nponderhit\ngo depth 5");
    assert_one_opening_move(&lines);
    assert_eq!(field(last_info(&lines), "depth"), Some("5"));
}

#[test]
fn a_finished_search_holds_its_answer_until_released() {
    for (start, release) in [
        ("ucci\ngo ponder time 60000", "ponderhit"),
        ("uci\ngo ponder wtime 60000 btime 60000", "stop"),
        ("uci\ngo infinite", "stop"),
    ] {
        let mut client = Client::start(format!("position fen {MATE_IN_ONE}\n{start}"));
        client.assert_still_thinking();
        client.send(release);
        assert_eq!(answers(&client.until("bestmove")).len(), 1);
        assert!(client.finish().is_empty());
    }
}

#[test]
fn an_infinite_ucci_search_ends_with_a_mate() {
    let mut client = Client::start(format!("ucci\nposition fen {MATE_IN_ONE}\ngo infinite"));
    assert_eq!(field(last_info(&client.until("bestmove")), "score"), Some("9999"));
}

#[test]
fn the_clock_stands_still_until_ponderhit() {
    let mut client = Client::start("go ponder time 50");
    client.assert_still_thinking();
    client.send("ponderhit");
    client.until("bestmove");
}

#[test]
fn batch_mode_finishes_a_search_before_quit() {
    let lines = run("setoption batch true\ngo depth 7\nquit");
    assert_eq!(field(last_info(&lines), "depth"), Some("7"));
    assert_one_opening_move(&run("setoption batch on\ngo infinite\nstop"));
}

#[test]
fn perft_and_bench_can_be_stopped() {
    for task in ["go perft 12", "bench 90"] {
        let mut client = Client::start(format!("{task}\nstop\nisready"));
        assert!(client.until("readyok")[0].ends_with(" stopped"));
        client.send(task);
        sleep(Duration::from_secs(1));
        client.send("quit");
        assert!(client.until_exit()[0].ends_with(" stopped"));
    }
}

#[test]
fn a_script_that_ends_with_quit_gets_its_perft() {
    assert_eq!(after(&run("go perft 4\nquit"), "Nodes searched: "), ["3290240"]);
}

/// Passes lines on, and dawdles after an answer, as a thread that loses its core would.
struct Dawdler(mpsc::Sender<String>);

impl Write for Dawdler {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(String::from_utf8_lossy(bytes).into()).map_err(io::Error::other)?;
        if bytes.starts_with(b"bestmove") {
            sleep(Duration::from_millis(200));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn readyok_waits_its_turn_once_a_search_is_over() {
    let (input, mut commands) = io::pipe().unwrap();
    let (sender, lines) = mpsc::channel();
    let engine = spawn(|| qipan::protocol::ucci::run(BufReader::new(input), Dawdler(sender)));
    commands.write_all(b"go depth 1\n").unwrap();
    lines.iter().find(|line| line.starts_with("bestmove")).unwrap();
    commands.write_all(b"position fen bad\nisready\nquit\n").unwrap();
    engine.join().unwrap().unwrap();
    let rest: Vec<String> = lines.iter().collect();
    assert!(rest[0].contains("invalid FEN") && rest[1] == "readyok\n", "{rest:?}");
}

#[test]
fn readyok_waits_its_turn_after_stop() {
    let mut client = Client::start("go infinite");
    client.until("info depth");
    client.send("stop\nposition fen bad\nisready");
    let lines = client.until("readyok");
    assert_eq!((answers(&lines).len(), errors(&lines).len()), (1, 1));
}
