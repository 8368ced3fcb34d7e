//! A server with its data folder, and clients that talk to it as `docs/wire.md` says.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::process::{Server, command};

pub struct Club {
    pub server: Server,
    pub data: TempDir,
}

impl Club {
    pub fn open() -> Club {
        let data = TempDir::new().unwrap();
        Club { server: Server::start(command(data.path())), data }
    }

    /// After a SIGKILL.
    pub fn restarted(self) -> Club {
        drop(self.server);
        Club { server: Server::start(command(self.data.path())), data: self.data }
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.set_nodelay(true).unwrap();
        let socket =
            tungstenite::client(format!("ws://{}/ws", self.server.address), stream).unwrap().0;
        Client { socket, unread: VecDeque::new(), room: Value::Null, id: 0, token: String::new() }
    }

    pub fn enter(&self, name: &str) -> Client {
        self.connect().hello(json!({"type": "hello", "name": name}))
    }

    pub fn come_back(&self, token: &str) -> Client {
        self.connect().hello(json!({"type": "hello", "token": token}))
    }

    /// Ann, who moves first, and Bob in a new game.
    pub fn pair(&self, setup: Value, clock: Value) -> [Client; 2] {
        let (mut ann, mut bob) = (self.enter("Ann"), self.enter("Bob"));
        ann.ask(json!({"type": "create", "setup": setup, "clock": clock, "side": "first"}));
        bob.ask(json!({"type": "join", "room": ann.room["id"]}));
        ann.sync();
        [ann, bob]
    }

    /// A POST if there is a body.
    pub fn http(
        &self,
        route: &str,
        headers: &[(&str, &str)],
        body: Option<&[u8]>,
    ) -> (u16, Vec<u8>) {
        self.request(if body.is_some() { "POST" } else { "GET" }, route, headers, body)
    }

    pub fn request(
        &self,
        method: &str,
        route: &str,
        headers: &[(&str, &str)],
        body: Option<&[u8]>,
    ) -> (u16, Vec<u8>) {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://{}{route}", self.server.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let agent = config.build().new_agent();
        let mut response = match body {
            Some(body) => agent.run(request.body(body).unwrap()).unwrap(),
            None => agent.run(request.body(()).unwrap()).unwrap(),
        };
        (response.status().as_u16(), response.body_mut().read_to_vec().unwrap())
    }

    pub fn get(&self, route: &str) -> Value {
        serde_json::from_slice(&self.http(route, &[], None).1).unwrap()
    }

    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Value {
        serde_json::from_slice(&self.http(route, &[], Some(body.as_ref())).1).unwrap()
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub unread: VecDeque<Value>,
    /// As the notices so far have left it.
    pub room: Value,
    pub id: i64,
    pub token: String,
}

impl Client {
    fn hello(mut self, hello: Value) -> Client {
        self.ask(hello);
        let welcome = self.next("welcome");
        self.id = welcome["user"]["id"].as_i64().unwrap();
        self.token = welcome["token"].as_str().unwrap().to_owned();
        self
    }

    /// `None` once the connection is gone.
    pub fn receive(&mut self) -> Option<Value> {
        let notice: Value = loop {
            if let Message::Text(text) = self.socket.read().ok()? {
                break serde_json::from_str(&text).unwrap();
            }
        };
        if notice["type"] == "room" {
            self.room = notice["room"].clone();
        } else if notice["type"] == "moved" {
            self.room["moves"].as_array_mut().unwrap().push(notice["move"].clone());
            for part in ["board", "turn", "clocks", "result"] {
                self.room[part] = notice[part].clone();
            }
        }
        Some(notice)
    }

    /// The `ok` or the `error`.
    pub fn answer_to(&mut self, mut request: Value) -> Option<Value> {
        request["id"] = 1.into();
        self.socket.send(request.to_string().into()).ok()?;
        loop {
            match self.receive()? {
                notice if notice["code"] == "too_fast" => {
                    std::thread::sleep(Duration::from_millis(35));
                    return self.answer_to(request);
                }
                notice if notice["type"] == "ok" || notice["type"] == "error" => {
                    return Some(notice);
                }
                notice => self.unread.push_back(notice),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) {
        assert_eq!(self.answer_to(request), Some(json!({"type": "ok", "id": 1})));
    }

    #[track_caller]
    pub fn is_refused(&mut self, request: Value, code: &str) {
        let answer = self.answer_to(request).unwrap();
        assert_eq!(answer["code"], code, "{answer}");
    }

    /// Takes in all that the referee has sent so far, since it answers in order.
    pub fn sync(&mut self) {
        self.is_refused(json!({"type": "hello"}), "bad_message");
    }

    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let notice = self.unread.pop_front().or_else(|| self.receive()).expect("a notice");
            if notice["type"] == kind {
                return notice;
            }
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.room) {
            self.receive().expect("a change of the room");
        }
    }

    pub fn moves(&self) -> Vec<&str> {
        self.room["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ply| ply["move"].as_str().unwrap())
            .collect()
    }

    /// The chat that has come and not yet been looked at.
    pub fn heard(&mut self) -> Vec<String> {
        self.sync();
        let lines = self.unread.drain(..).filter(|notice| notice["type"] == "chat");
        let lines = lines.flat_map(|notice| notice["lines"].as_array().unwrap().clone());
        lines
            .map(|line| format!("{}: {}", line["from"]["name"], line["text"]).replace('"', ""))
            .collect()
    }
}

pub fn mv(text: &str) -> Value {
    json!({"type": "move", "move": text})
}

pub fn game(name: &str) -> Value {
    json!({"game": name})
}

/// The two take turns, from whichever is to move.
pub fn play(players: &mut [Client; 2], moves: &str) {
    for text in moves.split_whitespace() {
        let mover = usize::from(players[0].room["turn"] == "second");
        players[mover].ask(mv(text));
        players[1 - mover].sync();
    }
}
