//! The choice between a network and the hand evaluation.

pub(super) mod chances;
pub(super) mod endings;
pub(super) mod hand;
pub(super) mod incremental;
pub(super) mod network;
pub(super) mod placing;
pub(super) mod policy;
pub(super) mod reach;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use self::chances::Chances;
use self::hand::Placement;
use self::network::{Accumulators, Change, MAX_FILE_BYTES, Network};
use self::reach::Threats;
use crate::network::file::{self, NetworkError};
use crate::search::Score;
use crate::search::score::{MAX_EVAL, MAX_PLY};
use crate::xiangqi::{Move, Piece, Position};

static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let network = Network::from_bytes(network::BUILT_IN_FILE);
    Arc::new(network.expect("the built-in network is sound"))
});

/// What gives the engine its static scores. The default is the built-in network. Clones are cheap.
///
/// ```
/// use qipan::xiangqi::{Engine, Evaluator};
///
/// let mut engine = Engine::builder().build()?;
/// engine.set_evaluator(Evaluator::hand());
/// assert!(Evaluator::from_bytes(b"not a network").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Evaluator(Kind);

#[derive(Clone, Default)]
enum Kind {
    /// Unpacked on first use, so that a program that never evaluates does not pay for it.
    #[default]
    BuiltIn,
    Loaded(Arc<Network>),
    Hand,
}

impl Evaluator {
    /// The hand-written evaluation, which is weaker than the network.
    pub fn hand() -> Evaluator {
        Evaluator(Kind::Hand)
    }

    /// The network in a file of `lab train`.
    pub fn open(path: impl AsRef<Path>) -> Result<Evaluator, NetworkError> {
        Evaluator::from_bytes(&file::read(path.as_ref(), MAX_FILE_BYTES)?)
    }

    /// The network in the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Evaluator, NetworkError> {
        Ok(Evaluator(Kind::Loaded(Arc::new(Network::from_bytes(bytes)?))))
    }

    fn network(&self) -> Option<&Arc<Network>> {
        match &self.0 {
            Kind::BuiltIn => Some(&BUILT_IN),
            Kind::Loaded(network) => Some(network),
            Kind::Hand => None,
        }
    }

    /// The static score for the side to move, without any search.
    pub fn evaluate(&self, position: &Position) -> i32 {
        match self.network() {
            Some(network) => with_endings(position, network.evaluate(position)),
            None => hand::evaluate(position, Placement::of(position)),
        }
    }

    /// How a game from `position` is likely to end for the side to move, if that side has `score`.
    pub fn chances(&self, position: &Position, score: Score) -> Chances {
        let head = self.network().unwrap_or(&BUILT_IN).heads[network::bucket(position)];
        Chances::new(score, if position.is_dead() { 1.0 } else { f64::from(head.draws) / 1000.0 })
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Kind::BuiltIn => "Evaluator(built-in network)",
            Kind::Loaded(_) => "Evaluator(network)",
            Kind::Hand => "Evaluator(hand)",
        })
    }
}

impl Position {
    /// The static score for the side to move, from the default [`Evaluator`].
    ///
    /// [`expected_result`](crate::xiangqi::expected_result) says what it means. The values change as the
    /// engine improves.
    pub fn evaluate(&self) -> i32 {
        Evaluator::default().evaluate(self)
    }
}

#[inline(always)]
fn with_endings(position: &Position, score: i32) -> i32 {
    endings::adjust(position, score).clamp(-MAX_EVAL, MAX_EVAL)
}

/// An evaluator's state along the line being searched, by ply.
pub(crate) enum Tracker {
    Network(Accumulators),
    Hand(Vec<Placement>),
}

impl Tracker {
    pub fn new(evaluator: &Evaluator) -> Tracker {
        match evaluator.network() {
            Some(network) => Tracker::Network(Accumulators::new(network.clone())),
            None => Tracker::Hand(vec![Placement::of(&Position::new()); MAX_PLY + 2]),
        }
    }

    pub fn begin(&mut self, root: &Position) {
        match self {
            Tracker::Network(accumulators) => accumulators.begin(root),
            Tracker::Hand(placements) => placements[0] = Placement::of(root),
        }
    }

    /// Follows a move and its victim, or a pass, to `position` at `ply`.
    #[inline(always)]
    pub fn enter(
        &mut self,
        position: &Position,
        ply: usize,
        played: Option<(Move, Option<Piece>)>,
    ) {
        match (self, played) {
            (Tracker::Network(accumulators), Some((mv, victim))) => {
                accumulators.enter(position, ply, Change::new(position, mv, victim));
            }
            (Tracker::Network(accumulators), None) => {
                accumulators.enter(position, ply, Change::default())
            }
            (Tracker::Hand(placements), _) => {
                placements[ply] = placements[ply - 1];
                if let Some((mv, victim)) = played {
                    placements[ply].update(position, mv, victim);
                }
                debug_assert_eq!(placements[ply], Placement::of(position));
            }
        }
    }

    /// Does the part of [`evaluate`](Tracker::evaluate) that the position's children need too.
    #[inline(always)]
    pub fn catch_up(&mut self, position: &Position, ply: usize) {
        if let Tracker::Network(accumulators) = self {
            accumulators.catch_up(position, ply);
        }
    }

    /// A guess at the score that costs nothing after [`catch_up`](Tracker::catch_up).
    #[inline(always)]
    pub fn rough_score(&self, position: &Position, ply: usize) -> Option<i32> {
        match self {
            Tracker::Network(accumulators) => accumulators.rough_score(position, ply),
            Tracker::Hand(_) => None,
        }
    }

    /// Those at `ply`, if its score has come upon them.
    #[inline(always)]
    pub fn known_threats(&self, ply: usize) -> Option<Threats> {
        match self {
            Tracker::Network(accumulators) => accumulators.known_threats(ply),
            Tracker::Hand(_) => None,
        }
    }

    /// Outside `close` the score may be rough.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize, close: Range<i32>) -> i32 {
        match self {
            Tracker::Network(accumulators) => accumulators.evaluate(position, ply, close),
            Tracker::Hand(placements) => hand::evaluate(position, placements[ply]),
        }
    }
}
