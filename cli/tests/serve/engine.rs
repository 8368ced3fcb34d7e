//! Games against the engine, and analysis.

use serde_json::{Value, json};

use crate::client::{Club, game, mv};

#[test]
fn the_engine_answers_in_every_game_and_grants_an_undo() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    for (name, first) in [("xiangqi", "h2e2"), ("gomoku", "h8"), ("tictactoe", "4"), ("nim", "1:2")]
    {
        ann.ask(json!({"type": "create", "setup": game(name), "side": "first", "level": 2}));
        ann.ask(mv(first));
        ann.wait_until(|room| room["turn"] == "first");
        assert_eq!(ann.moves().len(), 2);
        ann.ask(json!({"type": "offer", "kind": "undo"}));
        assert_eq!(ann.moves().len(), 0);
    }
    assert_eq!(
        club.get("/api/games")["games"].as_array().unwrap().len(),
        1,
        "games left without a move are not listed"
    );
}

#[test]
fn hints_win_a_won_game() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    let setup = json!({"game": "nim", "heaps": [9, 5, 3], "rule": "any", "misere": true});
    ann.ask(json!({"type": "create", "setup": setup, "side": "first", "level": 8}));
    while ann.room["result"].is_null() {
        ann.ask(json!({"type": "hint"}));
        let hint = ann.next("hint");
        ann.ask(mv(hint["move"]["move"].as_str().unwrap()));
        ann.wait_until(|room| room["turn"] == "first" || !room["result"].is_null());
    }
    assert_eq!(ann.room["result"]["winner"], "first");
}

#[test]
fn there_are_no_hints_against_a_person() {
    let club = Club::open();
    club.pair(game("nim"), Value::Null)[0].is_refused(json!({"type": "hint"}), "no_hint");
}

#[test]
fn the_engine_and_the_clock_stop_while_the_player_is_away() {
    let club = Club::open();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| club.enter(name));
    ann.ask(json!({"type": "create", "setup": game("xiangqi"), "side": "second", "level": 8}));
    let (token, room) = (ann.token.clone(), ann.room["id"].clone());
    drop(ann);
    bob.ask(json!({"type": "watch", "room": room}));
    bob.wait_until(|room| room["clocks"]["running"].is_null());
    let paused = bob.room.clone();
    // Longer than the engine ever thinks.
    std::thread::sleep(std::time::Duration::from_millis(2300));
    bob.sync();
    assert_eq!(bob.room, paused);
    club.come_back(&token).wait_until(|room| room["turn"] == "second");
}

#[test]
fn an_analysis_and_a_graph_score_from_the_first_players_side() {
    let club = Club::open();
    let mut client = club.connect();
    let setup = json!({"game": "xiangqi", "fen": "1r1k5/9/9/9/9/9/9/9/r8/4K4 b"});
    client
        .socket
        .send(json!({"type": "analyse", "setup": setup, "lines": 2}).to_string().into())
        .unwrap();
    let lines = client.next("analysis")["lines"].take();
    assert_eq!(
        (&lines[0]["moves"][0]["move"], &lines[0]["score"]["win_in"]),
        (&json!("b9b0"), &json!(-1))
    );
    assert_eq!(lines.as_array().unwrap().len(), 2);

    let mut client = club.connect();
    client.ask(json!({"type": "graph", "setup": setup, "moves": ["b9b0"]}));
    for ply in [1, 0] {
        let point = client.next("graph");
        assert_eq!((&point["ply"], &point["score"]["chances"]), (&json!(ply), &json!(0.0)));
    }
    client.ask(json!({"type": "analyse", "setup": setup, "moves": ["b9b0"]}));
    assert_eq!(client.next("analysis")["lines"], json!([]));
    client.is_refused(json!({"type": "analyse", "setup": game("nim")}), "no_analysis");
    client.is_refused(json!({"type": "graph", "setup": setup, "moves": ["b9c8"]}), "illegal_move");
}

#[test]
fn the_losing_move_can_be_taken_back_but_a_resignation_cannot() {
    let undo = json!({"type": "offer", "kind": "undo"});
    let club = Club::open();
    let mut ann = club.enter("Ann");
    // The engine makes the last move in the first game, and Ann in the second.
    for (misere, blunder) in [(false, "1:1"), (true, "1:3")] {
        let setup = json!({"game": "nim", "heaps": [3], "rule": "any", "misere": misere});
        ann.ask(json!({"type": "create", "setup": setup, "side": "first", "level": 8}));
        ann.ask(mv(blunder));
        ann.wait_until(|room| room["result"]["winner"] == "second");
        ann.ask(undo.clone());
        assert_eq!((&ann.room["stage"], ann.moves().len()), (&json!("playing"), 0));
        assert_eq!(ann.room["clocks"]["running"], "first");
        assert_eq!(club.get(&format!("/api/games/{}", ann.room["game"]))["result"], Value::Null);
    }
    ann.ask(json!({"type": "resign"}));
    ann.is_refused(undo, "game_over");
}
