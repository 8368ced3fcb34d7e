//! Limits, root moves, draw offers and the table.

use std::collections::HashSet;

use qipan::xiangqi::Position;

use crate::client::*;

#[test]
fn every_kind_of_limit_gives_a_move() {
    for go in [
        "",
        "depth 0",
        "depth -3",
        "nodes 0",
        "movetime 0",
        "time 0",
        "time -50 increment -1 movestogo 0",
        "time 300 opptime 300 oppincrement 0 increment 0",
        "wtime 200 btime 99999999 winc 10 binc 10 movestogo 99999999999999",
        "btime 99999999",
        "time 1e300 increment 1e300 depth 3",
        "time 200000000 opptime 2000 movetime 30 depth 99",
    ] {
        let mut client = Client::start(format!("go {go}"));
        let lines = client.until("bestmove");
        assert_one_opening_move(&lines);
        assert!(errors(&lines).is_empty(), "{go}");
    }
}

#[test]
fn a_node_limit_is_exact_and_repeatable_after_a_new_game() {
    let lines = run("go nodes 5000\nsetoption newgame\ngo nodes 5000\nucinewgame\ngo nodes 5000");
    let results: Vec<_> = lines
        .iter()
        .filter(|line| field(line, "nodes") == Some("5000"))
        .map(|line| line.split(" pv ").nth(1))
        .collect();
    assert_eq!(results, [results[0]; 3]);
}

#[test]
fn the_ucci_clock_is_in_seconds_on_request() {
    // In milliseconds, this clock is below the overhead and leaves no time at all.
    let depth = |unit| {
        let lines = run(format!("setoption moveoverhead 5000\n{unit}\ngo time 4000 depth 8"));
        field(last_info(&lines), "depth").unwrap().parse::<u32>().unwrap()
    };
    assert!(depth("") < 8);
    assert_eq!(depth("setoption usemillisec false"), 8);
}

#[test]
fn time_spent_in_the_queue_is_charged_to_the_clock() {
    let lines = run("go movetime 700\nsetoption newgame\ngo time 600 increment 100000 depth 8");
    assert_ne!(field(last_info(&lines), "depth"), Some("8"));
}

#[test]
fn bans_last_until_the_next_position() {
    let moves = Position::new().legal_moves();
    let others: Vec<_> = moves.iter().map(|mv| mv.to_string()).filter(|mv| mv != "e0e1").collect();
    let lines = run(format!(
        "banmoves {}\ngo depth 3\ngo depth 3 searchmoves h2e2\n\
         banmoves e0e1\ngo depth 3 searchmoves a0a1\nposition startpos\ngo depth 3",
        others.join(" ")
    ));
    let answers = answers(&lines);
    assert_eq!(answers[..3], ["e0e1", "e0e1", "a0a1"]);
    assert!(others.contains(&answers[3].into()));
}

#[test]
fn multipv_gives_different_moves_on_several_threads() {
    let lines = run("uci\nsetoption Threads 2\nsetoption name multipv value 3\ngo depth 5");
    let infos = &lines[lines.len() - 4..lines.len() - 1];
    let values = |key| infos.iter().map(move |line| field(line, key).unwrap());
    assert_eq!(values("multipv").collect::<Vec<_>>(), ["1", "2", "3"]);
    assert_eq!(values("pv").collect::<HashSet<_>>().len(), 3);
    assert_eq!(values("pv").next(), Some(answers(&lines)[0]));
    assert_one_opening_move(&run("ucci\nsetoption multipv 3\ngo depth 4"));
}

#[test]
fn a_draw_is_accepted_only_when_offered_and_settled_as_not_better() {
    for (side, go, accepts) in [
        ("b", "go draw depth 5", true),
        ("b", "go ponder depth 5\nponderhit draw", true),
        ("b", "go depth 5", false),
        ("b", "go draw depth 1", false),
        ("w", "go draw depth 5", false),
    ] {
        let lines = run(format!("ucci\nposition fen {RED_AHEAD} {side}\n{go}"));
        assert_eq!(lines.last().unwrap().ends_with(" draw"), accepts, "{side} {go}");
    }
}

#[test]
fn probe_shows_what_a_search_stored() {
    let probe = "probe startpos moves h2e2";
    let lines =
        run(format!("{probe}\ngo depth 6 searchmoves h2e2\n{probe}\nsetoption newgame\n{probe}"));
    let entries = after(&lines, "pophash");
    assert_eq!([entries[0], entries[2]], ["", ""]);
    assert!(entries[1].contains("bound ") && entries[1].contains(" depth "), "{entries:?}");
}

#[test]
fn a_level_varies_its_move_unless_it_has_a_seed() {
    let distinct_answers = |options: &str| {
        let lines =
            run(format!("ucci\n{options}\n{}", "setoption newgame\ngo depth 9\n".repeat(20)));
        answers(&lines).into_iter().collect::<std::collections::HashSet<_>>().len()
    };
    assert!(distinct_answers("setoption level 1") > 3);
    assert_eq!(distinct_answers("setoption level 1\nsetoption name Seed value 7"), 1);
    assert_eq!(errors(&run("setoption level 9")).len(), 1);
}

#[test]
fn a_mate_comes_with_its_whole_line() {
    let fen = "2ba1k3/r8/2n1cc2b/p1R3N1C/2p6/4P4/P1r5P/4B4/4A4/2BAK2R1 w";
    let lines = run(format!("uci\nposition fen {fen}\ngo mate 2"));
    let (head, line) = last_info(&lines).split_once(" pv ").unwrap();
    assert_eq!((field(head, "mate"), line.split(' ').count()), (Some("2"), 3));
    let status = run(format!("position fen {fen} moves {line}\nd"));
    assert_eq!(after(&status, "Status: "), ["red-wins (checkmate)"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_threads_means_one_for_each_core() {
    let count = |threads: usize| {
        let mut client = Client::start(format!("setoption threads {threads}\ngo infinite"));
        client.until("info depth");
        std::fs::read_dir(format!("/proc/{}/task", client.child.id())).unwrap().count()
    };
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(count(0) - count(1), cores.min(qipan::search::MAX_THREADS) - 1);
}
