//! `lab train`: fits the xiangqi network to shards of self-play.

mod architecture;
pub mod average;
pub mod calibrate;
mod calibration;
mod curvature;
mod evidence;
mod export;
mod learner;
mod narrowing;
pub mod refine;
mod rounding;
mod targets;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::training::{Network, Shape};
use rand::RngExt;

use self::architecture::{Architecture, DEFAULT_WIDTH};
use self::calibration::{Calibration, samples};
pub use self::learner::share_out;
use self::learner::{Learner, loss_and_slope};
use self::walk::Layers;
use self::weights::Weights;
use super::shard::ScoredGame;
use crate::learning::stream::{Lesson, Stream};
use crate::learning::{checkpoint, rng_for, shard, with_jobs};
use crate::progress;

/// The steps over which the rate rises from nothing.
const WARM_UP: f32 = 200.0;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Settings {
    /// Files of `lab datagen`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
    /// Stop after this many epochs, to go on later from the checkpoint
    #[arg(long, value_name = "EPOCHS")]
    pause_after: Option<u32>,
    /// Scale the scores to the results in this shard, and not to those of the held-out games
    #[arg(long, value_name = "SHARD")]
    calibrate: Option<PathBuf>,
    /// Scale the scores like those of --from
    #[arg(long, requires = "from")]
    keep_scale: bool,
    /// Decides the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Threads [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    architecture: Architecture,
}

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Recipe {
    /// Passes over the games
    #[arg(long, default_value_t = Recipe::DEFAULT.epochs, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// Games for each step
    #[arg(long, default_value_t = Recipe::DEFAULT.batch, value_parser = clap::value_parser!(u32).range(1..))]
    pub batch: u32,
    /// The first learning rate, which falls evenly to 0
    #[arg(long, default_value_t = Recipe::DEFAULT.rate)]
    pub rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = Recipe::DEFAULT.decay)]
    pub decay: f32,
    /// How much a position's target keeps of the next one's; the rest is its own search's score
    #[arg(long, default_value_t = Recipe::DEFAULT.lambda)]
    pub lambda: f32,
}

impl Recipe {
    pub const DEFAULT: Recipe =
        Recipe { epochs: 20, batch: 64, rate: 0.003, decay: 0.1, lambda: 0.85 };

    pub fn check(&self) -> Result<()> {
        for (name, value) in [("lambda", self.lambda), ("rate", self.rate), ("decay", self.decay)] {
            ensure!((0.0..=1.0).contains(&value), "--{name} must be from 0 to 1");
        }
        Ok(())
    }
}

impl Settings {
    /// For a network of the shape and scale of `from`.
    pub fn next_generation(
        shards: &[PathBuf],
        from: &Path,
        output: &Path,
        recipe: Recipe,
        seed: u32,
    ) -> Settings {
        let (shards, output, from) = (shards.into(), output.into(), Some(from.into()));
        Settings { shards, output, from, recipe, keep_scale: true, seed, ..Settings::default() }
    }

