//! Games between two people.

use serde_json::{Value, json};

use crate::client::{Club, game, mv, play};

fn result(winner: Option<&str>, reason: &str) -> Value {
    json!({"winner": winner, "reason": reason})
}

#[test]
fn a_refused_xiangqi_move_says_why() {
    let club = Club::open();
    let setup = json!({"game": "xiangqi", "fen": "4k4/9/9/9/9/4N4/9/5r3/9/R3K4 w"});
    let [mut ann, mut bob] = club.pair(setup, Value::Null);
    ann.is_refused(mv("e4c5"), "facing_kings");
    ann.is_refused(mv("e0f0"), "in_check");
    ann.is_refused(mv("a0b1"), "illegal_move");
    ann.is_refused(mv("f2f1"), "illegal_move");
    ann.is_refused(mv("棋"), "bad_move");
    ann.is_refused(json!({"type": "move", "move": "a0a9", "ply": 2}), "stale_move");
    bob.is_refused(mv("f2f1"), "not_your_turn");
    ann.ask(mv("车九进九"));
    let moved = bob.next("moved");
    assert_eq!(moved["move"], json!({"move": "a0a9", "chinese": "车九进九", "wxf": "R9+9"}));
    assert_eq!(moved["board"]["check"], "e9");
}

#[test]
fn each_game_ends_with_its_reason() {
    let checks = "a0a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9";
    for (setup, moves, winner, reason) in [
        (
            json!({"game": "xiangqi", "fen": "4k4/R8/9/9/9/9/9/9/9/1R1K5 w"}),
            "b0b9",
            Some("first"),
            "checkmate",
        ),
        (
            json!({"game": "xiangqi", "fen": "4k4/9/9/9/9/9/9/9/9/R2K5 w"}),
            checks,
            Some("second"),
            "perpetual_check",
        ),
        (
            json!({"game": "xiangqi", "fen": "3k5/9/1c7/9/9/9/9/R8/9/5K3 w", "repetition": "check-only", "occurrence": 2}),
            "a2b2 b7a7 b2a2 a7b7",
            None,
            "repetition",
        ),
        (
            json!({"game": "gomoku", "size": 21}),
            "u21 a1 t20 a2 s19 a3 r18 a4 q17",
            Some("first"),
            "five_in_a_row",
        ),
        (game("tictactoe"), "0 4 8 1 7 6 2 5 3", None, "full_board"),
        (
            json!({"game": "nim", "heaps": [1, 4], "rule": "any"}),
            "2:4 1:1",
            Some("second"),
            "no_move_left",
        ),
        (
            json!({"game": "nim", "heaps": [3], "rule": "grundy", "misere": true}),
            "1:0:1",
            Some("second"),
            "no_move_left",
        ),
    ] {
        let club = Club::open();
        let mut players = club.pair(setup, Value::Null);
        play(&mut players, moves);
        assert_eq!(players[1].room["result"], result(winner, reason));
        assert_eq!(club.get("/api/games/1")["result"], result(winner, reason));
        players[0].is_refused(mv("1"), "game_over");
        players[0].is_refused(json!({"type": "offer", "kind": "undo"}), "game_over");
    }
}

#[test]
fn a_forbidden_point_is_shown_and_refused() {
    let club = Club::open();
    let mut players = club.pair(json!({"game": "gomoku", "rule": "renju"}), Value::Null);
    play(&mut players, "f8 a1 g8 a3 h9 a5 h10 a7");
    assert_eq!(players[0].room["board"]["forbidden"], json!(["h8"]));
    players[0].is_refused(mv("h8"), "forbidden_double_three");
    players[0].is_refused(mv("a1"), "occupied");
    players[0].is_refused(mv("p16"), "illegal_move");
}

#[test]
fn a_move_earns_the_increment_and_running_out_loses() {
    let club = Club::open();
    let mut players = club.pair(game("tictactoe"), json!({"seconds": 2, "increment": 100}));
    play(&mut players, "4");
    assert!(players[0].room["clocks"]["first"].as_u64().unwrap() > 100_000);
    players[0].wait_until(|room| room["stage"] == "over");
    assert_eq!(players[0].room["result"], result(Some("first"), "time"));
    assert_eq!(players[0].room["clocks"]["second"], 0);
}

#[test]
fn undo_draw_and_rematch_need_the_opponent() {
    let offer = |kind| json!({"type": "offer", "kind": kind});
    let answer = |kind, accept| json!({"type": "answer", "kind": kind, "accept": accept});
    let club = Club::open();
    let mut players = club.pair(game("gomoku"), Value::Null);
    players[0].is_refused(offer("undo"), "nothing_to_undo");
    play(&mut players, "h8 h9 h10 h11");
    let [ann, bob] = &mut players;
    ann.ask(offer("undo"));
    ann.is_refused(answer("undo", true), "no_offer");
    bob.is_refused(answer("draw", true), "no_offer");
    bob.ask(answer("undo", false));
    assert_eq!(ann.next("declined")["kind"], "undo");
    ann.ask(offer("undo"));
    bob.ask(answer("undo", true));
    assert_eq!(bob.moves(), ["h8", "h9"]);
    bob.ask(offer("undo"));
    ann.ask(answer("undo", true));
    assert_eq!(club.get("/api/games/1")["moves"], json!(["h8"]));

    ann.ask(offer("draw"));
    bob.ask(mv("a1"));
    bob.is_refused(answer("draw", true), "no_offer");
    bob.is_refused(offer("rematch"), "under_way");
    ann.ask(offer("draw"));
    bob.ask(offer("draw"));
    assert_eq!(bob.room["result"], result(None, "agreement"));

    bob.ask(offer("rematch"));
    ann.ask(answer("rematch", true));
    assert_eq!((&ann.room["game"], &ann.room["players"][0]["name"]), (&json!(2), &json!("Bob")));
    ann.ask(json!({"type": "resign"}));
    assert_eq!(ann.room["result"], result(Some("first"), "resignation"));
}

