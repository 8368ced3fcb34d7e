//! Games as TCHESS and XQWizard conduct them, after the commands that their sources send.

use std::collections::HashSet;

use qipan::xiangqi::Position;

use crate::client::*;

/// Asks for `count` moves after `moves`, and checks that all that is shown is legal in ranks 0-9.
fn play(client: &mut Client, mut moves: Vec<String>, count: usize, ask: impl Fn(&str) -> String) {
    for _ in 0..count {
        let list =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        client.send(ask(&format!("position fen {START} w - - 0 1{list}")));
        let lines = client.until("bestmove");
        assert_eq!(errors(&lines), [""; 0]);
        let (head, line) = last_info(&lines).split_once(" pv ").unwrap();
        assert!(head.contains(" nps ") && line.starts_with(answers(&lines)[0]), "{lines:#?}");
        let mut game = moves.iter().map(String::as_str).chain(line.split(' '));
        let end = game.try_fold(Position::new(), |at, text| at.after(text.parse().ok()?).ok());
        assert!(end.is_some(), "{moves:?} {lines:#?}");
        moves.push(answers(&lines)[0].into());
    }
}

/// TCHESS notes the listed defaults when the engine is added, and sends them at every start.
fn tchess() -> Client {
    let mut script = String::from("uci\r\n");
    for option in after(&run("uci\r"), "option name ") {
        let name = option.split(" type ").next().unwrap();
        if let Some(value) = field(option, "default")
            && !["Threads", "Hash"].contains(&name)
        {
            script += &format!("setoption name {name} value {value}\r\n");
        }
    }
    assert!(script.contains("UCI_Variant"));
    Client::start(
        script + "stop\r\nsetoption name Threads value 2\r\nsetoption name Hash value 32\r",
    )
}

#[test]
fn tchess_plays_either_colour() {
    for (opening, go) in [(vec![], "go depth 4"), (vec!["h2e2".into()], "go movetime 50")] {
        let mut client = tchess();
        play(&mut client, opening, 4, |position| format!("stop\r\n{position}\r\n{go}\r"));
        play(&mut client, vec![], 1, |position| format!("{position}\r\ngo infinite\r\nstop\r"));
        client.send("quit\r");
        assert_eq!(client.until_exit(), [""; 0]);
    }
}

fn xqwizard(randomness: &str) -> Client {
    let mut client = Client::start("ucci\r");
    assert_eq!(after(&client.until("ucciok"), "option usemillisec ").len(), 1);
    client.send(
        b"setoption usemillisec true\r\nsetoption promotion false\r\nsetoption usebook true\r\n\
          setoption useegtb true\r\nsetoption bookfiles C:\\\xcf\xf3\xc6\xe5\\BOOK.DAT\r\n\
          setoption hashsize 0\r\nsetoption threads 0\r\nsetoption idle none\r",
    );
    client.send("isready\r");
    let complaint = client.until("readyok").concat();
    assert!(complaint.contains("cannot use the book") && complaint.contains("象棋"), "{complaint}");
    client.send(format!("setoption randomness {randomness}\r\nsetoption style normal\r"));
    client
}

#[test]
fn xqwizard_plays_under_each_of_its_time_controls() {
    let mut client = xqwizard("small");
    client.send("position startpos\r\ngo time 1000 increment 0\r");
    assert_eq!(after(&client.until("bestmove"), "info string book move ").len(), 1);
    client.send("setoption usebook false\r");
    for go in [
        "go depth 3",
        "go time 1000 increment 0 opptime 1000 oppincrement 0",
        "go draw time 1000 movestogo 40 opptime 1000 oppmovestogo 40",
        "go ponder time 1000 increment 0 opptime 1000 oppincrement 0\r\nponderhit",
        "banmoves h2e2\r\ngo infinite\r\nstop",
    ] {
        client.send("setoption newgame\r");
        let count = if go.starts_with("banmoves") { 1 } else { 3 };
        play(&mut client, vec![], count, |position| format!("{position}\r\n{go}\r"));
    }
    client.send("quit\r");
    assert_eq!(client.until_exit(), ["bye"]);
}

#[test]
fn randomness_varies_xqwizards_games_unless_there_is_a_seed() {
    let openings = |randomness, seed| {
        let mut client = xqwizard(randomness);
        client.send(format!("setoption usebook false\nsetoption threads 1\nsetoption hashsize 1\nsetoption seed {seed}"));
        client.send("setoption newgame\nposition startpos\ngo depth 4\n".repeat(40));
        answers(&client.finish()).into_iter().collect::<HashSet<_>>().len()
    };
    assert_eq!([openings("none", 0), openings("large", 7)], [1, 1]);
    assert!(openings("small", 0) > 1 && openings("large", 0) > 2);
}

#[test]
fn randomness_changes_no_score_and_gives_nothing_real_away() {
    let result = |randomness: &str, fen: &str, go: &str| {
        let lines =
            run(format!("uci\nsetoption randomness {randomness}\nposition fen {fen}\n{go}"));
        let info = last_info(&lines);
        (answers(&lines)[0].to_owned(), field(info, "cp").or(field(info, "mate")).map(String::from))
    };
    let one_move = "go depth 1 searchmoves h2e2";
    let free_chariot = "rnbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/8r/RNBAKABNR w";
    for _ in 0..3 {
        assert_eq!(result("huge", START, one_move), result("none", START, one_move));
        assert_eq!(result("huge", MATE_IN_ONE, "go depth 4").1.unwrap(), "1");
        assert_eq!(result("huge", free_chariot, "go depth 4").0, "i0i1");
    }
    assert!(errors(&run("setoption randomness wild"))[0].contains("none or tiny"));
}
