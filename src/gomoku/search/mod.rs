//! The gomoku search below the root.

mod hunt;
mod main_search;
pub(super) mod margins;
mod picker;
mod pruning;
mod vcf;
mod winning_line;

use std::cmp::Reverse;
use std::fmt;

use hunt::Hunt;
use main_search::Attempt;
use pruning::{FINE, PLY, late_move_reduction};

use super::board::Board;
use super::eval::{Recent, Tracker, hand};
use super::patterns::Threat;
use super::point::INDICES;
use super::situation::{Situation, candidates};
use super::{Evaluator, Gomoku, Point};
use crate::search::score::{MAX_PLY, MIN_WIN, WIN};
use crate::search::{Context, Level, Proof, PvTable, Request, Strategy, Window, Worker};

/// The gomoku engine. See [`search::Engine`](crate::search::Engine) for its methods.
///
/// The wins and losses that it reports are proved, though a quicker win may exist.
///
/// ```
/// use qipan::gomoku::{Engine, Gomoku, parse_moves};
/// use qipan::{Limits, Score};
///
/// let mut game = Gomoku::default();
/// for point in parse_moves("h8a1i8a15j9o1j10o15")? {
///     game.play(point)?;
/// }
/// let report = Engine::builder().build()?.search(&game, Limits::new().depth(6));
/// assert_eq!(report.score, Score::WinIn(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Engine = crate::search::Engine<Searcher>;

/// What the search remembers at one ply.
#[derive(Clone, Default)]
struct Frame {
    /// The move that led here.
    previous: Option<Point>,
    eval: i32,
    /// The move that last refuted a sibling.
    killer: Option<Point>,
    /// The picker's memory, kept for its capacity.
    queue: Vec<i32>,
}

/// The network plays too well for a beginner, even with no search.
const FIRST_NETWORK_LEVEL: u8 = 6;

/// The [`Strategy`] of the gomoku [`Engine`].
pub struct Searcher {
    board: Board,
    evaluator: Evaluator,
    level: Level,
    tracker: Tracker,
    frames: Vec<Frame>,
    /// The move before the root's `previous`.
    second_last: Option<Point>,
    pv: PvTable<Point>,
    hunt: Hunt,
    /// How often each point has refuted a move: under threat or not, by colour.
    history: Box<[[[i16; INDICES]; 2]; 2]>,
}

impl Engine {
    /// What gives the static scores and orders the moves.
    pub fn evaluator(&self) -> &Evaluator {
        &self.leader().evaluator
    }

    /// Searches with `evaluator` from now on, and forgets what earlier searches found.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.restart_with(Searcher::with(evaluator));
    }
}

fn encode(point: Option<Point>) -> u16 {
    point.map_or(0, Point::code)
}

/// The legal move that the table's `code` stands for.
#[inline(always)]
fn decode(board: &Board, code: u16) -> Option<Point> {
    let point = Point::from_code(code)?;
    let is_legal = board.size.contains(point)
        && board.lines.is_empty(point)
        && board.permits(point, board.to_move);
    is_legal.then_some(point)
}

