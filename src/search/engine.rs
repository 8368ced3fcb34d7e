//! The engine: a table, a worker for each thread, and the start of a search.

use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::context::Shared;
use super::deepening::Deepening;
use super::pool::Pool;
use super::score::MAX_EVAL;
use super::table::Table;
use super::{Context, Level, Limits, Report, Request, Score, Strategy, TableEntry};
use crate::game::{Game, GameResult};
use crate::hash::Dice;

/// The largest transposition table, in MiB.
pub const MAX_HASH_MIB: usize = 1 << 20;
/// The most search threads.
pub const MAX_THREADS: usize = 256;

type MoveOf<S> = <<S as Strategy>::Game as Game>::Move;

/// A setting that the engine cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// This table size is 0, or above [`MAX_HASH_MIB`].
    #[error("a hash size of {0} MiB is outside 1 to {MAX_HASH_MIB}")]
    HashSize(usize),
    /// The system refused the memory for a table of this size.
    #[error("cannot allocate a hash table of {0} MiB")]
    OutOfMemory(usize),
    /// This thread count is 0, or above [`MAX_THREADS`].
    #[error("a thread count of {0} is outside 1 to {MAX_THREADS}")]
    ThreadCount(usize),
}

/// The settings of an [`Engine`] yet to be built: 16 MiB and one thread unless changed.
#[derive(Debug)]
#[must_use]
pub struct EngineBuilder<S> {
    hash_mib: usize,
    threads: usize,
    strategy: PhantomData<fn() -> S>,
}

impl<S: Strategy> EngineBuilder<S> {
    /// Sets the size of the transposition table.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        EngineBuilder { hash_mib, ..self }
    }

    /// Sets the number of search threads.
    pub fn threads(self, threads: usize) -> Self {
        EngineBuilder { threads, ..self }
    }

    /// Allocates the engine.
    pub fn build(self) -> Result<Engine<S>, EngineError> {
        let mut engine = Engine {
            table: new_table(self.hash_mib)?,
            workers: vec![S::new()],
            pool: Pool::default(),
            has_searched: false,
        };
        engine.set_threads(self.threads)?;
        Ok(engine)
    }
}

fn new_table(mib: usize) -> Result<Table, EngineError> {
    if !(1..=MAX_HASH_MIB).contains(&mib) {
        return Err(EngineError::HashSize(mib));
    }
    Table::new(mib).ok_or(EngineError::OutOfMemory(mib))
}

/// A search engine. It owns its table and all that it learns; nothing is global.
///
/// A search runs on the calling thread, with helper threads (Lazy SMP) if more than one is set.
/// They sleep between searches. Unless a depth or several lines are asked for, they vote on the move.
/// On one thread and without time limits, the same calls always give the same moves, scores and
/// node counts.
pub struct Engine<S> {
    table: Table,
    workers: Vec<S>,
    pool: Pool,
    has_searched: bool,
}

impl<S: Strategy> Engine<S> {
    /// Starts to set up an engine.
    pub fn builder() -> EngineBuilder<S> {
        EngineBuilder { hash_mib: 16, threads: 1, strategy: PhantomData }
    }

    /// The size of the transposition table.
    pub fn hash_mib(&self) -> usize {
        self.table.mib()
    }

