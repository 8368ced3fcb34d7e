//! Yixin-Board's commands, and games as its source conducts them.

use super::*;

/// The brain as Yixin-Board sets it up, for a board 15 wide and 10 high.
fn started() -> Client {
    let mut client = brain(
        "info show_detail 1\nyxshowinfo\nSTART 15 10\nINFO max_node 2000\nINFO timeout_match 100000000\n\
         INFO time_left 100000000\nINFO timeout_turn 2000000\nINFO max_depth 150\nINFO time_increment 0\n\
         INFO caution_factor 1\nINFO thread_num 1\nINFO hash_size 1024\nINFO pondering 0\nINFO vcthread 0",
    );
    client.until("OK");
    client
}

/// The move that ends a search, and the messages before it.
fn think(client: &mut Client, commands: &str) -> (String, Vec<String>) {
    client.send(format!("INFO time_left 100000000\n{commands}"));
    let mut messages = Vec::new();
    loop {
        match client.until("").remove(0) {
            line if line == "OK" || line.starts_with("MESSAGE ") => messages.push(line),
            line => return (line, messages),
        }
    }
}

#[test]
fn points_are_row_and_column_and_lines_use_the_boards_labels() {
    let mut client = started();
    let (reply, _) = think(&mut client, "turn 2,12");
    let (row, column) = reply.split_once(',').unwrap();
    assert!(row.parse::<u8>().unwrap() < 10 && column.parse::<u8>().unwrap() < 15);
    assert_eq!(think(&mut client, "turn 12,2").0, "ERROR 12,2 is off the 15x10 board");

    let stones = "2,10,1\n2,9,2\n2,11,1\n9,0,2\n2,12,1\n9,2,2\n2,13,1\n9,4,2";
    let board = format!("start 15 10\nboard\n{stones}\ndone");
    let (reply, messages) = think(&mut client, &board);
    assert_eq!(reply, "2,14");
    for shown in ["MESSAGE REALTIME BEST 2,14", "MESSAGE REALTIME PV o8"] {
        assert!(messages.contains(&shown.into()), "{messages:#?}");
    }
    assert_ne!(think(&mut client, &format!("yxblock\n2,14\ndone\n{board}")).0, "2,14");
    client.send("end");
    assert_eq!(client.until_exit(), [""; 0]);
}

#[test]
fn rule_2_is_renju_and_forbidden_points_are_row_and_column() {
    let stones = "3,10,1\n9,0,2\n3,12,1\n9,2,2\n2,11,1\n9,4,2\n4,11,1\n9,6,2";
    let commands = format!("INFO rule 2\nstart 15 10\nyxboard\n{stones}\ndone\nyxshowforbid");
    assert_eq!(think(&mut started(), &commands).0, "FORBID 0311.");
}

#[test]
fn either_sign_of_yixin_board_is_enough_and_may_follow_the_rule() {
    let overline = list("BOARD", "a1b1c1e1f1", "a9c9e9g9i9");
    for start in ["START 15 15", "YXSHOWINFO\nSTART 15"] {
        let lines = run(format!("INFO rule 2\n{start}\n{overline}"));
        assert_move(lines.last().unwrap());
        assert_ne!(lines.last().unwrap(), "3,0");
        let lines = run(format!("{start}\nINFO show_detail 1\n{overline}"));
        assert!(lines.contains(&"MESSAGE REALTIME PV a12".into()), "{lines:#?}");
    }
}

#[test]
fn forbidden_points_are_listed_under_renju_only() {
    for board in [
        list("yxboard", "g8i8h7h9", "a1a3a5a7"),
        list("yxboard", "g8i8h7h9", ""),
        list("yxboard", "a1a3a5", "g8i8h7h9"),
    ] {
        let script = format!("START 15 15\n{board}yxshowforbid\nINFO rule 2\nyxshowforbid");
        assert_eq!(run(script), ["OK", "FORBID .", "FORBID 0707."]);
    }
}

#[test]
fn stop_ends_the_searches_before_it_and_is_silent_when_idle() {
    let mut client = brain(format!("YXSTOP\n{ENDLESS}\nSTART 15\nTURN 7,7\nTURN 0,0\nYXSTOP"));
    let lines = client.until("OK");
    assert_eq!(lines, ["OK"]);
    assert_move(&client.until("")[0]);
    assert_move(&client.until("")[0]);
    client.send("YXSTOP\nINFO max_depth 3\nYXHASHCLEAR\nYXNBEST 1");
    assert!(client.until("MESSAGE line").last().unwrap().contains(" depth 3 "));
}

#[test]
fn blocked_points_are_avoided_until_they_are_freed() {
    let board = list("BOARD", "b1c1d1e1", "a9c9e9g9");
    let script = format!(
        "YXBLOCK\n0,0\nDONE\n{board}YXBLOCK\n5,0\nDONE\nYXBLOCKUNDO\n0,0\nDONE\n{board}\
         YXBLOCKRESET\nYXBLOCK\n0,0\nDONE\n{board}"
    );
    assert_eq!(run(script), ["5,0", "0,0", "5,0"]);
}

#[test]
fn analysis_is_sent_as_messages_before_the_move() {
    let mut lines = run(format!("YXSHOWINFO\n{}YXNBEST 3", list("YXBOARD", "h8", "i9")));
    assert_move(&lines.pop().unwrap());
    assert!(lines.iter().all(|line| line.starts_with("MESSAGE ")));
    let count = |start| lines.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("MESSAGE INFO MAX_"), count("MESSAGE line ")), (2, 3));
    assert!(count("MESSAGE REALTIME BEST ") > 0);
}

#[test]
fn pondering_gives_way_to_the_next_command() {
    let mut client = brain("INFO pondering 1\nINFO max_depth 2");
    assert_eq!(ask(&mut client, "START 15"), "OK");
    assert_eq!(ask(&mut client, "BEGIN"), "7,7");
    assert_move(&ask(&mut client, "TURN 8,8"));
    assert_eq!(client.finish(), [""; 0]);
}
