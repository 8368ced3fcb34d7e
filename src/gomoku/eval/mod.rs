//! The value of a position and the urgency of a move: by hand, or as a network corrects that.

pub(super) mod hand;
pub(super) mod network;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

pub(super) use self::hand::{Recent, tables};
use self::network::{Accumulator, MAX_FILE_BYTES, Network, ROLES, RuleNetwork};
use super::board::Board;
use super::point_set::PointSet;
use super::{Gomoku, Point, Rule};
use crate::network::file::{self, NetworkError};

static BUILT_IN: LazyLock<Loaded> = LazyLock::new(|| {
    Loaded::from_bytes(network::BUILT_IN_FILE).expect("the built-in network is sound")
});

/// What gives the engine its static scores and the order of its moves. The default is the built-in
/// network. Caro has none, and always gets the hand evaluation. Clones are cheap.
///
/// ```
/// use qipan::gomoku::{Engine, Evaluator};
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
    #[default]
    BuiltIn,
    Loaded(Arc<Loaded>),
    Hand,
}

struct Loaded {
    network: Network,
    /// Unpacked on first use.
    by_rule: [OnceLock<Arc<RuleNetwork>>; ROLES.len()],
}

impl Loaded {
    fn from_bytes(bytes: &[u8]) -> Result<Loaded, NetworkError> {
        Ok(Loaded { network: Network::from_bytes(bytes)?, by_rule: Default::default() })
    }
}

impl Evaluator {
    /// The sum of pattern weights, which is weaker than the network.
    pub fn hand() -> Evaluator {
        Evaluator(Kind::Hand)
    }

    /// The network in a file of `lab evolve --game gomoku`.
    pub fn open(path: impl AsRef<Path>) -> Result<Evaluator, NetworkError> {
        Evaluator::from_bytes(&file::read(path.as_ref(), MAX_FILE_BYTES)?)
    }

    /// The network in the bytes of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Evaluator, NetworkError> {
        Ok(Evaluator(Kind::Loaded(Arc::new(Loaded::from_bytes(bytes)?))))
    }

    /// The static score for the side to move, without any search. It means little once either side
    /// can make five, or the mover an open four.
    pub fn evaluate(&self, game: &Gomoku) -> i32 {
        Tracker::new(self, &game.board).evaluate(&game.board)
    }

    fn network(&self, rule: Rule) -> Option<&Arc<RuleNetwork>> {
        let place = ROLES.iter().position(|&(learned, _)| learned == rule)?;
        let loaded: &Loaded = match &self.0 {
            Kind::BuiltIn => &BUILT_IN,
            Kind::Loaded(loaded) => loaded,
            Kind::Hand => return None,
        };
        let unpack = || Arc::new(RuleNetwork::new(&loaded.network, ROLES[place]));
        Some(loaded.by_rule[place].get_or_init(unpack))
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

/// An evaluator for the boards that follow from a root by moves, with no pass among them.
#[derive(Default)]
pub(super) struct Tracker(Option<Box<Accumulator>>);

impl Tracker {
    pub fn new(evaluator: &Evaluator, root: &Board) -> Tracker {
        let network = evaluator.network(root.rule);
        Tracker(network.map(|network| Box::new(Accumulator::new(network.clone(), root))))
    }

    /// The static score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        match &mut self.0 {
            Some(accumulator) => accumulator.evaluate(board),
            None => hand::evaluate(board),
        }
    }

    /// Tells `take` how likely each of the empty `points` is to be the best move, as 128 times a
    /// logarithm of the odds.
    #[inline(always)]
    pub fn rank(
        &mut self,
        board: &Board,
        points: PointSet,
        recent: Recent,
        mut take: impl FnMut(Point, i32),
    ) {
        match &mut self.0 {
            Some(accumulator) if network::is_quiet(board) => {
                accumulator.rank(board, points, recent, take);
            }
            _ => {
                for point in points {
                    take(point, hand::urgency(board, point, recent));
                }
            }
        }
    }
}
