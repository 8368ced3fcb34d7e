//! The WebSocket messages. `docs/wire.md` describes them, and `typescript.rs` types them.

use serde::{Deserialize, Serialize};

use crate::clock::{Reading, TimeControl};
use crate::encoded::Encoded;
use crate::games::{Analysis, Board, Ending, Judged, Ply, Setup, Side, Verdict};
use crate::refusal::{Code, Refusal, Result};

pub const VERSION: u32 = 1;

pub type UserId = i64;
pub type RoomId = i64;
pub type GameId = i64;
pub type RequestId = Option<u64>;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    Rename {
        name: String,
    },
    Create(NewRoom),
    Join {
        room: RoomId,
    },
    Watch {
        room: RoomId,
    },
    Resume {
        game: GameId,
    },
    Leave,
    Invite {
        user: UserId,
    },
    Reply {
        room: RoomId,
        accept: bool,
    },
    Move {
        #[serde(rename = "move")]
        text: String,
        /// The moves that the client has seen, so that one meant for another position is refused.
        #[cfg_attr(test, ts(optional = nullable))]
        ply: Option<usize>,
    },
    Offer {
        kind: OfferKind,
    },
    Answer {
        kind: OfferKind,
        accept: bool,
    },
    Resign,
    Hint,
    Chat {
        scope: Scope,
        #[cfg_attr(test, ts(optional = nullable))]
        user: Option<UserId>,
        text: String,
    },
    Analyse(Study),
    Graph(Study),
    Review(Study),
    Stop,
    Ping,
}

impl Request {
    /// The id is given even if the rest is unreadable.
    pub fn parse(text: &str) -> (RequestId, Result<Request>) {
        let bad = |cause| Refusal::new(Code::BadMessage, cause);
        match serde_json::from_str::<serde_json::Value>(text) {
            Ok(value) => (value["id"].as_u64(), serde_json::from_value(value).map_err(bad)),
            Err(cause) => (None, Err(bad(cause))),
        }
    }
}

fn yes() -> bool {
    true
}

fn usual_clock() -> Option<TimeControl> {
    Some(TimeControl::USUAL)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Hello {
    pub name: Option<String>,
    pub token: Option<String>,
    /// Whether this connection wants the lobby's lists and chat.
    #[serde(default = "yes")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub lobby: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct NewRoom {
    pub setup: Setup,
    #[serde(default = "usual_clock")]
    pub clock: Option<TimeControl>,
    /// Drawn by lot if there is none.
    #[cfg_attr(test, ts(as = "Option<crate::typescript::Side>"))]
    pub side: Option<Side>,
    /// Seats the engine opposite.
    pub level: Option<u8>,
    /// Whether anyone may join, or only those invited.
    #[serde(default = "yes")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub open: bool,
}

/// A line of play on an analysis board.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Study {
    pub setup: Setup,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub moves: Vec<String>,
    pub lines: Option<usize>,
    /// Moves that an analysis rules out.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub ban: Vec<String>,
    /// The moves that a graph or a review passes over.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub from: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Undo,
    Draw,
    Rematch,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Lobby,
    Room,
    Private,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    Ok {
        id: u64,
    },
    Error {
        id: RequestId,
        #[serde(flatten)]
        refusal: &'a Refusal,
    },
    Welcome {
        version: u32,
        user: Person,
        token: &'a str,
    },
    Renamed {
        user: Person,
    },
    Lobby(LobbyNews<'a>),
    Room {
        room: Option<Box<RoomView<'a>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        reason: Option<Departure>,
    },
    Moved {
        room: RoomId,
        ply: usize,
        #[serde(rename = "move")]
        played: &'a Ply,
        board: Board,
        #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
        turn: Side,
        clocks: Option<Reading>,
        result: Option<&'a Ending>,
    },
    Declined {
        kind: OfferKind,
    },
    Hint {
        ply: usize,
        #[serde(rename = "move")]
        best: Ply,
    },
    Invited {
        from: Person,
        room: RoomSummary<'a>,
    },
    Uninvited {
        room: RoomId,
    },
    Refused {
        user: Person,
    },
    Chat {
        lines: Vec<&'a ChatLine>,
    },
    Analysis {
        id: RequestId,
        #[serde(flatten)]
        analysis: &'a Analysis,
    },
    Graph {
        id: RequestId,
        ply: usize,
        score: Verdict,
    },
    Judged {
        id: RequestId,
        ply: usize,
        #[serde(flatten)]
        judged: &'a Judged,
    },
}

impl Notice<'_> {
    pub fn encode(&self) -> Encoded {
        Encoded::of_pieces([serde_json::to_vec(self)
            .expect("notices have only string keys")
            .into()])
    }

    /// A request without an id hears only of failure.
    pub fn answer(id: RequestId, outcome: &Result) -> Option<Encoded> {
        match outcome {
            Ok(()) => id.map(|id| Notice::Ok { id }.encode()),
            Err(refusal) => Some(Notice::Error { id, refusal }.encode()),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Person {
    pub id: UserId,
    pub name: String,
}

/// A user, or the engine at a level.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub user: Option<UserId>,
    pub name: String,
    pub level: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OnlineUser<'a> {
    pub id: UserId,
    pub name: &'a str,
    pub room: Option<RoomId>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LobbyNews<'a> {
    pub users: Vec<OnlineUser<'a>>,
    pub gone: Vec<UserId>,
    pub rooms: Vec<RoomSummary<'a>>,
    pub closed: Vec<RoomId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    Playing,
    Over,
}

/// Why a user is no longer in their room.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    Left,
    PlayersLeft,
    PutAside,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomSummary<'a> {
    pub id: RoomId,
    pub setup: &'a Setup,
    pub clock: Option<TimeControl>,
    pub players: &'a [Option<Player>; 2],
    pub stage: Stage,
    pub open: bool,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
    pub by: Side,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Room"))]
pub struct RoomView<'a> {
    #[serde(flatten)]
    pub summary: RoomSummary<'a>,
    pub game: Option<GameId>,
    pub present: [bool; 2],
    /// The game was resumed, and its clocks stand until both players are at the board.
    pub held: bool,
    pub watchers: Vec<Person>,
    pub invited: &'a [UserId],
    pub moves: &'a [Ply],
    pub board: Board,
    #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
    pub turn: Side,
    pub clocks: Option<Reading>,
    pub result: Option<&'a Ending>,
    pub offer: Option<Offer>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub scope: Scope,
    pub from: Person,
    pub to: Option<Person>,
    pub text: String,
    pub at: i64,
}