#[test]
fn leaving_loses_only_to_someone_who_is_there() {
    let club = Club::open();
    let mut players = club.pair(game("nim"), Value::Null);
    play(&mut players, "1:1");
    let [mut ann, bob] = players;
    let token = bob.token.clone();
    drop(bob);
    ann.wait_until(|room| room["present"] == json!([true, false]));
    ann.ask(json!({"type": "leave"}));
    assert_eq!(club.get("/api/games/1")["result"], Value::Null);

    let mut bob = club.come_back(&token);
    for player in [&mut ann, &mut bob] {
        player.ask(json!({"type": "resume", "game": 1}));
        assert_eq!(player.moves(), ["1:1"]);
    }
    bob.ask(json!({"type": "leave"}));
    ann.sync();
    assert_eq!(ann.room["result"], result(Some("first"), "left"));
}

#[test]
fn a_bad_setup_is_refused() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    for setup in [
        json!({"game": "gomoku", "size": 23}),
        json!({"game": "gomoku", "rule": "go"}),
        json!({"game": "xiangqi", "fen": "9/9"}),
        json!({"game": "nim", "heaps": []}),
        json!({"game": "nim", "heaps": [51]}),
        json!({"game": "nim", "heaps": [2], "rule": "grundy"}),
        json!({"game": "nim", "heaps": [30, 30], "misere": true}),
    ] {
        ann.is_refused(json!({"type": "create", "setup": setup}), "bad_setup");
    }
    ann.is_refused(json!({"type": "create", "setup": game("nim"), "level": 9}), "bad_setup");
    ann.is_refused(
        json!({"type": "create", "setup": game("nim"), "clock": {"seconds": 0}}),
        "bad_setup",
    );
}

#[test]
fn a_resumed_game_calls_the_opponent_back_and_holds_the_clocks() {
    let club = Club::open();
    let mut players = club.pair(game("xiangqi"), json!({"seconds": 600}));
    play(&mut players, "h2e2 h9g7");
    let [mut ann, bob] = players;
    let token = bob.token.clone();
    drop(bob);
    ann.wait_until(|room| room["present"] == json!([true, false]));
    ann.ask(json!({"type": "leave"}));
    let mut bob = club.come_back(&token);
    assert_eq!(bob.next("room"), json!({"type": "room", "room": null, "reason": "put_aside"}));

    let club = club.restarted();
    let [mut ann, mut bob] = [&ann.token, &token].map(|token| club.come_back(token));
    assert!(ann.room.is_null() && bob.room.is_null(), "both had gone back to the lobby");
    ann.ask(json!({"type": "resume", "game": 1}));
    ann.ask(mv("h0g2"));
    assert_eq!((&ann.room["held"], &ann.room["clocks"]["running"]), (&json!(true), &Value::Null));
    let call = bob.next("invited");
    assert_eq!((&call["from"]["name"], &call["room"]["stage"]), (&json!("Ann"), &json!("playing")));
    bob.ask(json!({"type": "reply", "room": call["room"]["id"], "accept": false}));
    assert_eq!(ann.next("refused")["user"]["name"], "Bob");
    bob.ask(json!({"type": "resume", "game": 1}));
    assert_eq!(
        (&bob.room["held"], &bob.room["clocks"]["running"]),
        (&json!(false), &json!("second"))
    );
}

#[test]
fn a_refusal_gives_its_particulars_as_data() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    let fen = |fen| json!({"game": "xiangqi", "fen": fen});
    for (setup, detail) in [
        (fen("9/9"), json!({"code": "fen_rank_count", "ranks": 2})),
        (fen("4k4/9/9/9/9/9/9/9/9/9 w"), json!({"code": "missing_king", "side": "first"})),
        (
            fen("4k4/9/9/9/9/9/9/9/9/A2K5 w"),
            json!({"code": "misplaced_piece", "piece": "A", "square": "a0"}),
        ),
        (
            json!({"game": "gomoku", "size": 4}),
            json!({"code": "board_size", "least": 5, "most": 22}),
        ),
        (json!({"game": "nim", "rule": "odd"}), json!({"code": "nim_rule"})),
    ] {
        let answer = ann.answer_to(json!({"type": "create", "setup": setup})).unwrap();
        assert_eq!((&answer["code"], &answer["details"]), (&json!("bad_setup"), &json!([detail])));
    }
}
