//! Past games, downloads and uploads.

use qipan::gomoku::Psq;
use qipan::xiangqi::record::{Encoding, Reader};
use serde_json::{Value, json};

use crate::client::{Club, game, play};
use crate::process::{Server, command};

#[test]
fn a_xiangqi_game_is_found_and_downloaded() {
    let club = Club::open();
    let mut players = club.pair(game("xiangqi"), Value::Null);
    players[1].ask(json!({"type": "rename", "name": "小\"明%"}));
    play(&mut players, "h2e2 h9g7");
    players[0].ask(json!({"type": "resign"}));
    for (query, count) in [
        ("player=aN", 1),
        ("player=%25", 1),
        ("player=_", 0),
        ("game=nim", 0),
        ("user=2&finished=true", 1),
        ("finished=false", 0),
        ("before=1", 0),
    ] {
        assert_eq!(
            club.get(&format!("/api/games?{query}"))["games"].as_array().unwrap().len(),
            count,
            "{query}"
        );
    }
    for format in ["pgn", "xqf"] {
        let file = club.http(&format!("/api/games/1/record?format={format}"), &[], None).1;
        let record = Reader::new(&file[..]).next().unwrap().unwrap();
        assert_eq!(
            record.main_line().map(|mv| mv.to_string()).collect::<Vec<_>>(),
            ["h2e2", "h9g7"]
        );
        assert_eq!((record.tag("Black"), record.result_text()), (Some("小\"明%"), "0-1"));
        assert_eq!(club.post("/api/records", file)["moves"][1]["chinese"], "马８进７");
    }
    let [utf8, gbk] = ["", "?encoding=gbk"]
        .map(|query| club.http(&format!("/api/games/1/record{query}"), &[], None).1);
    assert_eq!(gbk, Encoding::Gbk.encode(str::from_utf8(&utf8).unwrap()).data);
    assert!(gbk.windows(4).any(|bytes| bytes == b"\xc5\xda\xb6\xfe"), "炮二");
    for query in ["format=psq", "encoding=ebcdic", "format=xqf&encoding=utf-8"] {
        assert_eq!(club.get(&format!("/api/games/1/record?{query}"))["code"], "bad_format");
    }
    assert_eq!(club.get("/api/games/2")["code"], "not_found");
    assert_eq!(
        club.get("/api/games/two"),
        json!({"code": "bad_message", "message": "a game is named by its number", "details": []})
    );
}

#[test]
fn a_download_has_the_servers_local_date() {
    // These zones are 25 hours apart, so the later game has the earlier date.
    let [east, west] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"].map(|zone| {
        let data = tempfile::tempdir().unwrap();
        let mut serve = command(data.path());
        serve.env("TZ", zone);
        let club = Club { server: Server::start(serve), data };
        play(&mut club.pair(game("xiangqi"), Value::Null), "h2e2");
        let file = club.http("/api/games/1/record", &[], None).1;
        Reader::new(&file[..]).next().unwrap().unwrap().tag("Date").unwrap().to_owned()
    });
    assert!(west < east, "{west} and {east}");
}

#[test]
fn a_gomoku_game_is_downloaded_and_opened() {
    let club = Club::open();
    play(&mut club.pair(json!({"game": "gomoku", "size": 21}), Value::Null), "u21 a2");
    let file = club.http("/api/games/1/record", &[], None).1;
    assert_eq!(Psq::from_bytes(&file).unwrap().names(), ["Ann", "Bob"]);
    assert_eq!(file, b"Piskvorky 21x21, 0:0, 0\n21,21,0\n1,2,0\nhomo-Ann\nhomo-Bob\n-1\nqipan-1 rule=freestyle result=*\n");
    let opened = club.post("/api/records?rule=renju", file);
    assert_eq!(
        opened["setup"],
        json!({"game": "gomoku", "size": 21, "height": 21, "rule": "renju"})
    );
    assert_eq!(opened["moves"][1], json!({"parent": 0, "move": "a2", "comment": ""}));
}

#[test]
fn a_gomoku_download_keeps_its_rule_and_result() {
    let club = Club::open();
    // Black's six in a row would win in freestyle.
    let moves = "a1 a9 b1 b9 c1 c9 e1 d9 f1 o15 d1 e9";
    play(&mut club.pair(json!({"game": "gomoku", "rule": "exact"}), Value::Null), moves);
    for format in ["sgf", "psq"] {
        let file = club.http(&format!("/api/games/1/record?format={format}"), &[], None).1;
        let opened = club.post("/api/records", file);
        assert_eq!((&opened["setup"]["rule"], &opened["problem"]), (&json!("exact"), &Value::Null));
        assert_eq!(opened["moves"].as_array().unwrap().len(), 12);
        assert!(opened["tags"].as_array().unwrap().contains(&json!(["Result", "0-1"])), "{opened}");
    }
    let library = club.http("/api/games/1/record?format=lib", &[], None).1;
    let as_freestyle = club.post("/api/records", library);
    assert!(as_freestyle["problem"].as_str().unwrap().starts_with("move 12: "), "{as_freestyle}");
}