    /// What a checkpoint must be from. Saved checkpoints depend on this very text.
    fn identity(&self, samples: usize, shape: Shape) -> String {
        let Settings { shards, output, from, calibrate, seed, .. } = self;
        let Recipe { epochs, batch, rate, decay, lambda } = self.recipe;
        let width = self.architecture.width.unwrap_or(DEFAULT_WIDTH);
        let more =
            if shape == Shape::plain(shape.width) { String::new() } else { format!("{shape:?}") };
        format!(
            "(Settings {{ shards: {shards:?}, output: {output:?}, width: {width}, from: {from:?}, \
             epochs: {epochs}, pause_after: None, batch: {batch}, rate: {rate:?}, decay: {decay:?}, \
             lambda: {lambda:?}, calibrate: {calibrate:?}, seed: {seed} }}, {samples}, {}){more}",
            shape.width
        )
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    with_jobs(settings.jobs, || fit(settings, &|line| say!("{line}")).map(drop))
}

/// Returns the last loss on the held-out games.
pub fn fit(settings: &Settings, report: &dyn Fn(String)) -> Result<f64> {
    let Recipe { epochs, batch, rate, decay, lambda } = settings.recipe;
    settings.recipe.check()?;
    let model = settings.from.as_deref().map(read_network).transpose()?;
    let shape = settings.architecture.shape(model.as_ref().map(|model| model.shape))?;
    let stream = open_games(&settings.shards, report)?;
    let Stream { games, samples, ref held_out, .. } = stream;
    let rng = &mut rng_for(settings.seed, 0);
    let mut learner = Learner::new(match model.as_ref().map(export::to_floats) {
        Some(old) if old.shape.width > shape.width => {
            narrowing::narrowed(old, shape.width, held_out).grown(shape, rng)
        }
        Some(old) => old.grown(shape, rng),
        None => Weights::random(shape, rng),
    });
    let mut yardstick = Vec::new();
    if let Some(path) = &settings.calibrate {
        shard::read(path, |game, _| yardstick.push(game))?;
    }

    let saved = checkpoint::beside(&settings.output);
    let run = crc32fast::hash(settings.identity(samples, shape).as_bytes());
    let done;
    [done, learner.steps] = checkpoint::restore(&saved, run, &mut learner.tables)
        .with_context(|| format!("cannot go on from {}", saved.display()))?;
    let all_steps = games.div_ceil(batch as usize) as u64 * u64::from(epochs);
    let bar = progress::bar(all_steps, "steps").with_position(learner.steps.into());
    for epoch in done + 1..=epochs {
        let mut loss = 0.0;
        stream.epoch(batch as usize, &mut rng_for(settings.seed, epoch), |games, rng| {
            let games: Vec<_> = games.iter().map(|game| (game, rng.random())).collect();
            let step = learner.steps as f32;
            let pace = (1.0 - step / all_steps as f32).max(0.0) * ((step + 1.0) / WARM_UP).min(1.0);
            loss += learner.step(&games, lambda, rate * pace, decay) / samples as f64;
            bar.inc(1);
        })?;
        let [unseen, results] =
            [lambda, 1.0].map(|lambda| error(learner.layers(), held_out, lambda));
        bar.suspend(|| {
            report(format!(
                "epoch {epoch}: loss {loss:.6}, held out {unseen:.6}, against results {results:.6}"
            ))
        });
        checkpoint::save(&saved, run, [epoch, learner.steps], &learner.tables)?;
        if Some(epoch) == settings.pause_after {
            return Ok(unseen);
        }
    }
    bar.finish_and_clear();

    let yardstick = if yardstick.is_empty() { held_out } else { &yardstick };
    let calibration = match model.filter(|_| settings.keep_scale) {
        Some(model) => Calibration::like(&model, learner.layers(), yardstick),
        None => Calibration::fit(learner.layers(), yardstick),
    };
    report(format!("scores are multiplied by {:.3}", calibration.stretch));
    let weights = rounding::rounded(learner.layers(), &evidence::evidence(&stream)?);
    let network = export::quantise(weights.layers(), &calibration);
    checkpoint::write_whole(&settings.output, &network.to_bytes())?;
    std::fs::remove_file(saved)?;
    Ok(error(learner.layers(), held_out, lambda))
}

pub fn open_games<'a>(
    shards: &'a [PathBuf],
    report: &dyn Fn(String),
) -> Result<Stream<'a, ScoredGame>> {
    let stream = Stream::<ScoredGame>::open(shards)?;
    let Stream { games, samples, ref held_out, .. } = stream;
    let has_unseen = held_out.iter().any(|game| game.samples() > 0);
    ensure!(samples > 0 && has_unseen, "there are too few games to hold some out");
    report(format!(
        "{games} games with {samples} quiet positions; {} more held out",
        held_out.len()
    ));
    Ok(stream)
}

fn read_network(path: &Path) -> Result<Network> {
    let read = || anyhow::Ok(Network::from_bytes(&std::fs::read(path)?)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

/// The mean loss.
fn error(layers: Layers<'_>, games: &[ScoredGame], lambda: f32) -> f64 {
    let samples = samples(layers, games, lambda);
    let losses =
        samples.iter().map(|sample| f64::from(loss_and_slope(sample.logit, sample.target).0));
    losses.sum::<f64>() / samples.len() as f64
}
