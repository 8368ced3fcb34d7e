//! The xiangqi search below the root.

mod adjudication;
mod candidates;
mod contempt;
mod correction_slots;
mod extensions;
mod histories;
mod main_search;
pub(super) mod margins;
mod mates;
mod node;
mod picker;
mod probing;
mod pruning;
mod quiescence;
mod reductions;

use std::cmp::Reverse;
use std::fmt;

use histories::Histories;
use mates::Hunt;
pub use mates::{Mate, MatingLine};
use node::{Frame, Node};
use picker::Picker;
use probing::Probing;

use super::eval::reach::Threats;
use super::eval::{Tracker, policy};
use super::rules::history::Step;
use super::rules::rule::Repetition;
use super::tables::Tables;
use super::{Evaluator, Move, Position, Xiangqi};
use crate::search::score::{INFINITE, MAX_PLY};
use crate::search::{Context, Pacing, Proof, PvTable, Request, Strategy, Window, Worker};

/// The xiangqi engine. See [`search::Engine`](crate::search::Engine) for its methods.
///
/// A win by the repetition rules depends on the way to a position, so it is reported not as a win
/// in so many plies but as close to 20,000 points: see [`Score::is_by_rule`](crate::Score::is_by_rule).
/// It is given only where the referee would end the game so, except that under the
/// [mainland rules](super::RepetitionRule::Mainland) the search sees only the plainer offences. A game that the rules have ended by repetition
/// or by the move limit is searched as if it went on.
///
/// ```
/// use qipan::xiangqi::{Engine, Position, Xiangqi};
/// use qipan::{Limits, Score};
///
/// let game = Xiangqi::from("3k5/9/9/9/9/9/9/9/4N4/4K4 w".parse::<Position>()?);
/// let report = Engine::builder().build()?.search(&game, Limits::new().depth(12));
/// assert_eq!(report.score, Score::WinIn(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Engine = crate::search::Engine<Searcher>;

/// The [`Strategy`] of the xiangqi [`Engine`].
pub struct Searcher {
    root: Node,
    /// The game's last reversible positions, then the line being searched.
    steps: Vec<Step>,
    /// The counted plies at which the game is drawn.
    move_limit: i32,
    repetition: Repetition,
    root_depth: i32,
    /// In points, with all pieces on the board.
    contempt: i32,
    /// Goes into every key of the table.
    salt: u64,
    frames: Box<[Frame; MAX_PLY + 4]>,
    pv: PvTable<Move>,
    histories: Histories,
    hunt: Hunt,
    evaluator: Evaluator,
    tracker: Tracker,
    probing: Probing,
}

impl Engine {
    /// What gives the static scores.
    pub fn evaluator(&self) -> &Evaluator {
        &self.leader().evaluator
    }

    /// Searches with `evaluator` from now on, and forgets what earlier searches found.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.restart_with(Searcher::with(evaluator, self.tables().clone()));
    }
}

impl Searcher {
    fn with(evaluator: Evaluator, tables: Tables) -> Searcher {
        Searcher {
            root: Node::root(&Position::new()),
            steps: Vec::new(),
            move_limit: 0,
            repetition: Repetition::DEFAULT,
            root_depth: 0,
            contempt: 0,
            salt: 0,
            frames: Box::new([Frame::EMPTY; MAX_PLY + 4]),
            pv: PvTable::new(),
            histories: Histories::new(),
            hunt: Hunt::default(),
            tracker: Tracker::new(&evaluator),
            evaluator,
            probing: Probing::new(tables),
        }
    }

    fn set_root(&mut self, game: &Xiangqi) {
        self.root = Node::root(game.position());
        self.steps = game.reversible_steps().to_vec();
        self.move_limit = adjudication::limit_to_play_for(game);
        self.repetition = game.repetition;
    }
}

impl Strategy for Searcher {
    type Game = Xiangqi;
}

impl Worker<Xiangqi> for Searcher {
    fn aspiration() -> Option<i32> {
        Some(margins::aspiration())
    }

    fn pacing() -> Pacing {
        Pacing {
            usual: margins::usual_pace(),
            per_dominance: margins::pace_per_dominance(),
            per_stable_iteration: margins::pace_per_stable_iteration(),
            per_fall: margins::pace_per_fall(),
        }
    }

    fn new() -> Searcher {
        Searcher::with(Evaluator::default(), Tables::default())
    }

    fn sibling(&self) -> Searcher {
        Searcher::with(self.evaluator.clone(), self.probing.tables.clone())
    }

    fn configure(&mut self, request: &Request<Move>) {
        self.contempt = request.contempt;
    }

    fn begin(&mut self, game: &Xiangqi, moves: &mut Vec<Move>) -> i32 {
        self.set_root(game);
        self.salt = self.contempt_salt();
        self.frames.fill(Frame::EMPTY);
        self.hunt.begin();
        self.histories.fade();
        self.tracker.begin(game.position());
        let eval = self.tracker.evaluate(game.position(), 0, -INFINITE..INFINITE)
            + self.contempt_at(&self.root);
        self.frames[0].eval = (!self.root.safety.in_check).then_some(eval);
        self.frames[0].threats = Threats::of(game.position());
        adjudication::drop_rule_losses(game, moves);
        // Otherwise the order is the caller's, by which a seed varies the play.
        moves.sort_by_key(|&mv| Reverse(self.root.position.gain(mv)));
        self.begin_probing(game, moves);
        eval
    }

    fn order(&self, moves: &mut [Move]) {
        if self.probing.covers_root {
            return;
        }
        let (position, mut ratings) = (&self.root.position, vec![0; moves.len()]);
        if !self.root.safety.in_check {
            policy::BUILT_IN.rate(position, moves.iter().copied(), &mut ratings);
        }
        let mut rated: Vec<_> = moves.iter().copied().zip(ratings).collect();
        rated.sort_by_key(|&(mv, rating)| Reverse((position.gain(mv), rating)));
        moves.iter_mut().zip(rated).for_each(|(place, (mv, _))| *place = mv);
    }

    fn search_move(
        &mut self,
        context: &mut Context<'_>,
        mv: Move,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        self.root_depth = depth;
        let root = self.root;
        let is_late = rank > 1 && root.position.piece_at(mv.to()).is_none();
        let reduction = if is_late {
            reductions::late_move_reduction(depth, rank) - margins::relief_at_root()
        } else {
            0
        };
        let attempt = main_search::Attempt { mv, rank, depth: depth - 1, reduction };
        self.try_move::<true>(context, &root, attempt, window, false)
    }

    fn prove(
        &mut self,
        context: &mut Context<'_>,
        moves: impl Iterator<Item = Move>,
        score: i32,
    ) -> Option<Proof<Move>> {
        self.hunt_mates(context, moves, score)
    }

    fn continuation(&self) -> &[Move] {
        self.pv.line(1)
    }

    fn shown_score(&self, line: &[Move], score: i32) -> i32 {
        self.without_contempt(line, score)
    }

    fn table_key(&self, game: &Xiangqi) -> u64 {
        game.position().key() ^ self.salt
    }

    fn decode_move(game: &Xiangqi, code: u16) -> Option<Move> {
        Move::from_bits(code).filter(|&mv| game.position().is_legal(mv))
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
