//! Names, invitations, watching and chat.

use serde_json::{Value, json};

use crate::client::{Club, game, mv, play};

#[test]
fn a_name_in_use_is_refused_until_its_owner_takes_another() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    club.connect().is_refused(json!({"type": "hello", "name": " ＡＮＮ"}), "name_taken");
    club.connect().is_refused(json!({"type": "hello", "token": "made up"}), "no_name");
    club.connect().is_refused(json!({"type": "leave"}), "no_hello");
    ann.ask(json!({"type": "rename", "name": "Anna"}));
    assert_eq!(ann.next("renamed")["user"]["name"], "Anna");

    let mut other = club.enter("Ann");
    assert_ne!(other.id, ann.id);
    other.is_refused(json!({"type": "rename", "name": "anna"}), "name_taken");
    let lobby = other.next("lobby");
    let mut names: Vec<_> =
        lobby["users"].as_array().unwrap().iter().map(|user| user["name"].as_str()).collect();
    names.sort();
    assert_eq!(names, [Some("Ann"), Some("Anna")]);

    drop(ann);
    while other.next("lobby")["gone"] != json!([1]) {}
}

#[test]
fn an_invitation_is_refused_or_accepted_and_keeps_others_out() {
    let club = Club::open();
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| club.enter(name));
    ann.ask(json!({"type": "create", "setup": game("xiangqi"), "open": false}));
    assert_eq!(ann.room["clock"], json!({"seconds": 300, "increment": 0}));
    let room = ann.room["id"].clone();
    cy.is_refused(json!({"type": "join", "room": room}), "not_invited");

    ann.ask(json!({"type": "invite", "user": cy.id}));
    assert_eq!(cy.next("invited")["from"]["name"], "Ann");
    cy.ask(json!({"type": "reply", "room": room, "accept": false}));
    assert_eq!(ann.next("refused")["user"]["name"], "Cy");
    cy.is_refused(json!({"type": "reply", "room": room, "accept": true}), "not_invited");

    ann.ask(json!({"type": "invite", "user": bob.id}));
    assert_eq!(club.come_back(&bob.token).next("invited")["room"]["id"], room);
    bob.ask(json!({"type": "reply", "room": room, "accept": true}));
    assert_eq!(bob.room["stage"], "playing");
    cy.is_refused(json!({"type": "join", "room": room}), "room_full");
    bob.is_refused(json!({"type": "create", "setup": game("nim")}), "in_game");
}

#[test]
fn a_watcher_sees_the_game_and_cannot_touch_it() {
    let club = Club::open();
    let mut players = club.pair(game("tictactoe"), Value::Null);
    play(&mut players, "4");
    let mut cy = club.enter("Cy");
    cy.ask(json!({"type": "watch", "room": players[0].room["id"]}));
    play(&mut players, "0");
    players[0].ask(json!({"type": "offer", "kind": "draw"}));
    for request in [
        json!({"type": "move", "move": "1", "user": players[0].id}),
        json!({"type": "resign"}),
        json!({"type": "offer", "kind": "undo"}),
        json!({"type": "answer", "kind": "draw", "accept": true}),
        json!({"type": "resume", "game": 1}),
    ] {
        cy.is_refused(request, "not_seated");
    }
    assert_eq!(cy.moves(), ["4", "0"]);
    assert_eq!(players[0].room["watchers"][0]["name"], "Cy");
    cy.ask(json!({"type": "leave"}));
    cy.is_refused(mv("1"), "not_in_room");
    play(&mut players, "1");
}

#[test]
fn chat_reaches_only_those_it_is_for() {
    let club = Club::open();
    let [mut ann, mut bob] = club.pair(game("nim"), Value::Null);
    let [mut cy, mut di] = ["Cy", "Di"].map(|name| club.enter(name));
    ann.ask(
        json!({"type": "chat", "scope": "lobby", "text": "<b>all</b>", "from": {"name": "Bob"}}),
    );
    ann.ask(json!({"type": "chat", "scope": "room", "text": "here"}));
    ann.ask(json!({"type": "chat", "scope": "private", "user": cy.id, "text": "psst"}));
    ann.is_refused(
        json!({"type": "chat", "scope": "lobby", "user": cy.id, "text": "oops"}),
        "bad_message",
    );
    ann.is_refused(json!({"type": "chat", "scope": "lobby", "text": "x".repeat(501)}), "bad_chat");
    di.is_refused(json!({"type": "chat", "scope": "room", "text": "hello"}), "not_in_room");

    assert_eq!(bob.heard(), ["Ann: <b>all</b>", "Ann: here"]);
    assert_eq!(cy.heard(), ["Ann: <b>all</b>", "Ann: psst"]);
    assert_eq!(di.heard(), ["Ann: <b>all</b>"]);
    assert_eq!(club.come_back(&cy.token).heard(), ["Ann: <b>all</b>", "Ann: psst"]);
    assert_eq!(club.enter("Ed").heard(), ["Ann: <b>all</b>"]);
}

#[test]
fn a_private_line_to_someone_who_has_left_is_refused() {
    let club = Club::open();
    let [mut ann, bob] = ["Ann", "Bob"].map(|name| club.enter(name));
    let id = bob.id;
    drop(bob);
    while ann.next("lobby")["gone"] != json!([id]) {}
    ann.is_refused(
        json!({"type": "chat", "scope": "private", "user": id, "text": "hi"}),
        "user_away",
    );
    assert_eq!(ann.heard(), [""; 0]);
}

#[test]
fn whoever_is_put_out_of_a_room_is_told_why() {
    let club = Club::open();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| club.enter(name));
    ann.ask(json!({"type": "create", "setup": game("nim")}));
    bob.ask(json!({"type": "watch", "room": ann.room["id"]}));
    ann.sync();
    ann.unread.clear();
    bob.unread.clear();
    ann.ask(json!({"type": "leave"}));
    assert_eq!(ann.next("room")["reason"], "left");
    assert_eq!(bob.next("room")["reason"], "players_left");
}

#[test]
fn a_large_lobby_comes_in_one_message() {
    let club = Club::open();
    let host = |number| {
        let mut host = club.enter(&format!("{}{number}", "🐘".repeat(17)));
        host.ask(json!({"type": "create", "setup": game("xiangqi")}));
        host
    };
    let _hosts: Vec<_> = (0..200).map(host).collect();
    let lobby = club.enter("Ann").next("lobby");
    assert_eq!(["users", "rooms"].map(|list| lobby[list].as_array().unwrap().len()), [201, 200]);
    assert!(lobby.to_string().len() > 1 << 16, "the longest form of a frame's length");
}
