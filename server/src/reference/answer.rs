//! What is known of a position, as the wire has it. Results are counted from Red's side.

use qipan::xiangqi::book::{BookMove, Tally};
use qipan::xiangqi::explorer::{self, Visit};
use qipan::xiangqi::tables::Value;
use qipan::xiangqi::{self, Color, Move, Position};
use serde::Serialize;

use crate::games::{Ply, notated};
use crate::wire::GameId;

const LISTED_TAGS: [&str; 5] = ["Red", "Black", "Title", "Event", "Date"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExploreAnswer"))]
pub struct Answer {
    pub opening: Option<Opening>,
    pub book: Vec<Choice>,
    pub has_library: bool,
    pub collection: Option<Found>,
    pub table: Option<Solved>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    ecco: &'static str,
    chinese: &'static str,
    english: &'static str,
}

impl From<xiangqi::Opening> for Opening {
    fn from(xiangqi::Opening { ecco, chinese, english, .. }: xiangqi::Opening) -> Opening {
        Opening { ecco, chinese, english }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Results {
    games: u64,
    first: u32,
    draws: u32,
    second: u32,
}

impl Results {
    fn of(position: &Position, tally: Tally) -> Results {
        let (first, second) = match position.side_to_move() {
            Color::Red => (tally.wins, tally.losses),
            Color::Black => (tally.losses, tally.wins),
        };
        Results { games: tally.games(), first, draws: tally.draws, second }
    }
}

/// A move of a book or of a collection.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    #[serde(flatten)]
    ply: Ply,
    results: Results,
    weight: Option<i32>,
    note: String,
}

impl Choice {
    fn played(position: &Position, mv: Move, tally: Tally) -> Choice {
        let (ply, results) = (notated(position, mv), Results::of(position, tally));
        Choice { ply, results, weight: None, note: String::new() }
    }

    pub fn of_book(position: &Position, entry: BookMove) -> Choice {
        let played = Choice::played(position, entry.mv, entry.tally);
        Choice { weight: Some(entry.weight), note: entry.note, ..played }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    results: Results,
    moves: Vec<Choice>,
    games: Vec<FoundGame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundGame {
    id: GameId,
    tags: Vec<(&'static str, String)>,
    result: &'static str,
    ply: usize,
    mirrored: bool,
    next: Option<Ply>,
}

impl Found {
    pub fn of(position: &Position, found: explorer::Answer, id: fn(&Visit) -> GameId) -> Found {
        let listed = |visit: &Visit| {
            let tag = |name| Some((name, visit.record.tag(name)?.to_owned()));
            FoundGame {
                id: id(visit),
                tags: LISTED_TAGS.into_iter().filter_map(tag).collect(),
                result: visit.record.result_text(),
                ply: visit.ply,
                mirrored: visit.is_mirrored,
                next: visit.next.map(|mv| notated(position, mv)),
            }
        };
        let moves = found.moves.iter().map(|&(mv, tally)| Choice::played(position, mv, tally));
        Found {
            results: Results::of(position, found.tally),
            moves: moves.collect(),
            games: found.games.iter().map(listed).collect(),
        }
    }
}

/// The values are those of the side to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solved {
    value: Exact,
    moves: Vec<SolvedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SolvedMove {
    #[serde(flatten)]
    ply: Ply,
    value: Exact,
}

impl Solved {
    pub fn of(position: &Position, value: Value, moves: Vec<(Move, Option<Value>)>) -> Solved {
        let valued = |(mv, value)| SolvedMove { ply: notated(position, mv), value: exact(value) };
        Solved { value: exact(Some(value)), moves: moves.into_iter().map(valued).collect() }
    }
}

/// A win without `plies` is one by the rule against perpetual check.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "snake_case")]
enum Exact {
    Win { plies: Option<u16> },
    Draw,
    Loss { plies: Option<u16> },
    Unknown,
}

fn exact(value: Option<Value>) -> Exact {
    match value {
        Some(Value::Win(plies)) => Exact::Win { plies: Some(plies) },
        Some(Value::WinByRule(_)) => Exact::Win { plies: None },
        Some(Value::Draw) => Exact::Draw,
        Some(Value::LossByRule(_)) => Exact::Loss { plies: None },
        Some(Value::Loss(plies)) => Exact::Loss { plies: Some(plies) },
        _ => Exact::Unknown,
    }
}
