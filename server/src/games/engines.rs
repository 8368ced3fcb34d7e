//! What a thread of the pool searches with, and what it finds.

use std::time::Duration;

use qipan::search::{Clock, Engine, Fault, Report, Request, StopHandle, Strategy};
use qipan::xiangqi::book::Book;
use qipan::xiangqi::tables::Tables;
use qipan::{Game, Level, Limits, Score, gomoku, xiangqi};
use serde::Serialize;

use super::{Ending, Ply, Side};
use crate::refusal::{Code, Refusal, Result};

const HASH_MIB: usize = 16;

/// Each is built on first use.
#[derive(Default)]
pub struct Engines {
    xiangqi: Option<xiangqi::Engine>,
    pub(super) gomoku: Option<gomoku::Engine>,
    tables: Tables,
    pub(super) book: Option<Book>,
}

impl Engines {
    pub fn new(tables: Tables, book: Option<Book>) -> Engines {
        Engines { tables, book, ..Engines::default() }
    }

    pub(super) fn xiangqi(&mut self) -> Result<&mut Option<xiangqi::Engine>> {
        if self.xiangqi.is_none() {
            ready(&mut self.xiangqi)?.set_tables(self.tables.clone());
        }
        Ok(&mut self.xiangqi)
    }
}

pub(super) fn ready<S: Strategy>(slot: &mut Option<Engine<S>>) -> Result<&mut Engine<S>> {
    let engine = slot.take().map_or_else(|| Engine::builder().hash_mib(HASH_MIB).build(), Ok);
    Ok(slot.insert(engine.map_err(|cause| Refusal::new(Code::Engine, cause))?))
}

/// How hard the engine tries to find a move.
pub struct Effort {
    pub level: Level,
    pub seed: u64,
    pub time: Duration,
    pub clock: Option<Clock>,
    pub stop: StopHandle,
}

impl Effort {
    pub(super) fn choose<S: Strategy>(
        &self,
        slot: &mut Option<Engine<S>>,
        game: &S::Game,
    ) -> Result<Option<<S::Game as Game>::Move>> {
        let engine = ready(slot)?;
        // What a deep search left in the table would make a low level strong.
        if self.level < Level::FULL {
            engine.clear();
        }
        let mut limits = Limits::new().time(self.time).stop_on(&self.stop);
        if let Some(clock) = self.clock {
            // The move is stored before the clock stops.
            limits = limits.clock(clock).overhead(Duration::from_millis(50));
        }
        Ok(engine.search(game, Request::new(limits).level(self.level, self.seed)).best_move())
    }
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    pub depth: u32,
    pub lines: Vec<Line>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineLine"))]
pub struct Line {
    pub score: Verdict,
    pub moves: Vec<Ply>,
}

impl Analysis {
    pub(super) fn of<M>(
        report: &Report<M>,
        turn: Side,
        name: impl Fn(&[M]) -> Vec<Ply>,
    ) -> Analysis {
        let lines = report.lines.iter();
        let lines = lines
            .map(|line| Line { score: Verdict::new(line.score, turn), moves: name(&line.moves) });
        Analysis { depth: report.depth, lines: lines.collect() }
    }
}

/// The engine's opinion of a move that was played.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    score: Verdict,
    best: Line,
    /// 6, 2 or 4 for an inaccuracy, a mistake or a blunder.
    glyph: Option<u8>,
}

impl Judged {
    /// The `turns` are in reverse order, and so are their judgements.
    pub(super) fn all<G: Game, S: Strategy<Game = G>>(
        engine: &mut Engine<S>,
        turns: Vec<Option<(G, G::Move)>>,
        limits: &Limits,
        name: impl Fn(&G, &[G::Move]) -> Vec<Ply>,
    ) -> Vec<Option<Judged>> {
        let played: Vec<_> = turns.iter().rev().flatten().cloned().collect();
        let mut judgements = engine.review(&played, limits, |_| {});
        let judge = |turn: Option<(G, G::Move)>| {
            let (before, judged) = (turn?.0, judgements.pop()?);
            let verdict = |score| Verdict::new(score, before.side_to_move());
            let moves = name(&before, &judged.best_line);
            Some(Judged {
                score: verdict(judged.played_score),
                best: Line { score: verdict(judged.best_score), moves },
                glyph: judged.fault().map(Fault::glyph),
            })
        };
        turns.into_iter().map(judge).collect()
    }
}

/// A score from the first player's side.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub struct Verdict {
    points: Option<i32>,
    /// Plies to a forced win, negative if it is the second player's.
    win_in: Option<i64>,
    chances: f64,
}

impl Verdict {
    fn new(score: Score, turn: Side) -> Verdict {
        let score = [score, -score][turn];
        let (points, win_in) = match score {
            Score::Points(points) => (Some(points), None),
            Score::WinIn(plies) => (None, Some(i64::from(plies))),
            Score::LossIn(plies) => (None, Some(-i64::from(plies))),
        };
        // The gomoku weights are fitted on the same scale.
        let chances = (xiangqi::expected_result(score) * 1000.0).round() / 1000.0;
        Verdict { points, win_in, chances }
    }

    pub fn of_ending(ending: &Ending) -> Verdict {
        let score = ending.winner.map_or(Score::Points(0), |_| Score::WinIn(0));
        Verdict::new(score, ending.winner.unwrap_or(Side::First))
    }
}