impl Searcher {
    fn with(evaluator: Evaluator) -> Searcher {
        Searcher {
            board: Gomoku::default().board,
            evaluator,
            level: Level::FULL,
            tracker: Tracker::default(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            second_last: None,
            pv: PvTable::new(),
            hunt: Hunt::default(),
            history: Box::new([[[0; INDICES]; 2]; 2]),
        }
    }

    #[inline(always)]
    fn recent(&self, ply: usize) -> Recent {
        let own = ply.checked_sub(1).map_or(self.second_last, |ply| self.frames[ply].previous);
        [self.frames[ply].previous, own]
    }

    fn search_root_move(
        &mut self,
        context: &mut Context<'_>,
        point: Point,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        let (board, us) = (&self.board, self.board.to_move);
        self.pv.clear(1);
        if board.makes(point, us, Threat::Five) {
            return WIN - 1;
        } else if !board.permits(point, us) {
            return 1 - WIN;
        }
        let is_remote =
            !board.makes(point, us, Threat::Relevant) && !board.makes(point, !us, Threat::Relevant);
        let reduction = late_move_reduction(depth * PLY, rank)
            + FINE * (if is_remote { depth * PLY / 2 } else { 0 } - PLY);
        let attempt = Attempt { point, is_first: rank == 0, depth: (depth - 1) * PLY, reduction };
        let score = self.try_move::<true>(context, 0, attempt, window, false);
        let is_exact = !context.aborted && window.alpha < score && score < window.beta;
        if is_exact && score.abs() >= MIN_WIN {
            self.trace_win(&mut context.aside(), point, score);
        }
        score
    }
}

impl Strategy for Searcher {
    type Game = Gomoku;
}

impl Worker<Gomoku> for Searcher {
    fn aspiration() -> Option<i32> {
        Some(margins::aspiration())
    }

    fn new() -> Searcher {
        Searcher::with(Evaluator::default())
    }

    fn sibling(&self) -> Searcher {
        Searcher::with(self.evaluator.clone())
    }

    fn configure(&mut self, request: &Request<Point>) {
        self.level = request.level.map_or(Level::FULL, |(level, _)| level);
    }

    fn begin(&mut self, game: &Gomoku, moves: &mut Vec<Point>) -> i32 {
        self.board.clone_from(&game.board);
        self.frames[0].previous = game.moves().next_back();
        let is_by_hand = self.level.number() < FIRST_NETWORK_LEVEL;
        let evaluator = if is_by_hand { &Evaluator::hand() } else { &self.evaluator };
        self.tracker = Tracker::new(evaluator, &self.board);
        self.frames[0].eval = self.tracker.evaluate(&self.board);
        self.frames[1].killer = None;
        self.hunt = Hunt::default();
        self.second_last = game.moves().nth_back(1);

        let (board, centre) = (&self.board, game.size().centre());
        let situation = Situation::of(board);
        let wanted = candidates(board, situation);
        if board.empty_points == game.size().area() && moves.contains(&centre) {
            *moves = vec![centre];
        } else if situation != Situation::Free && moves.iter().any(|&point| wanted.contains(point))
        {
            moves.retain(|&point| wanted.contains(point));
        }
        let (recent, mut urgencies) = (self.recent(0), [None; INDICES]);
        self.tracker
            .rank(board, wanted, recent, |at, urgency| urgencies[at.index()] = Some(urgency));
        moves.sort_by_cached_key(|&point| {
            let off_centre = point.x().abs_diff(centre.x()) + point.y().abs_diff(centre.y());
            (Reverse((urgencies[point.index()], hand::urgency(board, point, recent))), off_centre)
        });
        self.frames[0].eval
    }

    fn prove(
        &mut self,
        context: &mut Context<'_>,
        mut moves: impl Iterator<Item = Point>,
        score: i32,
    ) -> Option<Proof<Point>> {
        let leader = moves.next().filter(|_| score.abs() < MIN_WIN)?;
        self.hunt_threats(context, leader).map(|win| Proof::WinWithin(win.plies, win.line))
    }

    fn search_move(
        &mut self,
        context: &mut Context<'_>,
        point: Point,
        rank: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        let is_settled = self.hunt.refutation(point).is_some_and(|found| found.settles(window));
        let score =
            if is_settled { 0 } else { self.search_root_move(context, point, rank, depth, window) };
        let Some(found) = self.hunt.refutation(point).filter(|found| found.score < score) else {
            return score;
        };
        self.pv.replace(1, found.continuation.clone());
        found.score
    }

    fn continuation(&self) -> &[Point] {
        self.pv.line(1)
    }

    fn table_key(&self, game: &Gomoku) -> u64 {
        game.key()
    }

    fn decode_move(game: &Gomoku, code: u16) -> Option<Point> {
        decode(&game.board, code)
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
