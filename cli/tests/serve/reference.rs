//! The book, the explorer and the tables, and the engine's work on whole lines.

use qipan::xiangqi::tables::{Generator, Material};
use serde_json::{Value, json};

use crate::client::{Club, game, play};
use crate::process::{Server, command};

fn explore(club: &Club, collection: &str, moves: &[&str]) -> Value {
    let question =
        json!({"setup": game("xiangqi"), "moves": moves, "collection": collection, "games": 5});
    club.post("/api/explore", question.to_string())
}

#[test]
fn the_library_the_book_and_the_tables_are_those_given() {
    let data = tempfile::tempdir().unwrap();
    let [pgn, book, index, tables] =
        ["a.pgn", "a.qbk", "index", "tables"].map(|name| data.path().join(name));
    std::fs::write(&pgn, "[Red \"甲\"]\n1. b2e2 {中炮} a9a8 0-1").unwrap();
    let mut builder = qipan::xiangqi::book::Builder::new();
    builder.add_game(&Default::default(), ["a0a1".parse().unwrap()], None).unwrap();
    std::fs::write(&book, builder.to_bytes().unwrap()).unwrap();
    let fen = "3k5/9/9/9/9/9/9/9/9/R3K4 w";
    Generator::new(&tables).generate(&[Material::of(&fen.parse().unwrap())], |_| {}).unwrap();
    let mut serve = command(data.path());
    serve.arg("--library").arg(pgn).arg("--index").arg(index);
    serve.arg("--book").arg(book).arg("--tables").arg(tables);
    let club = Club { server: Server::start(serve), data };

    let answer = explore(&club, "library", &["h2e2"]);
    let (played, listed) = (&answer["collection"]["moves"][0], &answer["collection"]["games"][0]);
    assert_eq!((&answer["opening"]["ecco"], &played["move"]), (&json!("B00"), &json!("i9i8")));
    assert_eq!(played["results"], json!({"games": 1, "first": 0, "draws": 0, "second": 1}));
    assert_eq!((&listed["mirrored"], &listed["tags"]), (&json!(true), &json!([["Red", "甲"]])));
    assert_eq!(club.get(&format!("/api/library/{}", listed["id"]))["moves"][0]["comment"], "中炮");
    assert_eq!(club.get("/api/library/9")["code"], "not_found");

    let ending =
        club.post("/api/explore", json!({"setup": {"game": "xiangqi", "fen": fen}}).to_string());
    assert_eq!(ending["table"]["moves"][0]["value"], json!({"outcome": "win", "plies": 1}));

    assert_eq!(explore(&club, "club", &[])["book"][0]["move"], "a0a1");
    let mut ann = club.enter("Ann");
    ann.ask(json!({"type": "create", "setup": game("xiangqi"), "side": "second", "level": 8}));
    assert_eq!(ann.next("moved")["move"]["move"], "a0a1");
}

#[test]
fn the_clubs_games_count_once_they_end() {
    let club = Club::open();
    let mut players = club.pair(game("xiangqi"), Value::Null);
    play(&mut players, "h2e2 h9g7");
    assert_eq!(explore(&club, "club", &[])["collection"]["results"]["games"], 0);
    assert_eq!(explore(&club, "library", &[])["collection"], Value::Null);
    players[1].ask(json!({"type": "resign"}));
    let found = &explore(&club, "club", &["h2e2"])["collection"];
    assert_eq!((&found["results"]["first"], &found["games"][0]["id"]), (&json!(1), &json!(1)));
    assert_eq!(&explore(&club.restarted(), "club", &["h2e2"])["collection"], found);
}

/// The notices of one kind that a request gets.
fn notices(mut request: Value, setup: &str, moves: &str, kind: &str) -> Vec<Value> {
    let club = Club::open();
    let mut client = club.connect();
    request["setup"] = game(setup);
    request["moves"] = moves.split(' ').collect();
    client.ask(request);
    client.unread.into_iter().filter(|notice| notice["type"] == kind).collect()
}

#[test]
fn a_repetition_in_a_game_that_went_on_is_no_draw_on_the_graph() {
    let moves =
        "h2e2 h9g7 e2e6 g7e6 a0a1 a9a8 a1a0 a8a9 a0a1 a9a8 a1a0 a8a9 a0a1 a9a8 a1a0 a8a9 h0g2";
    let scores = notices(json!({"type": "graph", "from": 16}), "xiangqi", moves, "graph");
    assert_eq!((scores.len(), &scores[1]["ply"]), (2, &json!(16)));
    assert!(scores[1]["score"]["points"].as_i64().unwrap() < -100, "{scores:?}");
}

#[test]
fn a_review_finds_the_blunder_and_passes_over_a_pass() {
    let judged =
        notices(json!({"type": "review"}), "xiangqi", "h2e2 h9g7 e2e6 g7e6 h0g2", "judged");
    let marked: Vec<_> = judged.iter().filter(|each| !each["glyph"].is_null()).collect();
    assert_eq!((judged.len(), marked.len(), &marked[0]["ply"]), (5, 1, &json!(3)));
    assert_ne!(marked[0]["best"]["moves"][0]["move"], "e2e6");
    let judged = notices(json!({"type": "review"}), "gomoku", "h8 pass h9", "judged");
    assert_eq!(judged.iter().map(|each| &each["ply"]).collect::<Vec<_>>(), [3, 1]);
}

#[test]
fn an_analysis_leaves_out_what_is_ruled_out() {
    let club = Club::open();
    let mut client = club.connect();
    let setup = json!({"game": "xiangqi", "fen": "3k5/R8/9/9/9/9/9/9/9/1R2K4 w"});
    let request =
        json!({"type": "analyse", "setup": setup, "ban": ["b0b9", "车八平六"], "lines": 5});
    client.socket.send(request.to_string().into()).unwrap();
    let lines = client.next("analysis")["lines"].as_array().unwrap().clone();
    assert!(
        lines.iter().all(|line| ["b0b9", "b0d0"].iter().all(|mv| line["moves"][0]["move"] != *mv))
    );
    client.is_refused(json!({"type": "analyse", "setup": setup, "ban": ["a0a1"]}), "illegal_move");
}