    /// Replaces the table by an empty one of this size. On an error the old one stays.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), EngineError> {
        self.table = new_table(mib)?;
        Ok(())
    }

    /// The number of search threads.
    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Sets the number of search threads.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadCount(threads));
        }
        self.workers.truncate(threads);
        self.pool.truncate(threads - 1);
        while self.workers.len() < threads {
            self.workers.push(self.leader().sibling());
        }
        Ok(())
    }

    /// Forgets all that earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.table.clear();
            self.workers.iter_mut().for_each(|worker| *worker = worker.sibling());
        }
    }

    pub(crate) fn leader(&self) -> &S {
        &self.workers[0]
    }

    /// Lends the leading worker, the table and the watch over `limits` to a search of another kind.
    pub(crate) fn with_leader<T>(
        &mut self,
        limits: &Limits,
        search: impl FnOnce(&mut S, &mut Context<'_>) -> T,
    ) -> T {
        self.has_searched = true;
        search(&mut self.workers[0], &mut Context::new(&Shared::begin(&mut self.table, limits)))
    }

    /// Clears the engine, and gives every thread the settings of `model`.
    pub(crate) fn restart_with(&mut self, model: S) {
        self.clear();
        self.workers.fill_with(|| model.sibling());
    }

    /// Searches `game` under [`Limits`](super::Limits) or a [`Request`].
    pub fn search(
        &mut self,
        game: &S::Game,
        request: impl Into<Request<MoveOf<S>>>,
    ) -> Report<MoveOf<S>> {
        self.search_with(game, request, |_| {})
    }

    /// Searches like [`search`](Engine::search), and calls `progress` after each iteration.
    ///
    /// The returned report can be newer than the last call, from an unfinished iteration.
    pub fn search_with(
        &mut self,
        game: &S::Game,
        request: impl Into<Request<MoveOf<S>>>,
        mut progress: impl FnMut(&Report<MoveOf<S>>),
    ) -> Report<MoveOf<S>> {
        let mut request = request.into();
        let mut moves = Vec::new();
        game.append_moves(&mut moves);
        moves.retain(|mv| request.admits(mv));
        let Some((level, seed)) = request.level else {
            return self.deepen(game, moves, &request, &mut progress);
        };
        let mut dice = Dice::new(seed ^ game.key());
        dice.shuffle(&mut moves);
        let Some(handicap) = level.handicap() else {
            return self.deepen(game, moves, &request, &mut progress);
        };
        // What deeper searches left in the table would make a low level strong.
        self.clear();
        handicap.tighten(&mut request.limits);
        handicap.overlook(&mut moves, &mut dice);
        let shown = request.lines;
        request.lines = shown.max(handicap.candidates);
        // Only a finished iteration has scores that compare.
        let mut finished = None;
        let mut report = self.deepen(game, moves, &request, &mut |report| {
            let mut report = report.clone();
            finished = Some(report.lines.clone());
            report.lines.truncate(shown);
            progress(&report);
        });
        if let Some(mut lines) = finished {
            handicap.choose(&mut lines, &mut dice);
            (report.score, report.lines) = (lines[0].score, lines);
        }
        report.lines.truncate(shown);
        report
    }

    fn deepen(
        &mut self,
        game: &S::Game,
        moves: Vec<MoveOf<S>>,
        request: &Request<MoveOf<S>>,
        progress: &mut dyn FnMut(&Report<MoveOf<S>>),
    ) -> Report<MoveOf<S>> {
        let (Some((leader, helpers)), false) = (self.workers.split_first_mut(), moves.is_empty())
        else {
            return report_without_moves(game);
        };
        // Helpers search past a level's depth.
        let is_weakened = request.level.is_some_and(|(level, _)| level < Level::FULL);
        let helpers = if is_weakened { &mut [] } else { helpers };
        self.has_searched = true;
        let shared = Shared { is_weakened, ..Shared::begin(&mut self.table, &request.limits) };
        let (shared, moves) = (&shared, &moves);
        let jobs = (1..).zip(helpers).map(|(number, helper)| {
            move || Deepening::new(helper, Context::new(shared), game, moves, request).help(number)
        });
        let (mut leader, ballots) = self.pool.run(jobs, || {
            let _recall_helpers = SetOnDrop(&shared.finished);
            let mut leader = Deepening::new(leader, Context::new(shared), game, moves, request);
            leader.lead(progress);
            leader
        });
        leader.hold_vote(ballots);
        leader.report()
    }

    /// What the table holds about the current position of `game`.
    pub fn probe(&self, game: &S::Game) -> Option<TableEntry<MoveOf<S>>> {
        let entry = self.table.probe(self.leader().table_key(game), 0)?;
        let score = Score::unpack(entry.score);
        Some(TableEntry {
            best_move: S::decode_move(game, entry.mv),
            depth: entry.depth.max(0) as u32,
            lower_bound: entry.bound.is_lower().then_some(score),
            upper_bound: entry.bound.is_upper().then_some(score),
        })
    }
}

/// Sets a flag even if the progress callback panics, so that the helpers end.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn report_without_moves<G: Game>(game: &G) -> Report<G::Move> {
    let score = match game.result() {
        Some(GameResult::Win(side)) if side == game.side_to_move() => Score::WinIn(0),
        Some(GameResult::Win(_)) => Score::LossIn(0),
        Some(GameResult::Draw) => Score::Points(0),
        None => Score::Points(game.evaluate().clamp(-MAX_EVAL, MAX_EVAL)),
    };
    Report {
        score,
        lines: Vec::new(),
        depth: 0,
        selective_depth: 0,
        nodes: 0,
        table_hits: 0,
        elapsed: Duration::ZERO,
        hash_full: 0,
    }
}

impl<S: Strategy> fmt::Debug for Engine<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("hash_mib", &self.hash_mib())
            .field("threads", &self.threads())
            .finish_non_exhaustive()
    }
}
