//! Saved studies, and trees as files.

use serde_json::{Value, json};

use crate::client::{Client, Club, game, play};

pub fn send(club: &Club, user: &Client, method: &str, route: &str, body: Value) -> Value {
    let (route, token) = (format!("/api/studies{route}"), format!("Bearer {}", user.token));
    let body = (method != "DELETE").then(|| body.to_string());
    let body = body.as_ref().map(String::as_bytes);
    serde_json::from_slice(&club.request(method, &route, &[("authorization", &token)], body).1)
        .unwrap()
}

/// The first two moves are the main line, and the third is an alternative to the second.
fn tree(setup: Value, [first, second, other]: [&str; 3]) -> Value {
    json!({"setup": setup, "tags": [["Event", "杯"], ["Result", "0-1"]], "comment": "开局\nnotes", "moves": [
        {"parent": null, "move": first, "comment": "", "glyphs": [3]},
        {"parent": 0, "move": second, "comment": "<b>]"},
        {"parent": 0, "move": other, "comment": "好", "glyphs": [6]},
    ]})
}

fn xiangqi() -> Value {
    tree(game("xiangqi"), ["h2e2", "h9g7", "h7e7"])
}

fn content(tree: &Value) -> Value {
    let step =
        |step: &Value| json!([step["parent"], step["move"], step["comment"], step["glyphs"]]);
    let has = |tag: Value| tree["tags"].as_array().unwrap().contains(&tag);
    let moves: Vec<_> = tree["moves"].as_array().unwrap().iter().map(step).collect();
    json!([tree["comment"], has(json!(["Event", "杯"])), has(json!(["Result", "0-1"])), moves])
}

#[test]
fn a_study_is_saved_listed_reopened_and_deleted_by_its_owner_alone() {
    let club = Club::open();
    let (ann, bob) = (club.enter("Ann"), club.enter("Bob"));
    let named =
        |name: &str, revision| json!({"name": name, "revision": revision, "tree": xiangqi()});
    assert_eq!(send(&club, &ann, "POST", "", named(" 中炮\n' --", 0))["name"], "中炮 ' --");
    assert_eq!(send(&club, &ann, "PUT", "/1", named("Cannon", 1))["revision"], 2);
    assert_eq!(send(&club, &ann, "PUT", "/1", named("Late", 1))["code"], "stale_study");
    assert_eq!(send(&club, &bob, "PUT", "/1", named("Mine", 2))["code"], "not_owner");
    assert_eq!(send(&club, &bob, "DELETE", "/1", Value::Null)["code"], "not_owner");
    assert_eq!(send(&club, &bob, "POST", "", named(" ", 0))["code"], "bad_study_name");
    assert_eq!(club.post("/api/studies", named("Nobody's", 0).to_string())["code"], "no_hello");
    assert_eq!(send(&club, &bob, "POST", "", named("Copy", 0))["id"], 2);

    let club = club.restarted();
    let opened = club.get("/api/studies/1");
    assert_eq!(
        (content(&opened["tree"]), &opened["study"]["name"]),
        (content(&xiangqi()), &json!("Cannon"))
    );
    assert_eq!(opened["tree"]["moves"][2]["chinese"], "炮８平５");
    let pgn = club.http("/api/studies/1/record", &[], None).1;
    assert_eq!(content(&club.post("/api/records", pgn)), content(&xiangqi()));
    for (query, count) in [("", 2), ("name=cann", 1), ("name=bob", 1), ("user=2", 1), ("skip=2", 0)]
    {
        let listed = club.get(&format!("/api/studies?{query}"));
        assert_eq!(listed["studies"].as_array().unwrap().len(), count, "{query}");
    }
    assert_eq!(send(&club, &bob, "DELETE", "/2", Value::Null)["name"], "Copy");
    assert_eq!(send(&club, &bob, "POST", "", named("Again", 0))["id"], 3);
    assert_eq!(club.get("/api/studies/2")["code"], "no_study");
}

#[test]
fn a_tree_of_each_game_comes_back_from_its_file() {
    let club = Club::open();
    let renju = json!({"game": "gomoku", "size": 15, "height": 15, "rule": "renju", "black": "h8", "white_begins": true});
    let nim = json!({"game": "nim", "heaps": [7, 5], "rule": "octal:0.77", "misere": true});
    let mut gomoku = tree(renju, ["i9", "pass", "a1"]);
    gomoku["moves"][0]["labels"] = json!([["b2", "A"]]);
    for (tree, formats) in [
        (xiangqi(), &["pgn", "pgn&encoding=gbk", "json"][..]),
        (gomoku, &["sgf", "json"]),
        (tree(game("tictactoe"), ["4", "0", "1"]), &["json"]),
        (tree(nim, ["1:1:2", "3:2", "2:1"]), &["json"]),
    ] {
        for format in formats {
            let route = format!("/api/export?format={format}");
            let file = club.http(&route, &[], Some(tree.to_string().as_bytes())).1;
            let opened = club.post("/api/records", file);
            assert_eq!(content(&opened), content(&tree), "{format}");
            assert_eq!(opened["moves"][0]["labels"], tree["moves"][0]["labels"]);
            assert!(tree["setup"] == opened["setup"] || tree["setup"] == game("xiangqi"));
        }
    }
    let xqf = club.http("/api/export?format=xqf", &[], Some(xiangqi().to_string().as_bytes())).1;
    assert_eq!(club.post("/api/records", xqf)["moves"][2]["comment"], "?! 好");
}

#[test]
fn a_played_game_of_nim_is_downloaded_and_version_1_of_its_file_opens() {
    let club = Club::open();
    play(&mut club.pair(json!({"game": "nim", "heaps": [2], "rule": "any"}), Value::Null), "1:2");
    let opened = club.post("/api/records", club.http("/api/games/1/record", &[], None).1);
    assert!(opened["tags"].as_array().unwrap().contains(&json!(["Result", "1-0"])));

    let file = r#"{"qipan":1,"setup":{"game":"tictactoe"},"tags":[],"comment":"","moves":[{"parent":null,"move":"4","comment":"x"}]}"#;
    assert_eq!(
        club.post("/api/records", format!("\u{feff}{file}\r\n"))["moves"][0]["comment"],
        "x"
    );
    let fault = |file: &str| {
        club.post("/api/records", file)["details"].as_array().unwrap().last().unwrap()["code"]
            .clone()
    };
    assert_eq!(fault(&file[..40]), "truncated");
    assert_eq!(fault(&file.replace(":1,", ":2,")), "unknown_version");
}

#[test]
fn a_bad_tree_is_refused() {
    let club = Club::open();
    let refusal = |moves: Value| {
        club.post("/api/export", json!({"setup": game("xiangqi"), "moves": moves}).to_string())["code"].clone()
    };
    assert_eq!(refusal(json!([{"parent": 0, "move": "h2e2"}])), "bad_message");
    assert_eq!(refusal(json!([{"move": "h2e2"}, {"move": "h9g7"}])), "illegal_move");
    assert_eq!(refusal(json!(vec![json!({"move": "h2e2"}); 50_001])), "too_large");
}
