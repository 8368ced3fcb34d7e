//! Plays the games that a network learns from.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use qipan::game::GameResult;
use qipan::search::Report;
use qipan::xiangqi::tables::{Tables, Value};
use qipan::xiangqi::{Engine, Evaluator, Move, Position, Xiangqi};
use qipan::{Limits, Score};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::starts::{self, officers};
use crate::xiangqi::games::GameRecord;
use crate::xiangqi::shard::{DECISIVE, ScoredGame};

/// A start that scores more than this teaches little.
const LOPSIDED: i16 = 400;
/// A start that scores more than this tells little about the players.
const UNFAIR: i16 = 200;
/// A game is drawn once the score has stayed within `LEVEL` for `LEVEL_PLIES` without a capture.
const LEVEL: i16 = 25;
const LEVEL_PLIES: u32 = 20;
/// Plies without a capture that draw. The search still plays for the usual limit.
const PATIENCE: u16 = 70;
/// A game to be cut short starts with this many of the 12 chariots, horses and cannons.
const FULL_BOARD: u32 = 9;
/// It stops at this many, or at this score, with a search of this many times the nodes.
const THIN_BOARD: u32 = 5;
const DECIDED: i16 = 800;
const LAST_SEARCH: u64 = 8;
/// An ending starts with such a lead, since the question is whether a lead is enough.
const OPEN_ENDING: RangeInclusive<i16> = 50..=1_200;
/// It takes this many times the nodes. With fewer, too many won endings are drawn.
const ENDING_SEARCH: u64 = 4;
/// A mate of more plies than this comes from the tables, and is scored as a sure lead. The network
/// learns from leads, and leaves mates to the search.
const FAR_MATE: u32 = 15;
const SURE_LEAD: i16 = 2_000;

#[derive(clap::Args)]
pub struct Style {
    /// A search ends with the iteration that passes this many nodes, or more for a hard move
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub nodes: u64,
    /// The share of games that start with most pieces on, and stop once the board thins
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub cut: f64,
    /// The share of games that start in an ending; --cut is a share of the others
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub endings: f64,
    /// A folder of endgame tables, which settle the games that reach them
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// A file of games whose positions are used as starts
    #[arg(long, value_name = "FILE")]
    pub starts: Option<PathBuf>,
}

pub struct Coach {
    nodes: u64,
    cut: f64,
    endings: f64,
    tables: Tables,
    starts: Vec<GameRecord>,
}

/// Who makes the moves of a game.
pub trait Players {
    /// A verdict is a search whose score says how the game stands at its start or its end.
    fn search(&mut self, game: &Xiangqi, nodes: u64, is_verdict: bool) -> Report<Move>;
}

/// Red's and Black's, or one for both.
impl Players for [Engine] {
    fn search(&mut self, game: &Xiangqi, nodes: u64, _: bool) -> Report<Move> {
        self[game.position().side_to_move() as usize % self.len()].search(game, limits(nodes))
    }
}

/// What a game is played for.
#[derive(Clone, Copy, PartialEq)]
enum Drill {
    Whole,
    /// Stops once the board thins.
    Cut,
    Ending,
    /// A game of a match, whose start has been judged already.
    Trial,
}

impl Drill {
    /// The sizes of score that its start may have.
    fn leads(self) -> RangeInclusive<i16> {
        match self {
            Drill::Whole | Drill::Cut => 0..=LOPSIDED,
            Drill::Ending => OPEN_ENDING,
            Drill::Trial => 0..=DECISIVE,
        }
    }
}

