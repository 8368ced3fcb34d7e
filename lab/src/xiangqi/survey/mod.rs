//! `lab datagen --vary`: self-play that is also an experiment on the search.
//!
//! Each factor has two values. In each game Red gets one of them at random and Black the other, so
//! one set of games measures every factor, and its scores are still good to learn from.

pub mod effects;
mod estimate;
mod plan;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use qipan::Score;
use qipan::search::Report;
use qipan::xiangqi::{Color, Engine, Evaluator, Move, Xiangqi, expected_result};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::plan::{NODE_SHARES, Plan};
use super::selfplay::{Coach, Players, limits, open_network};
use super::shard::ScoredGame;
use crate::learning::tune;

const HEADER: &str = "# qipan trials 1";
const PLAN: &str = "plan";
const GAME: &str = "game";

pub struct Survey {
    plan: Plan,
    /// One for each of the plan's networks.
    engines: [Engine; 2],
    trials: File,
    /// For each factor, the value that Red has in this game.
    choices: Vec<bool>,
    /// The engine that gives the verdicts in this game.
    judge: usize,
    /// By colour: the processor's seconds, and the moves that they were for.
    seconds: [f64; 2],
    moves: [u32; 2],
}

impl Survey {
    /// Adds to the trials beside `shard`.
    pub fn new(
        plan: Option<&Path>,
        coach: &Coach,
        usual: Evaluator,
        shard: &Path,
    ) -> Result<Survey> {
        let plan = plan.map_or_else(|| Ok(Plan::of_every_margin()), Plan::read)?;
        let engine = |place: usize| {
            coach.engine(match &plan.networks {
                Some(paths) => open_network(paths[place].as_ref())?,
                None => usual.clone(),
            })
        };
        let (engines, path) = ([engine(0)?, engine(1)?], shard.with_added_extension("trials"));
        let trials = File::options()
            .append(true)
            .create(true)
            .open(&path)
            .and_then(|mut file| writeln!(file, "{HEADER}\n{PLAN} {plan}").map(|()| file))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let choices = vec![false; 2 + plan.margins.len()];
        Ok(Survey { plan, engines, trials, choices, judge: 0, seconds: [0.0; 2], moves: [0; 2] })
    }

    pub fn play(&mut self, coach: &Coach, rng: &mut Xoshiro256PlusPlus) -> Result<ScoredGame> {
        self.choices.fill_with(|| rng.random());
        self.judge = rng.random_range(0..2);
        self.engines.iter_mut().for_each(Engine::clear);
        (self.seconds, self.moves) = ([0.0; 2], [0; 2]);
        let game = coach.practise_with(self, rng);
        let for_red = |ply: usize| {
            let points = expected_result(Score::Points(game.plies[ply].1.into()));
            let is_reds = (game.start.side_to_move() as usize + ply).is_multiple_of(2);
            if is_reds { points } else { 1.0 - points }
        };
        let points = game.result.map(|result| tune::points(result).into());
        let (expected, points) = (for_red(0), points.unwrap_or(for_red(game.plies.len() - 1)));
        let [red, black] = [0, 1].map(|side| self.seconds[side] / f64::from(self.moves[side]));
        let doublings = (red / black).log2();
        if doublings.is_finite() {
            let choices: String =
                self.choices.iter().map(|&is| if is { '1' } else { '0' }).collect();
            let line = format!("{GAME} {expected:.4} {points:.4} {doublings:.4} {choices}\n");
            self.trials.write_all(line.as_bytes()).context("cannot write the trials")?;
        }
        Ok(game)
    }
}

impl Players for Survey {
    fn search(&mut self, game: &Xiangqi, nodes: u64, is_verdict: bool) -> Report<Move> {
        let mover = game.position().side_to_move();
        let choice = |factor: usize| usize::from(self.choices[factor] == (mover == Color::Red));
        for (factor, (margin, values)) in (2..).zip(&self.plan.margins) {
            margin.set(if is_verdict {
                values[0].midpoint(values[1])
            } else {
                values[choice(factor)]
            });
        }
        if is_verdict {
            return self.engines[self.judge].search(game, limits(nodes));
        }
        let started = ThreadTime::now();
        let limits = limits(nodes * NODE_SHARES[choice(0)] / 100);
        let report = self.engines[choice(1)].search(game, limits);
        self.seconds[mover as usize] += started.elapsed().as_secs_f64();
        self.moves[mover as usize] += 1;
        report
    }
}
