//! Gomoku in `lab evolve`.

use std::path::Path;

use anyhow::{Context, Result};
use qipan::gomoku::training::BUILT_IN_FILE;
use qipan::gomoku::{Engine, Evaluator};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::coach::Coach;
use super::shard::ScoredGame;
use super::train::{self, Recipe};
use crate::learning::evolve::{Course, Effort, Shards};
use crate::learning::tune::points;

const NODES: u64 = 400;

pub struct GomokuCourse {
    coach: Coach,
    recipe: Recipe,
}

impl GomokuCourse {
    pub fn new(effort: &Effort) -> Result<GomokuCourse> {
        let Effort { nodes, epochs, rate, lambda } = *effort;
        let recipe = Recipe { epochs, rate, lambda, seed: 0 };
        recipe.check()?;
        Ok(GomokuCourse { coach: Coach { nodes: nodes.unwrap_or(NODES) }, recipe })
    }
}

impl Course for GomokuCourse {
    type Game = ScoredGame;
    type Player = Engine;

    const BUILT_IN: &[u8] = BUILT_IN_FILE;

    fn player(&self, network: &Path) -> Result<Engine> {
        let evaluator = Evaluator::open(network);
        let mut engine = Engine::builder().hash_mib(1).build()?;
        engine
            .set_evaluator(evaluator.with_context(|| format!("cannot use {}", network.display()))?);
        Ok(engine)
    }

    fn practise(&self, engine: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        self.coach.practise(engine, rng)
    }

    fn play_pair(&self, pair: &mut [Engine; 2], rng: &mut Xoshiro256PlusPlus) -> [ScoredGame; 2] {
        self.coach.play_pair(pair, rng)
    }

    fn half_points(game: &ScoredGame) -> usize {
        (2.0 * points(game.result)) as usize
    }

    fn train(&self, shards: &Shards, from: &Path, output: &Path, seed: u32) -> Result<f64> {
        train::fit(&shards.window, Some(from), output, Recipe { seed, ..self.recipe }, &|_| {})
    }
}
