//! The arguments of `go`, and the search limits that they stand for.

use std::time::Duration;

use super::error::Error;
use crate::search::{Clock, Limits, MAX_DEPTH};
use crate::xiangqi::Color;

/// The time for a `go` that gives the side to move no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A limit of this many milliseconds (12 days) is no reason to wait at the end of input.
const ENDLESS_TIME: f64 = 1e9;
/// Nor is this many nodes.
const ENDLESS_NODES: f64 = 1e13;

#[derive(Clone, Copy, Default)]
struct SideClock {
    time: Option<f64>,
    increment: Option<f64>,
}

/// Numbers are floats so that negative, fractional and huge ones all read. None is below 0.
#[derive(Default)]
pub(super) struct Go {
    depth: Option<f64>,
    nodes: Option<f64>,
    mate: Option<f64>,
    move_time: Option<f64>,
    moves_to_go: Option<f64>,
    /// UCCI's clock, which is the mover's and may be in seconds.
    own: SideClock,
    red: SideClock,
    black: SideClock,
    pub infinite: bool,
    pub ponder: bool,
    pub draw: bool,
    pub search_moves: Vec<String>,
    /// The first fault. The search goes ahead with whatever else was understood.
    pub error: Option<Error>,
}

/// What the session knows about time.
pub(super) struct Timekeeping {
    pub in_milliseconds: bool,
    pub overhead: Duration,
    /// How long ago the `go` was read: the client's clock has run since.
    pub since_read: Duration,
    /// The part of that not spent on earlier searches, each of which has a `movetime` of its own.
    pub since_turn: Duration,
}

impl Go {
    pub fn unreadable(error: Error) -> Go {
        Go { error: Some(error), ..Go::default() }
    }

    pub fn parse(words: &[&str]) -> Go {
        let mut go = Go::default();
        let mut words = words.iter().copied().peekable();
        let mut lists_moves = false;
        while let Some(word) = words.next() {
            let keyword = word.to_ascii_lowercase();
            let field = match keyword.as_str() {
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "mate" => &mut go.mate,
                "movetime" => &mut go.move_time,
                "movestogo" => &mut go.moves_to_go,
                "time" => &mut go.own.time,
                "increment" => &mut go.own.increment,
                "wtime" => &mut go.red.time,
                "winc" => &mut go.red.increment,
                "btime" => &mut go.black.time,
                "binc" => &mut go.black.increment,
                "opptime" | "oppincrement" | "oppmovestogo" => &mut None,
                other => {
                    match other {
                        "infinite" => go.infinite = true,
                        "ponder" => go.ponder = true,
                        "draw" => go.draw = true,
                        "searchmoves" => lists_moves = true,
                        _ if lists_moves => go.search_moves.push(word.into()),
                        _ => go.complain(Error::UnknownWord { command: "go", word: word.into() }),
                    }
                    continue;
                }
            };
            let next = words.peek().copied().unwrap_or_default();
            if let Some(number) = next.parse().ok().filter(|number: &f64| !number.is_nan()) {
                *field = Some(number.max(0.0));
                words.next();
            } else if !(keyword == "depth" && next.eq_ignore_ascii_case("infinite")) {
                // `depth infinite` is how older UCCI versions say `infinite`.
                go.complain(Error::value(&format!("go {keyword}"), "a number", next));
            }
        }
        go
    }

    fn complain(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Whether the search ends without `stop`, pondering aside.
    pub fn has_limit(&self) -> bool {
        let limits = [
            (self.depth, MAX_DEPTH.into()),
            (self.mate_depth(), MAX_DEPTH.into()),
            (self.nodes, ENDLESS_NODES),
            (self.move_time, ENDLESS_TIME),
            (self.own.time, ENDLESS_TIME),
            (self.red.time, ENDLESS_TIME),
            (self.black.time, ENDLESS_TIME),
        ];
        let mut given = limits.iter().filter_map(|&(limit, endless)| Some(limit? < endless));
        !self.infinite && (given.clone().count() == 0 || given.any(|is_near| is_near))
    }

    /// Whether it asks what the search thinks, and not for a move in a game.
    pub fn is_analysis(&self) -> bool {
        self.infinite || self.mate.is_some() || !self.search_moves.is_empty()
    }

    /// Where `go mate` gives up: pruning can hide a mate until well past its length.
    fn mate_depth(&self) -> Option<f64> {
        self.mate.map(|moves| 4.0 * moves + 10.0)
    }

    pub fn limits(&self, mover: Color, keeping: &Timekeeping) -> Limits {
        let mut limits = Limits::new().overhead(keeping.overhead);
        let charge = |time: Duration, spent| time.saturating_sub(spent * u32::from(!self.ponder));
        let depth = self.depth.into_iter().chain(self.mate_depth()).reduce(f64::min);
        if let Some(depth) = depth {
            limits = limits.depth(depth as u32);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes as u64);
        }
        if let Some(moves) = self.mate {
            limits = limits.win_in((2.0 * moves - 1.0) as u32);
        }
        let (clock, unit) = match (self.own.time, mover) {
            (Some(_), _) => (self.own, if keeping.in_milliseconds { 1.0 } else { 1000.0 }),
            (None, Color::Red) => (self.red, 1.0),
            (None, Color::Black) => (self.black, 1.0),
        };
        if let Some(time) = clock.time {
            limits = limits.clock(
                Clock::new(charge(milliseconds(time * unit), keeping.since_read))
                    .increment(milliseconds(clock.increment.unwrap_or(0.0) * unit))
                    .moves_to_go(self.moves_to_go.unwrap_or(0.0) as u32),
            );
        }
        let time = match self.move_time {
            Some(time) => Some(milliseconds(time)),
            // Any time limit lets the search end once a mate is settled.
            None if self.infinite => Some(milliseconds(f64::MAX)),
            None => depth.or(self.nodes).or(clock.time).is_none().then_some(DEFAULT_TIME),
        };
        if let Some(time) = time {
            limits = limits.time(charge(time, keeping.since_turn));
        }
        if self.ponder { limits.ponder() } else { limits }
    }
}

fn milliseconds(count: f64) -> Duration {
    Duration::from_micros((count * 1000.0) as u64)
}
