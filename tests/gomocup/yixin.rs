use super::*;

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
