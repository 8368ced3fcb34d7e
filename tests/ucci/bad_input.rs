//! Bad input gets one error that names the cause, and the engine goes on.

use crate::client::*;

#[test]
fn a_bad_command_gets_one_error() {
    for (command, cause) in [
        ("xyzzy 1", "unknown command \"xyzzy\""),
        ("setoption", "name of an option"),
        ("setoption hashsize 99999999999999999999", "hashsize needs a number from 0 to"),
        ("setoption name Threads value -1", "Threads needs a number"),
        ("setoption usemillisec maybe", "true or false"),
        ("setoption name UCI_Variant value shogi", "shogi"),
        ("banmoves a0a9 zz", "illegal move a0a9"),
        ("probe fen 9", "invalid FEN"),
        ("go perft", "perft needs a number"),
        ("go perft 300", "from 0 to 20"),
        ("bench -1", "bench needs a number"),
    ] {
        let lines = run(format!("{command}\ngo depth 1"));
        assert!(matches!(errors(&lines)[..], [error] if error.contains(cause)), "{lines:#?}");
        assert_one_opening_move(&lines);
    }
}

#[test]
fn a_refused_position_leaves_no_move() {
    let long = format!("position startpos moves {}", "h0g2 h9g7 g2h0 g7h9 ".repeat(60_000));
    for (command, cause) in [
        (&b"position"[..], "startpos or fen"),
        (b"position fen", "empty"),
        (b"position fen 9/9 w", "10 ranks"),
        (b"position fen 4k4/9/9/9/9/9/9/9/9/4K4 w", "king"),
        (b"position startpos h2e2", "unknown word"),
        (b"position startpos moves h2e2 h2e2", "illegal move h2e2"),
        (b"position startpos moves h2", "malformed move"),
        (b"position startpos moves \xff\xfe", "UTF-8"),
        (long.as_bytes(), "1 MiB"),
    ] {
        let lines = run([command, b"\ngo depth 1\nuci\ngo depth 1\nstartpos\ngo depth 1"].concat());
        assert!(matches!(errors(&lines)[..], [error] if error.contains(cause)), "{lines:#?}");
        let answers = answers(&lines);
        assert_eq!(answers[..2], ["nobestmove", "(none)"]);
        assert!(answers[2].parse::<qipan::xiangqi::Move>().is_ok());
    }
}

#[test]
fn a_malformed_go_still_gets_its_move() {
    for go in [&b"depth"[..], b"depth x", b"fast depth 2", b"depth 2 searchmoves a0a9", b"\xff"] {
        let lines = run([b"go ", go].concat());
        assert_eq!(errors(&lines).len(), 1, "{lines:#?}");
        assert_one_opening_move(&lines);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_cannot_be_allocated_leaves_the_old_one() {
    use std::process::{Command, Stdio};

    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 2000000 && exec \"$0\"", env!("CARGO_BIN_EXE_ucci")]);
    let mut client = Client::spawn(limited.stdin(Stdio::piped()).stdout(Stdio::piped()));
    client.send("setoption hashsize 4096\ngo depth 3");
    let lines = client.finish();
    assert_eq!(errors(&lines), ["cannot allocate a hash table of 4096 MiB"]);
    assert_one_opening_move(&lines);
}
