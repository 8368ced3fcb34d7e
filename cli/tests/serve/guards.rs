//! Hosts, origins and limits.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::client::{Club, game, play};
use crate::process::{Server, command};

#[test]
fn only_our_own_names_and_pages_are_served() {
    let data = tempfile::tempdir().unwrap();
    let mut serve = command(data.path());
    serve.args(["--allow-host", "club.test"]);
    let club = Club { server: Server::start(serve), data };
    let address = &club.server.address;
    assert!(address.starts_with("127.0.0.1:"));
    for (host, status) in [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("CLUB.test", 200),
        ("other.test", 403),
        ("localhost.test", 403),
    ] {
        assert_eq!(club.http("/", &[("host", host)], None).0, status, "{host}");
    }
    let own = format!("http://{address}");
    for (origin, is_admitted) in [
        (own.as_str(), true),
        ("http://other.test", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        assert_eq!(
            tungstenite::client(request, TcpStream::connect(address).unwrap()).is_ok(),
            is_admitted,
            "{origin}"
        );
    }
    assert_eq!(club.http("/../Cargo.toml", &[], None).0, 404);
}

#[test]
fn a_bad_message_is_refused_and_only_a_huge_one_ends_the_connection() {
    let club = Club::open();
    let mut ann = club.enter("Ann");
    for message in ["".into(), "[1]".into(), "[".repeat(9000).into(), Message::binary(vec![0])] {
        ann.socket.send(message).unwrap();
        assert_eq!(ann.next("error")["code"], "bad_message");
    }
    ann.is_refused(json!({"type": "join", "room": "one"}), "bad_message");
    ann.socket.send("x".repeat(32_769).into()).unwrap();
    assert!(ann.next("error")["message"].as_str().unwrap().contains("32768 bytes"));
    assert_eq!(ann.receive(), None);
}

#[test]
fn a_flood_is_refused() {
    let club = Club::open();
    let mut client = club.connect();
    for id in 0..200 {
        client.socket.write(json!({"type": "ping", "id": id}).to_string().into()).unwrap();
    }
    client.socket.flush().unwrap();
    let refusal = client.next("error");
    assert_eq!(refusal["code"], "too_fast");
    assert!(refusal["id"].as_u64().unwrap() >= 60);
}

#[test]
fn a_large_upload_is_refused_before_it_is_sent() {
    let club = Club::open();
    let mut stream = TcpStream::connect(&club.server.address).unwrap();
    write!(
        stream,
        "POST /api/records HTTP/1.1\r\nhost: localhost\r\ncontent-length: 5000000\r\n\r\n"
    )
    .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("at most 4 MiB"), "{answer}");
}

#[test]
fn tabs_and_watchers_are_limited() {
    let club = Club::open();
    let [ann, _bob] = club.pair(game("tictactoe"), Value::Null);
    let _tabs: Vec<_> = (1..8).map(|_| club.come_back(&ann.token)).collect();
    club.connect().is_refused(json!({"type": "hello", "token": ann.token}), "too_many_tabs");
    let watch = json!({"type": "watch", "room": ann.room["id"]});
    (0..100).for_each(|number| club.enter(&number.to_string()).ask(watch.clone()));
    club.enter("Late").is_refused(watch, "room_full");
}

#[cfg(unix)]
#[test]
fn connections_past_the_limit_are_told_so() {
    let data = tempfile::tempdir().unwrap();
    let (serve, mut limited) = (command(data.path()), std::process::Command::new("sh"));
    limited
        .args(["-c", "ulimit -n 67 && exec \"$@\"", "sh"])
        .arg(serve.get_program())
        .args(serve.get_args());
    let club = Club { server: Server::start(limited), data };
    let _clients = ["Ann", "Bob", "Cy"].map(|name| club.enter(name));
    assert_eq!(
        club.http("/", &[], None),
        (503, b"The server holds at most 3 connections.\n".to_vec())
    );
}

#[test]
fn a_client_that_reads_nothing_is_cut_off_and_holds_nobody_up() {
    let club = Club::open();
    let mut players = club.pair(game("tictactoe"), Value::Null);
    let mut deaf = club.enter("Deaf");
    let line =
        json!({"type": "chat", "scope": "private", "user": deaf.id, "text": "🐘".repeat(500)});
    // 20 MB in all, more than the sockets' buffers and the server's backlog.
    let (talkers, lines) = (200, 50);
    for number in 0..talkers {
        let mut talker = club.enter(&number.to_string());
        (1..lines).for_each(|_| talker.socket.write(line.to_string().into()).unwrap());
        // On a slow machine the connection has ended before the last talker comes.
        if talker.answer_to(line.clone()).unwrap()["code"] == "user_away" {
            break;
        }
    }
    play(&mut players, "4 0");
    assert!(std::iter::from_fn(|| deaf.receive()).count() < talkers * lines);
}
