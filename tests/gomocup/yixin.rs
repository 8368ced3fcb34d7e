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
            line if ["OK", "MESSAGE ", "INFO "].iter().any(|start| line.starts_with(start)) => {
                messages.push(line)
            }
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

/// The last value of each of the GUI's `INFO` keys, for each line of the last iteration.
fn rated_lines(messages: &[String]) -> Vec<std::collections::HashMap<&str, &str>> {
    let mut lines = Vec::new();
    for (key, value) in messages.iter().filter_map(|m| m.strip_prefix("INFO ")?.split_once(' ')) {
        if let ("PV", Ok(index)) = (key, value.parse()) {
            lines.truncate(index);
            lines.push(std::collections::HashMap::new());
        }
        lines.last_mut().unwrap().insert(key, value);
    }
    assert!(
        lines.iter().all(|line| line["PV"] == "DONE" && line["NUMPV"] == lines.len().to_string())
    );
    lines
}

#[test]
fn full_detail_gives_each_line_a_win_rate() {
    let mut client = started();
    let (reply, messages) =
        think(&mut client, "info show_detail 3\nyxboard\n4,7,2\ndone\nyxnbest 3");
    let lines = rated_lines(&messages);
    assert_eq!((lines.len(), lines[0]["BESTLINE"].split(' ').next()), (3, Some(reply.as_str())));
    for line in lines {
        let expected = 1.0 / (1.0 + (-line["EVAL"].parse::<f64>().unwrap() / 200.0).exp());
        assert!((line["WINRATE"].parse::<f64>().unwrap() - expected).abs() < 1e-3, "{line:?}");
    }
    let (_, messages) = think(&mut client, &list("board", "b1c1d1e1", "a9c9e9g9"));
    let won = &rated_lines(&messages)[0];
    assert_eq!((won["EVAL"], won["WINRATE"]), ("+M1", "1.0000"));
}

#[test]
fn a_search_for_defences_rates_each_and_marks_those_that_lose() {
    let mut client = started();
    let three = list("yxboard", "a1a15", "e8f8g8");
    let (reply, messages) =
        think(&mut client, &format!("info show_detail 3\n{three}yxsearchdefend"));
    let lines = rated_lines(&messages);
    let mut firsts: Vec<_> = lines.iter().map(|line| &line["BESTLINE"][..3]).collect();
    firsts.sort_unstable();
    assert!(firsts == ["3,7", "7,7"] && firsts.contains(&reply.as_str()), "{messages:#?}");

    let four = list("yxboard", "a1a15j1", "e8f8g8h8");
    let (_, messages) = think(&mut client, &format!("{four}yxsearchdefend"));
    assert!(messages.contains(&"MESSAGE REALTIME LOSE 3,7".into()), "{messages:#?}");
}

#[test]
fn balancing_answers_with_one_move_or_two() {
    let board = list("yxboard", "h8", "i9");
    for (command, moves) in [("yxbalanceone 0", 1), ("YXBALANCEONE", 1), ("yxbalancetwo -50", 2)] {
        let lines = run(format!("{board}{command}"));
        assert!(lines[0].starts_with("MESSAGE balance score "), "{lines:?}");
        assert_eq!(lines[1].split(' ').inspect(|word| assert_move(word)).count(), moves);
    }
    assert!(run("yxbalanceone level")[0].starts_with("ERROR expected a score"));
}

#[test]
fn stop_without_its_prefix_ends_a_search_and_a_balancing() {
    for command in ["TURN 7,7", "yxbalanceone 0"] {
        let mut client = brain(format!("{ENDLESS}\nSTART 15\n{command}\nSTOP\nABOUT"));
        let lines = client.until("name=");
        assert_move(&lines[lines.len() - 2]);
    }
}

#[test]
fn a_database_command_gets_one_refusal() {
    for command in [
        "yxquerydatabaseallt\n7,7\n8,8\n9,9\ndone",
        "yxquerydatabaseone\ndone",
        "yxedittextdatabase \"two\nlines\"\n7,7\ndone",
        "yxdeletedatabaseall wl\n7,7\ndone",
        "yxsetdatabase\nC:\\my games.db",
        "yxsavedatabase",
    ] {
        let lines = run(command);
        assert!(lines.len() == 1 && lines[0].starts_with("UNKNOWN "), "{command}: {lines:?}");
    }
}
