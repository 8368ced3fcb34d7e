//! `lab train`: fits the xiangqi network to shards of self-play.

mod checkpoint;
mod data;
mod export;
mod learner;
#[cfg(test)]
mod tests;
mod walk;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::training::{LANES, MAX_WIDTH, Network};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::data::Game;
use self::export::Calibration;
use self::learner::Learner;
use self::walk::{Views, walk};
use crate::learning::vectors::Matrix;
use crate::progress;

/// The steps over which the rate rises from nothing.
const WARM_UP: f32 = 200.0;

#[derive(clap::Args, Clone, Debug)]
pub struct Settings {
    /// Files of `lab datagen`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
    /// Hidden units for each side, a multiple of 32
    #[arg(long, default_value_t = 128, conflicts_with = "from")]
    width: usize,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// Stop after this many of them, to go on later from the checkpoint
    #[arg(long, value_name = "EPOCHS")]
    pause_after: Option<u32>,
    /// Games for each step
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The first learning rate, which falls evenly to 0
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
    /// How much a position's target keeps of the next one's; the rest is its own search's score
    #[arg(long, default_value_t = 0.85)]
    lambda: f32,
    /// Scale the scores to the results in this shard, and not to those of the held-out games
    #[arg(long, value_name = "SHARD")]
    calibrate: Option<PathBuf>,
    /// Decides the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub fn run(settings: &Settings) -> Result<()> {
    let Settings { width, lambda, rate, decay, .. } = *settings;
    ensure!(
        width % LANES == 0 && (LANES..=MAX_WIDTH).contains(&width),
        "--width must be a multiple of {LANES} up to {MAX_WIDTH}"
    );
    for (name, value) in [("lambda", lambda), ("rate", rate), ("decay", decay)] {
        ensure!((0.0..=1.0).contains(&value), "--{name} must be from 0 to 1");
    }
    let rng_for = |epoch: u32| {
        Xoshiro256PlusPlus::seed_from_u64(u64::from(settings.seed) << 32 | u64::from(epoch))
    };
    let mut learner = match &settings.from {
        Some(path) => {
            let read = || anyhow::Ok(Network::from_bytes(&std::fs::read(path)?)?);
            Learner::from_weights(&export::to_floats(
                &read().with_context(|| format!("cannot use {}", path.display()))?,
            ))
        }
        None => Learner::random(width, &mut rng_for(0)),
    };
    let [games, held_out] = data::load(&settings.shards, lambda)?;
    let [samples, unseen] =
        [&games, &held_out].map(|games| games.iter().map(Game::samples).sum::<usize>());
    ensure!(samples > 0 && unseen > 0, "there are too few games to hold some out");
    println!(
        "{} games with {samples} quiet positions; {} more held out",
        games.len(),
        held_out.len()
    );

    let mut yardstick = Vec::new();
    for games in data::load(settings.calibrate.as_slice(), lambda)? {
        yardstick.extend(games);
    }

    let saved = settings.output.with_added_extension("checkpoint");
    let identity =
        (Settings { pause_after: None, ..settings.clone() }, samples, learner.weights.width);
    let run = crc32fast::hash(format!("{identity:?}").as_bytes());
    let done = checkpoint::restore(&saved, run, &mut learner)
        .with_context(|| format!("cannot go on from {}", saved.display()))?;
    let batches = games.len().div_ceil(settings.batch as usize) as u64;
    let bar = progress::bar(batches * u64::from(settings.epochs), "steps")
        .with_position(learner.steps.into());
    for epoch in done + 1..=settings.epochs {
        let loss =
            train_epoch(&mut learner, &games, settings, &mut rng_for(epoch), &bar) / samples as f64;
        let [unseen_loss, result_error] =
            errors(&learner.weights, &held_out).map(|sum| sum / unseen as f64);
        bar.suspend(|| println!("epoch {epoch}: loss {loss:.6}, held out {unseen_loss:.6}, against results {result_error:.6}"));
        checkpoint::save(&saved, run, epoch, &learner)?;
        if Some(epoch) == settings.pause_after {
            return Ok(());
        }
    }
    bar.finish_and_clear();

    let calibration = Calibration::fit(
        &learner.weights,
        if yardstick.is_empty() { &held_out } else { &yardstick },
    );
    println!("scores are multiplied by {:.3} to fit the results", calibration.stretch);
    checkpoint::write_whole(
        &settings.output,
        &export::quantise(&learner.weights, &calibration).to_bytes(),
    )?;
    Ok(std::fs::remove_file(saved)?)
}

/// Returns the sum of the losses.
fn train_epoch(
    learner: &mut Learner,
    games: &[Game],
    settings: &Settings,
    rng: &mut Xoshiro256PlusPlus,
    bar: &indicatif::ProgressBar,
) -> f64 {
    let (mut order, views): (Vec<&Game>, _) =
        (games.iter().collect(), [false, true].map(Views::new));
    order.shuffle(rng);
    let all_steps = settings.epochs as f32 * games.len().div_ceil(settings.batch as usize) as f32;
    let mut total = 0.0;
    for batch in order.chunks(settings.batch as usize) {
        for game in batch {
            let views = &views[usize::from(rng.random::<bool>())];
            walk(&learner.weights, game, views, Some(&mut learner.gradient), |step, logit| {
                let (loss, slope) = loss_and_slope(logit, step.target);
                total += f64::from(loss);
                slope
            });
        }
        let step = learner.steps as f32;
        learner.step(
            settings.rate * (1.0 - step / all_steps) * ((step + 1.0) / WARM_UP).min(1.0),
            settings.decay,
        );
        bar.inc(1);
    }
    total
}

#[inline(always)]
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The squared error of the expected points.
#[inline(always)]
fn loss_and_slope(logit: f32, target: f32) -> (f32, f32) {
    let expected = sigmoid(logit);
    ((expected - target).powi(2), 2.0 * (expected - target) * expected * (1.0 - expected))
}

/// The summed losses against the targets, and against the results alone.
fn errors(weights: &Matrix, games: &[Game]) -> [f64; 2] {
    let (mut sums, views) = ([0.0; 2], Views::new(false));
    for game in games {
        walk(weights, game, &views, None, |step, logit| {
            for (sum, target) in
                sums.iter_mut().zip([step.target, game.points[step.mover as usize]])
            {
                *sum += f64::from(loss_and_slope(logit, target).0);
            }
            0.0
        });
    }
    sums
}