impl Coach {
    pub fn new(style: &Style) -> Result<Coach> {
        ensure!((0.0..=1.0).contains(&style.cut), "--cut must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&style.endings), "--endings must be from 0 to 1");
        let tables = Tables::open(&style.tables)?;
        let starts = style.starts.as_deref().map(starts::read).transpose()?.unwrap_or_default();
        Ok(Coach { nodes: style.nodes, cut: style.cut, endings: style.endings, tables, starts })
    }

    pub fn engine(&self, evaluator: Evaluator) -> Result<Engine> {
        self.engine_for(self.nodes, evaluator)
    }

    /// With a table that suits searches of `nodes`.
    pub fn engine_for(&self, nodes: u64, evaluator: Evaluator) -> Result<Engine> {
        let hash_mib = 1 + (nodes / 2_000).min(63) as usize;
        let mut engine = Engine::builder().hash_mib(hash_mib).build()?;
        engine.set_evaluator(evaluator);
        engine.set_tables(self.tables.clone());
        Ok(engine)
    }

    /// A game of self-play, which depends only on the settings and `rng`.
    pub fn practise(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        engine.clear();
        self.practise_with(std::slice::from_mut(engine), rng)
    }

    pub fn practise_with(
        &self,
        players: &mut (impl Players + ?Sized),
        rng: &mut Xoshiro256PlusPlus,
    ) -> ScoredGame {
        // A share of 0 draws no number, so that a seed's games stay what they were without it.
        let mut is_drawn = |share: f64| share > 0.0 && rng.random_bool(share);
        let drill = if is_drawn(self.endings) {
            Drill::Ending
        } else if is_drawn(self.cut) {
            Drill::Cut
        } else {
            Drill::Whole
        };
        let nodes = self.nodes * if drill == Drill::Ending { ENDING_SEARCH } else { 1 };
        loop {
            let start = self.start(drill, rng);
            if let Some(game) = self.play(players, start, drill, nodes) {
                return game;
            }
        }
    }

    /// Two whole games from a fair start with most pieces on. The first engine is Red in the first.
    pub fn play_pair(
        &self,
        engines: &mut [Engine; 2],
        nodes: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> [ScoredGame; 2] {
        loop {
            let start = self.start(Drill::Trial, rng);
            // Both judge it, so that the choice favours neither.
            let is_fair = engines.iter_mut().all(|engine| {
                let score = engine.search(&Xiangqi::from(start), limits(nodes)).score;
                recorded(score).abs() <= UNFAIR
            });
            if !is_fair {
                continue;
            }
            let games = [(); 2].map(|()| {
                engines.iter_mut().for_each(Engine::clear);
                let game = self.play(&mut engines[..], start, Drill::Trial, nodes);
                engines.swap(0, 1);
                game
            });
            if let [Some(first), Some(second)] = games {
                return [first, second];
            }
        }
    }

    fn start(&self, drill: Drill, rng: &mut Xoshiro256PlusPlus) -> Position {
        if drill == Drill::Ending {
            return starts::draw_ending(&self.starts, rng);
        }
        loop {
            let start = starts::draw(&self.starts, rng);
            if drill == Drill::Whole || officers(&start) >= FULL_BOARD {
                return start;
            }
        }
    }

    /// `None` if the start does not suit `drill`.
    fn play(
        &self,
        players: &mut (impl Players + ?Sized),
        start: Position,
        drill: Drill,
        nodes: u64,
    ) -> Option<ScoredGame> {
        let (mut game, mut plies, mut level_plies) = (Xiangqi::from(start), Vec::new(), 0);
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break Some(outcome.into());
            }
            let is_decided =
                plies.last().is_some_and(|&(_, score): &(_, i16)| score.abs() >= DECIDED);
            let is_last =
                drill == Drill::Cut && (is_decided || officers(game.position()) <= THIN_BOARD);
            let is_settled = matches!(self.tables.probe(game.position()), Ok(Some(Value::Draw)));
            let mover = game.position().side_to_move();
            let nodes = nodes * if is_last { LAST_SEARCH } else { 1 };
            let report = players.search(&game, nodes, is_last || plies.is_empty());
            let score = recorded(report.score);
            if plies.is_empty() && !drill.leads().contains(&score.abs()) {
                return None;
            }
            let mv = report.best_move()?;
            game.play(mv).ok()?;
            plies.push((mv, score));
            if matches!(report.score, Score::WinIn(_)) {
                break Some(GameResult::Win(mover.into()));
            } else if is_last {
                break None;
            }
            let idle = game.position().halfmove_clock();
            level_plies = if score.abs() <= LEVEL && idle > 0 { level_plies + 1 } else { 0 };
            if is_settled || level_plies >= LEVEL_PLIES || idle >= PATIENCE {
                break Some(GameResult::Draw);
            }
        };
        (!plies.is_empty()).then_some(ScoredGame { start, result, plies })
    }
}

pub fn limits(nodes: u64) -> Limits {
    Limits::new().paced_nodes(nodes).nodes(10 * nodes + 2_000)
}

fn recorded(score: Score) -> i16 {
    match score {
        Score::Points(points) => points.clamp((-DECISIVE).into(), DECISIVE.into()) as i16,
        Score::WinIn(plies) if plies > FAR_MATE => SURE_LEAD,
        Score::LossIn(plies) if plies > FAR_MATE => -SURE_LEAD,
        Score::WinIn(_) => DECISIVE,
        Score::LossIn(_) => -DECISIVE,
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn an_ending_starts_with_a_lead_that_is_in_question() {
        let style = Style { nodes: 20, cut: 0.0, endings: 1.0, tables: None, starts: None };
        let coach = Coach::new(&style).unwrap();
        let mut engine = coach.engine(Evaluator::hand()).unwrap();
        for seed in 0..5 {
            let game = coach.practise(&mut engine, &mut SeedableRng::seed_from_u64(seed));
            assert!(officers(&game.start) <= 4 && game.result.is_some());
            assert!(OPEN_ENDING.contains(&game.plies[0].1.abs()));
        }
    }
}
