//! Arguments, the environment and the standard streams.

use std::io::Write;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::client::*;

fn with_arguments(arguments: &[&str], portable: bool) -> Vec<String> {
    let environment = portable.then_some(("QIPAN_PORTABLE", "1"));
    Client::spawn(binary().args(arguments).envs(environment)).until_exit()
}

#[test]
fn help_and_version_work_and_other_options_fail() {
    assert_eq!(after(&with_arguments(&["--help"], false), "Usage: ").len(), 1);
    assert!(with_arguments(&["--version"], false)[0].ends_with(env!("CARGO_PKG_VERSION")));
    let refusal = binary().arg("--fast").output().unwrap();
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("--fast"));
}

#[test]
fn each_command_among_the_arguments_runs_to_its_end() {
    let bench = |arguments: &[&str]| with_arguments(arguments, false)[..16].to_vec();
    let by_hand = bench(&["setoption name Use NNUE value false", "bench", "3", "quit"]);
    assert_eq!(by_hand, run("setoption usennue false\nbench 3")[..16]);
    assert_ne!(by_hand, bench(&["bench 3", "quit"]));

    let words =
        "setoption name EvalFile value d position startpos moves h2e2 go depth 7 go perft 1 quit";
    let lines = with_arguments(&words.split(' ').collect::<Vec<_>>(), false);
    assert!(matches!(errors(&lines)[..], [error] if error.contains("network \"d\"")), "{lines:#?}");
    assert_eq!(field(last_info(&lines), "depth"), Some("7"));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 45");
}

#[test]
fn perft_is_the_same_on_both_cpu_paths() {
    let lines = with_arguments(&["go", "perft", "5"], false);
    assert_eq!(lines.last().unwrap(), "Nodes searched: 133312995");
    let shares = lines[..44].iter().map(|line| line[6..].parse::<u64>().unwrap());
    assert_eq!(shares.sum::<u64>(), 133_312_995);
    assert_eq!(with_arguments(&["go perft 5"], true), lines);
    assert_eq!(after(&run("go perft 0"), "Nodes searched: "), ["1"]);
}

#[test]
fn bench_is_the_same_on_both_cpu_paths_and_under_any_options() {
    let mut lines = with_arguments(&["bench", "6"], false);
    let summary = lines.pop().unwrap();
    let nodes: u64 =
        lines.iter().map(|line| field(line, "nodes").unwrap().parse::<u64>().unwrap()).sum();
    assert!(summary.starts_with(&format!("{nodes} nodes ")) && summary.ends_with(" nps"));
    assert_eq!(with_arguments(&["bench", "6"], true)[..16], lines);
    assert_eq!(run("setoption threads 2\nsetoption hashsize 1\nbench 6")[..16], lines);
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = binary().stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    let has_exited = (0..6_000).any(|_| {
        sleep(Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(has_exited && output.status.success() && output.stderr.is_empty(), "{output:?}");
}
