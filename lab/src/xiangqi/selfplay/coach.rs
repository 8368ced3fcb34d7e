//! Plays the games that a network learns from.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use qipan::game::GameResult;
use qipan::xiangqi::{Engine, Evaluator, Position, Role, Xiangqi};
use qipan::{Limits, Score};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::starts;
use crate::xiangqi::games::GameRecord;
use crate::xiangqi::shard::{DECISIVE, ScoredGame};

/// A start that scores more than this teaches little.
const LOPSIDED: i16 = 700;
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
const DECIDED: i16 = 1_000;
const LAST_SEARCH: u64 = 8;

#[derive(clap::Args)]
pub struct Style {
    /// A search ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub nodes: u64,
    /// The share of games that start with most pieces on, and stop once the board thins
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub cut: f64,
    /// A file of games whose positions are used as starts
    #[arg(long, value_name = "FILE")]
    pub starts: Option<PathBuf>,
}

pub struct Coach {
    nodes: u64,
    cut: f64,
    starts: Vec<GameRecord>,
}

fn officers(position: &Position) -> u32 {
    [Role::Chariot, Role::Horse, Role::Cannon].map(|role| position.by_role(role).len()).iter().sum()
}

impl Coach {
    pub fn new(style: &Style) -> Result<Coach> {
        ensure!((0.0..=1.0).contains(&style.cut), "--cut must be from 0 to 1");
        let starts = style.starts.as_deref().map(starts::read).transpose()?.unwrap_or_default();
        Ok(Coach { nodes: style.nodes, cut: style.cut, starts })
    }

    pub fn engine(&self, evaluator: Evaluator) -> Result<Engine> {
        let hash_mib = 1 + (self.nodes / 2_000).min(63) as usize;
        let mut engine = Engine::builder().hash_mib(hash_mib).build()?;
        engine.set_evaluator(evaluator);
        Ok(engine)
    }

    /// A game of self-play, which depends only on the settings and `rng`.
    pub fn practise(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        let is_cut = self.cut > 0.0 && rng.random_bool(self.cut);
        let engines = std::slice::from_mut(engine);
        engines[0].clear();
        loop {
            let start = self.start(is_cut, rng);
            if let Some(game) = self.play(engines, start, LOPSIDED, is_cut) {
                return game;
            }
        }
    }

    /// Two whole games from a fair start with most pieces on. The first engine is Red in the first.
    pub fn play_pair(
        &self,
        engines: &mut [Engine; 2],
        rng: &mut Xoshiro256PlusPlus,
    ) -> [ScoredGame; 2] {
        loop {
            let start = self.start(true, rng);
            // Both judge it, so that the choice favours neither.
            let is_fair = engines.iter_mut().all(|engine| {
                let score = engine.search(&Xiangqi::from(start), limits(self.nodes)).score;
                recorded(score).abs() <= UNFAIR
            });
            if !is_fair {
                continue;
            }
            let games = [(); 2].map(|()| {
                engines.iter_mut().for_each(Engine::clear);
                let game = self.play(engines, start, DECISIVE, false);
                engines.swap(0, 1);
                game
            });
            if let [Some(first), Some(second)] = games {
                return [first, second];
            }
        }
    }

    fn start(&self, is_full: bool, rng: &mut Xoshiro256PlusPlus) -> Position {
        loop {
            let start = starts::draw(&self.starts, rng);
            if !is_full || officers(&start) >= FULL_BOARD {
                return start;
            }
        }
    }

    /// `engines` are Red's and Black's, or one for both. `None` if the start scores over `most`.
    fn play(
        &self,
        engines: &mut [Engine],
        start: Position,
        most: i16,
        is_cut: bool,
    ) -> Option<ScoredGame> {
        let (mut game, mut plies, mut level_plies) = (Xiangqi::from(start), Vec::new(), 0);
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break Some(outcome.into());
            }
            let is_decided =
                plies.last().is_some_and(|&(_, score): &(_, i16)| score.abs() >= DECIDED);
            let is_last = is_cut && (is_decided || officers(game.position()) <= THIN_BOARD);
            let mover = game.position().side_to_move();
            let engine = &mut engines[mover as usize % engines.len()];
            let report =
                engine.search(&game, limits(self.nodes * if is_last { LAST_SEARCH } else { 1 }));
            let score = recorded(report.score);
            if plies.is_empty() && score.abs() > most {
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
            if level_plies >= LEVEL_PLIES || idle >= PATIENCE {
                break Some(GameResult::Draw);
            }
        };
        (!plies.is_empty()).then_some(ScoredGame { start, result, plies })
    }
}

fn limits(nodes: u64) -> Limits {
    Limits::new().soft_nodes(nodes).nodes(20 * nodes + 2_000)
}

fn recorded(score: Score) -> i16 {
    match score {
        Score::Points(points) => points.clamp((-DECISIVE).into(), DECISIVE.into()) as i16,
        Score::WinIn(_) => DECISIVE,
        Score::LossIn(_) => -DECISIVE,
    }
}
