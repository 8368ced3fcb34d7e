//! Xiangqi in `lab evolve`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use qipan::game::{GameResult, Side};
use qipan::xiangqi::training::BUILT_IN_FILE;
use qipan::xiangqi::{Color, Engine};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::selfplay::{self, Coach, Style};
use super::shard::ScoredGame;
use super::train::{self, Recipe};
use crate::learning::evolve::Course;

#[derive(clap::Args)]
#[command(next_help_heading = "Xiangqi")]
#[group(id = "xiangqi")]
pub struct Settings {
    /// A search ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// The share of games that start with most pieces on, and stop once the board thins
    #[arg(long, value_name = "SHARE", default_value_t = 0.8)]
    cut: f64,
    /// The share of games that start in an ending; --cut is a share of the others
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    endings: f64,
    /// A folder of endgame tables, which settle the games that reach them
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// A file of games whose positions are used as starts
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    /// Passes over the window in each generation
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate of each generation
    #[arg(long, default_value_t = 0.0004)]
    rate: f32,
    /// How much a position's target keeps of the next one's
    #[arg(long, default_value_t = 0.7)]
    lambda: f32,
}

pub struct XiangqiCourse {
    coach: Coach,
    recipe: Recipe,
}

impl XiangqiCourse {
    pub fn new(settings: &Settings) -> Result<XiangqiCourse> {
        let Settings { nodes, cut, endings, epochs, rate, lambda, .. } = *settings;
        let recipe = Recipe { epochs, rate, lambda, ..Recipe::DEFAULT };
        recipe.check()?;
        let (tables, starts) = (settings.tables.clone(), settings.starts.clone());
        let coach = Coach::new(&Style { nodes, cut, endings, tables, starts })?;
        Ok(XiangqiCourse { coach, recipe })
    }
}

impl Course for XiangqiCourse {
    type Game = ScoredGame;
    type Player = Engine;

    const BUILT_IN: &[u8] = BUILT_IN_FILE;

    fn player(&self, network: &Path) -> Result<Engine> {
        self.coach.engine(selfplay::open_network(network)?)
    }

    fn practise(&self, player: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        self.coach.practise(player, rng)
    }

    fn play_pair(
        &self,
        players: &mut [Engine; 2],
        rng: &mut Xoshiro256PlusPlus,
    ) -> [ScoredGame; 2] {
        self.coach.play_pair(players, rng)
    }

    fn half_points(game: &ScoredGame) -> usize {
        match game.result {
            Some(GameResult::Win(side)) => 2 * usize::from(side == Side::from(Color::Red)),
            _ => 1,
        }
    }

    fn train(&self, shards: &[PathBuf], from: &Path, output: &Path, seed: u32) -> Result<f64> {
        let settings = train::Settings::next_generation(shards, from, output, self.recipe, seed);
        train::fit(&settings, &|_| {})
    }
}
