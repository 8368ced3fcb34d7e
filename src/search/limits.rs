//! What to search, and for how long.

use std::time::Duration;

use super::randomness::Randomness;
use super::{Level, StopHandle};

/// The deepest iteration of any search.
pub const MAX_DEPTH: u32 = 120;

/// The time that the side to move has for the rest of the game, or until the next control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Clock {
    pub(super) remaining: Duration,
    pub(super) increment: Duration,
    pub(super) moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock with this much left and no increment.
    pub fn new(remaining: Duration) -> Clock {
        Clock { remaining, increment: Duration::ZERO, moves_to_go: None }
    }

    /// Sets the time added after each move.
    pub fn increment(self, increment: Duration) -> Clock {
        Clock { increment, ..self }
    }

    /// Sets the number of moves, this one included, until the clock is refilled. 0 means never.
    pub fn moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: (moves > 0).then_some(moves), ..self }
    }
}

/// When a search ends. Limits combine, and the first one reached ends it.
///
/// With none, it runs to [`MAX_DEPTH`], which in most positions is for ever.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) soft_nodes: Option<u64>,
    pub(super) paced_nodes: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) clock: Option<Clock>,
    pub(super) win_in: Option<u32>,
    pub(super) until_decided: bool,
    pub(super) overhead: Duration,
    pub(super) ponder: bool,
    pub(super) stop: StopHandle,
}

impl Limits {
    /// No limits.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Ends after the iteration of this many plies. At least one is searched.
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// Ends after this many nodes, a node being one move made. Exact on one thread.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Ends after the iteration in which this many nodes are reached.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn soft_nodes(self, nodes: u64) -> Limits {
        Limits { soft_nodes: Some(nodes), ..self }
    }

    /// Like `soft_nodes`, but with more of them for a hard move and fewer for an easy one.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn paced_nodes(self, nodes: u64) -> Limits {
        Limits { paced_nodes: Some(nodes), ..self }
    }

    /// Ends after this much time, or sooner once a forced result is settled.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Lets the engine choose how much of `clock` to spend.
    pub fn clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }

    /// Ends on finding a win within this many plies. If nothing else limits it, a xiangqi search
    /// also ends once it has proved that there is no such mate.
    pub fn win_in(self, plies: u32) -> Limits {
        Limits { win_in: Some(plies), ..self }
    }

    /// The plies of the win that is waited for, if only that or a stop can end the search.
    pub(crate) fn open_ended_win(&self) -> Option<u32> {
        let has_end = self.depth.is_some() || self.nodes.is_some() || self.time.is_some();
        self.win_in.filter(|_| !has_end && self.clock.is_none())
    }

    #[cfg(feature = "protocol")]
    pub(crate) fn has_clock(&self) -> bool {
        self.clock.is_some()
    }

    /// Ends on finding any forced win or loss.
    pub(crate) fn until_decided(self) -> Limits {
        Limits { until_decided: true, ..self }
    }

    /// Sets the time lost outside the engine with each move, which [`clock`](Limits::clock) allows for.
    pub fn overhead(self, overhead: Duration) -> Limits {
        Limits { overhead, ..self }
    }

    /// Ends when `handle` is stopped.
    pub fn stop_on(self, handle: &StopHandle) -> Limits {
        Limits { stop: handle.clone(), ..self }
    }

    /// Thinks on the opponent's time: the time and the clock stand still until
    /// [`StopHandle::ponder_hit`] is called on the handle given to [`stop_on`](Limits::stop_on).
    pub fn ponder(self) -> Limits {
        Limits { ponder: true, ..self }
    }
}

/// [`Limits`], and which root moves of type `M` to search. Plain limits convert into one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request<M> {
    pub(super) limits: Limits,
    pub(super) lines: usize,
    pub(crate) level: Option<(Level, u64)>,
    pub(super) randomness: Randomness,
    pub(crate) contempt: i32,
    only: Option<Vec<M>>,
    banned: Vec<M>,
}

impl<M> Request<M> {
    /// A search for the one best line among all moves.
    pub fn new(limits: Limits) -> Request<M> {
        let randomness = Randomness::default();
        Request {
            limits,
            lines: 1,
            level: None,
            randomness,
            contempt: 0,
            only: None,
            banned: Vec::new(),
        }
    }

    /// Asks for the best `count` lines, each with another first move (MultiPV). At least one.
    pub fn lines(self, count: usize) -> Request<M> {
        Request { lines: count.max(1), ..self }
    }

    /// Plays at `level`, within the limits. `seed` varies the play: keep it for a game, and change
    /// it for the next. The report's first line is the move chosen, which need not score best.
    ///
    /// Below [`Level::FULL`] the engine [clears](super::Engine::clear) itself first and uses one
    /// thread, so that nothing but the level decides its strength.
    pub fn level(self, level: Level, seed: u64) -> Request<M> {
        Request { level: Some((level, seed)), ..self }
    }

    /// Varies the choice among the moves within `points` of the best, at no cost in depth.
    #[cfg(feature = "protocol")]
    pub(crate) fn randomness(self, points: u16, seed: u64) -> Request<M> {
        Request { randomness: Randomness { points, seed }, ..self }
    }

    /// Gives up to `points` to keep the game from a draw, or if they are negative to get one.
    #[cfg(feature = "protocol")]
    pub(crate) fn contempt(self, points: i32) -> Request<M> {
        Request { contempt: points, ..self }
    }

    /// Searches only these root moves.
    pub fn only(self, moves: impl IntoIterator<Item = M>) -> Request<M> {
        Request { only: Some(moves.into_iter().collect()), ..self }
    }

    /// Leaves out these root moves. If none remains, the report has no move.
    pub fn ban(mut self, moves: impl IntoIterator<Item = M>) -> Request<M> {
        self.banned.extend(moves);
        self
    }

    pub(super) fn admits(&self, mv: &M) -> bool
    where
        M: Eq,
    {
        self.only.as_ref().is_none_or(|only| only.contains(mv)) && !self.banned.contains(mv)
    }
}

impl<M> From<Limits> for Request<M> {
    fn from(limits: Limits) -> Request<M> {
        Request::new(limits)
    }
}
