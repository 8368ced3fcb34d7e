//! `lab train-gomoku`: fits the gomoku network to shards of self-play.

mod head;
mod targets;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qipan::gomoku::training::Network;
use rayon::prelude::*;

use self::walk::{Sample, Walker};
use self::weights::Weights;
use super::shard::ScoredGame;
use crate::learning::optimiser::Table;
use crate::learning::stream::Stream;
use crate::learning::vectors::Matrix;
use crate::learning::{checkpoint, rng_for, with_jobs};

/// The steps over which the rate rises from nothing.
const WARM_UP: f32 = 50.0;
/// The games of a step.
const BATCH: usize = 64;
/// The weight of the policy's loss beside the value's.
const POLICY_SHARE: f32 = 0.2;
/// AdamW's weight decay.
const DECAY: f32 = 0.3;

#[derive(clap::Args)]
pub struct Settings {
    /// Shards of `lab evolve --game gomoku`. With none, the network plays as the hand evaluation does
    shards: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
    /// Start from this network, and not from the hand evaluation
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
    /// Threads [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Recipe {
    /// Passes over the games
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The first learning rate, which falls evenly to 0
    #[arg(long, default_value_t = 0.004)]
    pub rate: f32,
    /// How much a position's target keeps of the next one's; the rest is its own search's score
    #[arg(long, default_value_t = 0.7)]
    pub lambda: f32,
    /// Decides the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
}

impl Recipe {
    pub fn check(&self) -> Result<()> {
        ensure!((0.0..=1.0).contains(&self.lambda), "--lambda must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&self.rate), "--rate must be from 0 to 1");
        Ok(())
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    let Settings { shards, output, from, recipe, jobs } = settings;
    let report = |line| say!("{line}");
    with_jobs(*jobs, || fit(shards, from.as_deref(), output, *recipe, &report).map(drop))
}

/// Returns the value's loss on the held-out games.
pub fn fit(
    shards: &[PathBuf],
    from: Option<&Path>,
    output: &Path,
    recipe: Recipe,
    report: &dyn Fn(String),
) -> Result<f64> {
    recipe.check()?;
    let mut learner = Learner::new(match from {
        Some(path) => {
            let read = || anyhow::Ok(Network::from_bytes(&std::fs::read(path)?)?);
            weights::to_floats(&read().with_context(|| format!("cannot use {}", path.display()))?)
        }
        None => weights::untrained(&mut rng_for(recipe.seed, 0)),
    });
    let stream = Stream::<ScoredGame>::open(shards)?;
    let Stream { games, samples, ref held_out, .. } = stream;
    if !shards.is_empty() {
        ensure!(samples > 0 && !held_out.is_empty(), "there are too few games to hold some out");
        let before = Losses::of(learner.weights(), held_out, recipe.lambda);
        report(format!("{games} games with {samples} positions; held out at first: {before}"));

        let saved = checkpoint::beside(output);
        let run = crc32fast::hash(format!("{shards:?} {from:?} {recipe:?} {samples}").as_bytes());
        let [done, mut steps] = checkpoint::restore(&saved, run, &mut learner.tables)
            .with_context(|| format!("cannot go on from {}", saved.display()))?;
        let all_steps = games.div_ceil(BATCH) as f32 * recipe.epochs as f32;
        for epoch in done + 1..=recipe.epochs {
            stream.epoch(BATCH, &mut rng_for(recipe.seed, epoch), |games, _| {
                let left = (1.0 - steps as f32 / all_steps).max(0.0);
                steps += 1;
                let rate = recipe.rate * left * (steps as f32 / WARM_UP).min(1.0);
                learner.step(games, recipe.lambda, steps, rate);
            })?;
            let unseen = Losses::of(learner.weights(), held_out, recipe.lambda);
            report(format!("epoch {epoch}: {unseen}"));
            checkpoint::save(&saved, run, [epoch, steps], &learner.tables)?;
        }
        std::fs::remove_file(saved)?;
    }
    let network = weights::quantise(learner.weights());
    checkpoint::write_whole(output, &network.to_bytes())?;
    Ok(Losses::of(learner.weights(), held_out, recipe.lambda).value())
}

struct Learner {
    tables: [Table; 2],
    /// A gradient for each thread.
    threads: Vec<(Weights, Walker)>,
}

impl Learner {
    fn new(weights: Weights) -> Learner {
        let thread = |_| (weights::zeros(), Walker::default());
        let threads = (0..rayon::current_num_threads()).map(thread).collect();
        Learner { tables: weights::tables(weights), threads }
    }

    fn weights(&self) -> [&Matrix; 2] {
        self.tables.each_ref().map(|table| &table.weights)
    }

    fn step(&mut self, games: &[ScoredGame], lambda: f32, step: u32, rate: f32) {
        let weights = self.tables.each_ref().map(|table| &table.weights);
        let shares = games.par_chunks(games.len().div_ceil(self.threads.len()));
        shares.zip(&mut self.threads).for_each(|(games, (gradient, walker))| {
            for game in games {
                walker.walk(weights, game, lambda, Some((gradient, POLICY_SHARE)), |_| {});
            }
        });
        for (part, table) in self.tables.iter_mut().enumerate() {
            let gradients = self.threads.iter_mut().map(|thread| &mut thread.0[part]).collect();
            table.step(gradients, step, rate, DECAY);
        }
    }
}

/// Sums of cross-entropies, with their counts.
#[derive(Default)]
struct Losses {
    value: (f64, u32),
    policy: (f64, u32),
    /// The choices in which the best move was the likeliest.
    hits: u32,
}

impl Losses {
    fn of(weights: [&Matrix; 2], games: &[ScoredGame], lambda: f32) -> Losses {
        let (mut losses, mut walker) = (Losses::default(), Walker::default());
        for game in games {
            walker.walk(weights, game, lambda, None, |sample| losses.add(&sample));
        }
        losses
    }

    fn add(&mut self, &Sample { logit, target, choice }: &Sample<'_>) {
        let (logit, target) = (f64::from(logit), f64::from(target));
        self.value.0 += logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit;
        self.value.1 += 1;
        if let Some((chances, best)) = choice {
            self.policy.0 -= f64::from(chances[best]).ln();
            self.policy.1 += 1;
            self.hits += u32::from(chances.iter().all(|&chance| chance <= chances[best]));
        }
    }

    fn value(&self) -> f64 {
        self.value.0 / f64::from(self.value.1.max(1))
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = f64::from(self.policy.1.max(1));
        let (policy, hits) = (self.policy.0 / choices, 100.0 * f64::from(self.hits) / choices);
        write!(f, "value {:.5}, policy {policy:.4}, best move first {hits:.1}%", self.value())
    }
}
