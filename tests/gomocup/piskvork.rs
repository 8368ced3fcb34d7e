//! Games as Piskvork conducts them, after the commands that its source sends.

use qipan::gomoku::{Gomoku, Rule, Size};

use super::*;

fn settings(rule: u8) -> String {
    format!(
        "INFO max_memory 83886080\r\nINFO timeout_match 180000\r\nINFO timeout_turn 50\r\n\
         INFO game_type 0\r\nINFO rule {rule}\r\nINFO time_left 179980\r\nINFO folder C:\\a b\r\n"
    )
}

#[test]
fn a_game_with_an_undo_and_then_another() {
    let mut client = brain("");
    assert_eq!(ask(&mut client, "RECTSTART 15,10\r"), "OK");
    let mut game = Gomoku::new(Size::new(15, 10).unwrap(), Rule::Freestyle);
    let mut reply = ask(&mut client, settings(0) + "BEGIN\r");
    game.play(reply.parse().unwrap()).unwrap();
    for turn in ["14,0", "0,9"] {
        game.play(turn.parse().unwrap()).unwrap();
        reply = ask(&mut client, format!("INFO time_left 179000\r\nTURN {turn}\r"));
        game.play(reply.parse().unwrap()).unwrap();
    }
    assert_eq!(ask(&mut client, format!("TAKEBACK {reply}\r")), "OK");
    assert_eq!(ask(&mut client, "TAKEBACK 0,9\r"), "OK");
    assert_move(&ask(&mut client, format!("INFO time_left 178000\r\nTURN {reply}\r")));
    assert_eq!(ask(&mut client, "RESTART\r"), "OK");
    let board = list("BOARD", "k2l2m2n2", "j2a1a3a5");
    assert_eq!(ask(&mut client, settings(0) + &board), "14,1");
    client.send("END\r");
    assert_eq!(client.until_exit(), [""; 0]);
}

#[test]
fn rule_2_is_freestyle_in_which_six_win() {
    let board = list("BOARD", "a1b1c1e1f1", "a9c9e9g9i9");
    let answer = |rule| run(settings(rule) + &board).remove(0);
    assert_eq!(answer(2), "3,0");
    for rule in [3, 4, 6] {
        assert_move(&answer(rule));
        assert_ne!(answer(rule), "3,0");
    }
}

#[test]
fn a_continuous_game_goes_on_around_its_dead_fives() {
    let dead: String = (0..5).map(|y| format!("4,{y},3\n")).collect();
    let answer = |own, theirs| {
        let board = list("BOARD", own, theirs).replace("DONE", &format!("{dead}DONE"));
        run(settings(2) + &board)
    };
    // Each of the fours on the first two rows ends at a dead stone.
    assert_eq!(answer("a1b1c1d1", "a9b9c9d9"), ["4,8"]);
    assert_eq!(answer("f2g2h2i2", "a9b9c9d9"), ["9,1"]);
    assert_eq!(answer("a15c15e15g15", "a1b1c1d1f2g2h2i2"), ["9,1"]);
    let lines = run(format!("{}BOARD\n{dead}DONE\nTURN 4,0", settings(2)));
    assert_move(&lines[0]);
    assert_eq!(lines[1], "ERROR 4,0 is occupied");
}
