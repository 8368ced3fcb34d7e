//! Kills, restarts and the database.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::{Client, Club, game, mv, play};
use crate::process::command;

/// Plays until the server dies, and returns each game's acknowledged moves.
fn play_until_killed(mut players: [Client; 2]) -> Vec<(Value, Vec<String>)> {
    let mut acknowledged = Vec::new();
    let mut step = || {
        players[0].answer_to(json!({"type": "hello"}))?;
        let room = players[0].room.clone();
        if !room["result"].is_null() {
            let rematch = json!({"type": "offer", "kind": "rematch"});
            return players
                .iter_mut()
                .try_for_each(|player| player.answer_to(rematch.clone()).map(drop));
        }
        let seat = &room["players"][usize::from(room["turn"] == "second")];
        let mover = &mut players[usize::from(seat["user"] != players[0].id)];
        let legal = room["board"]["legal"].as_array().unwrap();
        let chosen = &legal[7 * room["moves"].as_array().unwrap().len() % legal.len()];
        assert_eq!(mover.answer_to(mv(chosen.as_str().unwrap()))?["type"], "ok");
        acknowledged
            .push((room["game"].clone(), mover.moves().into_iter().map(String::from).collect()));
        Some(())
    };
    while step().is_some() {}
    acknowledged
}

#[test]
fn no_acknowledged_move_is_lost_in_twenty_kills() {
    let mut club = Club::open();
    let tokens = [0, 1, 2, 3].map(|table| {
        let [mut host, mut guest] =
            ["host", "guest"].map(|role| club.enter(&format!("{role} {table}")));
        host.ask(json!({"type": "create", "setup": game("xiangqi")}));
        guest.ask(json!({"type": "join", "room": host.room["id"]}));
        [host.token, guest.token]
    });
    let mut checked = 0;
    for kill in 0..20 {
        let tables =
            tokens.each_ref().map(|pair| pair.each_ref().map(|token| club.come_back(token)));
        let tables = tables.map(|mut players| {
            // A game that ended just before the kill is not resumed.
            if players[0].room.is_null() {
                players[0].ask(json!({"type": "create", "setup": game("xiangqi")}));
                let room = players[0].room["id"].clone();
                players[1].ask(json!({"type": "join", "room": room}));
            }
            thread::spawn(|| play_until_killed(players))
        });
        thread::sleep(Duration::from_micros(3_000 + kill * 7_919 % 60_000));
        club = club.restarted();
        for acknowledged in tables.map(|table| table.join().unwrap()) {
            checked += acknowledged.len();
            for of_one_game in acknowledged.chunk_by(|a, b| a.0 == b.0) {
                let (id, moves) = of_one_game.last().unwrap();
                let stored = club.get(&format!("/api/games/{id}"))["moves"].take();
                let stored: Vec<String> = serde_json::from_value(stored).unwrap();
                assert!(stored.starts_with(moves), "game {id}: {stored:?} lacks some of {moves:?}");
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_restart_keeps_seats_names_and_clocks() {
    let club = Club::open();
    let mut players = club.pair(game("gomoku"), json!({"seconds": 60, "increment": 5}));
    play(&mut players, "h8 h9 h10");
    let (before, tokens) =
        (players[0].room.clone(), players.each_ref().map(|player| player.token.clone()));

    let club = club.restarted();
    club.connect().is_refused(json!({"type": "hello", "name": "Bob"}), "name_taken");
    let ann = club.come_back(&tokens[0]);
    for part in ["id", "game", "players", "moves", "board"] {
        assert_eq!(ann.room[part], before[part]);
    }
    let mut stopped = before["clocks"].clone();
    stopped["running"] = Value::Null;
    assert_eq!(ann.room["clocks"], stopped, "the clock waits for the player to move");
    let bob = club.come_back(&tokens[1]);
    assert_eq!(bob.room["clocks"], before["clocks"]);
    play(&mut [ann, bob], "h11");
}

#[test]
fn a_database_of_version_1_opens() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("qipan.sqlite3")).unwrap();
    database.execute_batch(include_str!("version-1.sql")).unwrap();
    let club = Club { server: crate::process::Server::start(command(data.path())), data };
    assert_eq!(club.get("/api/games")["games"].as_array().unwrap().len(), 4);
    assert_eq!(
        club.get("/api/games/1")["result"],
        json!({"winner": "second", "reason": "resignation"})
    );
    let ann = club.come_back("0123456789abcdef0123456789abcdef");
    assert_eq!(
        (ann.moves(), &ann.room["board"]["heaps"]),
        (vec!["1:1:2", "3:2"], &json!([4, 2, 3]))
    );
    let study = json!({"name": "after the upgrade", "tree": {"setup": {"game": "xiangqi"}}});
    assert_eq!(crate::studies::send(&club, &ann, "POST", "", study)["owner"]["name"], "Ann");
    let club = club.restarted();
    assert_eq!(club.get("/api/studies")["studies"][0]["name"], "after the upgrade");
    assert_eq!(club.get("/api/games")["games"].as_array().unwrap().len(), 4);
}

#[test]
fn an_unusable_folder_is_refused_and_left_as_it_was() {
    let refusal = |folder: &std::path::Path| {
        let output = command(folder).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        String::from_utf8(output.stderr).unwrap()
    };
    let Club { server, data } = Club::open();
    assert!(refusal(data.path()).contains("another server is using"));
    drop(server);

    let path = data.path().join("qipan.sqlite3");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 3).unwrap();
    assert!(refusal(data.path()).contains("version 3, which needs a later qipan"));
    fs::write(&path, "shopping list".repeat(100)).unwrap();
    assert!(refusal(data.path()).contains("not a database"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "shopping list".repeat(100));
    assert!(refusal(&path).contains("cannot use the folder"));
}

#[test]
fn a_move_that_cannot_be_stored_is_not_acknowledged() {
    let club = Club::open();
    let [mut ann, mut bob] = club.pair(game("tictactoe"), Value::Null);
    let database = rusqlite::Connection::open(club.data.path().join("qipan.sqlite3")).unwrap();
    let failure = "CREATE TRIGGER full BEFORE UPDATE OF moves ON games BEGIN SELECT RAISE(ABORT, 'disk full'); END";
    database.execute_batch(failure).unwrap();
    ann.is_refused(mv("4"), "storage");
    while bob.receive().is_some() {}
    assert_eq!(bob.moves().len(), 0);

    database.execute_batch("DROP TRIGGER full").unwrap();
    play(&mut [club.come_back(&ann.token), club.come_back(&bob.token)], "0 1");
}
