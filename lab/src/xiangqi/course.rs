//! Xiangqi in `lab evolve`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use qipan::game::{GameResult, Side};
use qipan::xiangqi::training::BUILT_IN_FILE;
use qipan::xiangqi::{Color, Engine};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::selfplay::{self, Coach, Style};
use super::shard::ScoredGame;
use super::train::{self, Recipe, average, refine};
use crate::learning::evolve::{Course, Effort};

#[derive(clap::Args)]
#[command(next_help_heading = "Xiangqi")]
#[group(id = "xiangqi")]
pub struct Settings {
    /// The share of games that start with most pieces on, and stop once the board thins
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    cut: f64,
    /// The share of games that start in an ending; --cut is a share of the others
    #[arg(long, value_name = "SHARE", default_value_t = 0.05)]
    endings: f64,
    /// A folder of endgame tables, which settle the games that reach them
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// A file of games whose positions are used as starts
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
}

impl Settings {
    pub fn is_given(&self) -> bool {
        self.tables.is_some() || self.starts.is_some()
    }
}

pub struct XiangqiCourse {
    coach: Coach,
    recipe: Recipe,
}

impl XiangqiCourse {
    pub fn new(settings: &Settings, effort: &Effort) -> Result<XiangqiCourse> {
        let Settings { cut, endings, .. } = *settings;
        let Effort { nodes, epochs, rate, lambda } = *effort;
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
        let loss = train::fit(&settings, &|_| {})?;
        refine::refine(&refine::Settings::usual(shards, output, output, seed), &|_| {})?;
        average::average(&[output, from], output)?;
        Ok(loss)
    }
}