#[test]
fn a_gomoku_upload_has_its_stones_passes_and_variations() {
    let club = Club::open();
    let opened = club.post("/api/records", "(;GM[4]AB[hh]PL[W](;W[];B[aa]C[far])(;W[ig]))(;B[hh])");
    let setup = json!({"game": "gomoku", "size": 15, "height": 15, "rule": "freestyle",
        "black": "h8", "white_begins": true});
    assert_eq!((&opened["setup"], &opened["games"]), (&setup, &json!(2)));
    let moves = opened["moves"].as_array().unwrap().iter();
    let tree: Vec<_> =
        moves.map(|step| json!([step["parent"], step["move"], step["comment"]])).collect();
    assert_eq!(json!(tree), json!([[null, "pass", ""], [0, "a15", "far"], [null, "i9", ""]]));
    let line = json!({"setup": setup, "moves": ["pass", "a15"], "from": 2});
    let end = &club.post("/api/line", line.to_string())["positions"][0];
    assert_eq!(
        (&end["turn"], &end["board"]["rows"][0]),
        (&json!("second"), &json!("x.............."))
    );
}

#[test]
fn an_upload_gives_its_tree_and_what_was_read_of_a_broken_game() {
    let club = Club::open();
    let pgn = "[Red \"A\"]\n\n1. 炮二平五 {<i>} (1. 相三进五) 马8进7 *\n\n[Red \"B\"]\n\n1. 兵七进一 车1平5 *\n";
    let first = club.post("/api/records", pgn);
    let moves = first["moves"].as_array().unwrap().iter();
    let tree: Vec<_> =
        moves.map(|step| json!([step["parent"], step["move"], step["comment"]])).collect();
    assert_eq!(json!(tree), json!([[null, "h2e2", "<i>"], [null, "g0e2", ""], [0, "h9g7", ""]]));
    assert_eq!((&first["games"], &first["problem"]), (&json!(2), &Value::Null));

    let second = club.post("/api/records?game=2", pgn);
    assert_eq!(second["moves"].as_array().unwrap().len(), 1);
    assert!(second["problem"].as_str().unwrap().contains("车1平5"));
    assert_eq!(second["details"][0], json!({"code": "at_line", "line": 7}));
    assert_eq!(second["details"][1], json!({"code": "at_move", "ply": 2, "text": "车1平5"}));
    for (route, body) in [
        ("/api/records?game=3", pgn),
        ("/api/records", ""),
        ("/api/records", "\0\0\0"),
        ("/api/records", "Piskvorky 99x99,"),
    ] {
        assert_eq!(club.post(route, body)["code"], "bad_record", "{body}");
    }
}

#[test]
fn an_upload_loses_only_its_bad_moves() {
    let club = Club::open();
    let pruned = club.post("/api/records", "1. h2e2 (1. b2e2 a9b8) h9g7 2. h0g2 *");
    assert_eq!(pruned["moves"].as_array().unwrap().len(), 4);
    assert_eq!(pruned["details"][1], json!({"code": "at_move", "ply": 2, "text": "a9b8"}));

    let che = club.post("/api/records", "1 2 9 32 1 2 7 2 4 0 1 0 9 32 0 9 7 12 6 0 2 0");
    assert_eq!(che["moves"][0]["move"], "h2e2");
    assert_eq!(che["details"][2], json!({"code": "move_off_board"}));
}

#[test]
fn a_line_gives_the_positions_that_were_asked_for() {
    let club = Club::open();
    let line = |moves: Value, from| {
        club.post(
            "/api/line",
            json!({"setup": game("tictactoe"), "moves": moves, "from": from}).to_string(),
        )
    };
    assert_eq!(line(json!(["4"]), 0)["positions"].as_array().unwrap().len(), 2);
    let won = json!({
        "board": {"game": "tictactoe", "cells": "xxxoo....", "line": [0, 1, 2]},
        "turn": "second",
        "result": {"winner": "first", "reason": "three_in_a_row"},
    });
    assert_eq!(line(json!(["0", "3", "1", "4", "2"]), 5)["positions"], json!([won]));
    assert!(line(json!(["4", "4"]), 0)["message"].as_str().unwrap().starts_with("move 2:"));
    assert_eq!(line(json!(vec!["4"; 4001]), 0)["code"], "too_large");
}
