//! Xiangqi in `lab evolve`.
//!
//! Quick games teach the most in an hour, but weak players misjudge a few common things, such as
//! the worth of an advisor. The matches are played with more nodes, and put those right.

use std::path::{Path, PathBuf};

use anyhow::Result;
use qipan::game::{GameResult, Side};
use qipan::xiangqi::training::BUILT_IN_FILE;
use qipan::xiangqi::{Color, Engine};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::selfplay::{self, Coach, Style};
use super::shard::ScoredGame;
use super::train::{self, Recipe, average, refine};
use crate::learning::evolve::{Course, Effort, Shards};
use crate::learning::shard;

/// For a move of self-play, and for one of a match.
const QUICK_NODES: u64 = 100;
const MATCH_NODES: u64 = 3_200;
const BATCH: u32 = 256;
/// The results of fewer match games would bring more noise than they correct.
const FEWEST_MATCH_GAMES: usize = 2_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Xiangqi")]
#[group(id = "xiangqi")]
pub struct Settings {
    /// The nodes in a match [default: those of --nodes if it is given, and otherwise 3200]
    #[arg(long, value_name = "NODES", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    match_nodes: Option<u64>,
    /// The share of games that start with most pieces on, and stop once the board thins
    #[arg(long, value_name = "SHARE", default_value_t = 0.6)]
    cut: f64,
    /// The share of games that start in an ending; --cut is a share of the others
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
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
        self.match_nodes.is_some() || self.tables.is_some() || self.starts.is_some()
    }
}

pub struct XiangqiCourse {
    coach: Coach,
    match_nodes: u64,
    recipe: Recipe,
}

impl XiangqiCourse {
    pub fn new(settings: &Settings, effort: &Effort) -> Result<XiangqiCourse> {
        let Settings { cut, endings, .. } = *settings;
        let Effort { nodes, epochs, rate, lambda } = *effort;
        let recipe = Recipe { epochs, batch: BATCH, rate, lambda, ..Recipe::DEFAULT };
        recipe.check()?;
        let (tables, starts) = (settings.tables.clone(), settings.starts.clone());
        let match_nodes = settings.match_nodes.or(nodes).unwrap_or(MATCH_NODES);
        let nodes = nodes.unwrap_or(QUICK_NODES);
        let coach = Coach::new(&Style { nodes, cut, endings, tables, starts })?;
        Ok(XiangqiCourse { coach, match_nodes, recipe })
    }
}

impl Course for XiangqiCourse {
    type Game = ScoredGame;
    type Player = Engine;

    const BUILT_IN: &[u8] = BUILT_IN_FILE;

    fn player(&self, network: &Path) -> Result<Engine> {
        self.coach.engine(selfplay::open_network(network)?)
    }

    fn contestant(&self, network: &Path) -> Result<Engine> {
        self.coach.engine_for(self.match_nodes, selfplay::open_network(network)?)
    }

    fn practise(&self, player: &mut Engine, rng: &mut Xoshiro256PlusPlus) -> ScoredGame {
        self.coach.practise(player, rng)
    }

    fn play_pair(
        &self,
        players: &mut [Engine; 2],
        rng: &mut Xoshiro256PlusPlus,
    ) -> [ScoredGame; 2] {
        self.coach.play_pair(players, self.match_nodes, rng)
    }

    fn half_points(game: &ScoredGame) -> usize {
        match game.result {
            Some(GameResult::Win(side)) => 2 * usize::from(side == Side::from(Color::Red)),
            _ => 1,
        }
    }

    fn train(&self, shards: &Shards, from: &Path, output: &Path, seed: u32) -> Result<f64> {
        let Shards { window, matches } = shards;
        let settings = train::Settings::next_generation(window, from, output, self.recipe, seed);
        let loss = train::fit(&settings, &|_| {})?;
        // One fit learns from the scores and the other from the results, so their errors differ.
        let refined = &output.with_file_name("refined.nnue");
        refine::refine(&refine::Settings::one_pass(window, from, refined, seed), &|_| {})?;
        average::average(&[output, refined], window, output)?;
        std::fs::remove_file(refined)?;

        let mut games = 0;
        for path in matches {
            shard::read(path, |_: ScoredGame, _| games += 1)?;
        }
        if games >= FEWEST_MATCH_GAMES {
            refine::refine(&refine::Settings::correction(matches, output, seed), &|_| {})?;
        }
        Ok(loss)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::learning::shard::Scored;
    use crate::learning::{rng_for, with_jobs};

    fn course(options: &str) -> XiangqiCourse {
        let line = format!("lab evolve --dir unused {options}");
        let crate::Command::Evolve(args) = crate::Command::parse_from(line.split_whitespace())
        else {
            panic!("{line} is another command")
        };
        XiangqiCourse::new(&args.xiangqi, &args.effort).unwrap()
    }

    #[test]
    fn matches_have_the_nodes_that_were_given() {
        let options = ["", "--nodes 500", "--nodes 500 --match-nodes 900"];
        assert_eq!(options.map(|options| course(options).match_nodes), [MATCH_NODES, 500, 900]);
    }

    #[test]
    fn each_player_has_a_table_for_its_own_nodes() {
        let network = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&network, BUILT_IN_FILE).unwrap();
        let course = course("--match-nodes 20000");
        assert_eq!(course.player(network.path()).unwrap().hash_mib(), 1);
        assert_eq!(course.contestant(network.path()).unwrap().hash_mib(), 11);
    }

    #[test]
    fn enough_match_games_correct_the_candidate() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        std::fs::write(path("best"), BUILT_IN_FILE).unwrap();
        let course = course("--nodes 1 --epochs 1");
        let mut player = course.player(&path("best")).unwrap();
        let mut games: Vec<_> =
            (0..200).map(|number| course.practise(&mut player, &mut rng_for(1, number))).collect();
        let write = |name, games: &[ScoredGame]| {
            let bytes: Vec<_> = games.iter().flat_map(Scored::to_bytes).collect();
            std::fs::write(path(name), bytes).unwrap();
        };
        write("quick", &games);
        // In the matches, whoever moves first wins at once.
        for game in &mut games {
            game.plies.truncate(1);
            game.result = Some(GameResult::Win(game.start.side_to_move().into()));
        }
        write("match", &games);

        let [few, enough] = [1, FEWEST_MATCH_GAMES / games.len()].map(|matches| {
            let shards =
                Shards { window: vec![path("quick")], matches: vec![path("match"); matches] };
            with_jobs(Some(2), || course.train(&shards, &path("best"), &path("next"), 1)).unwrap();
            let network = selfplay::open_network(&path("next")).unwrap();
            games.iter().map(|game| network.evaluate(&game.start)).sum::<i32>() / games.len() as i32
        });
        assert!(enough > few + 50, "the mover's mean score was {few}, and {enough} when corrected");
        assert!(!path("refined.nnue").exists());
    }
}
