//! `lab tune`: fits an evaluation's weights to the results of games.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qipan::game::{GameResult, Side};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::adam::Adam;
use crate::GameKind;
use crate::gomoku::{ordering, tune as gomoku};
use crate::xiangqi::tune as xiangqi;

const GAMES_PER_BATCH: usize = 128;
/// One game in this many is held out.
const HELD_OUT_EVERY: usize = 20;

#[derive(clap::Args)]
pub struct Settings {
    /// Files of games, as `lab datagen` or `lab match` writes them, or as lines of result, tab and moves
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The game whose weights to fit
    #[arg(long, value_enum, default_value_t = GameKind::Xiangqi)]
    game: GameKind,
    /// The Rust file to write the weights to
    #[arg(long, short)]
    output: PathBuf,
    /// Passes over the games
    #[arg(long, default_value_t = 40)]
    epochs: u32,
    /// How much a position's target keeps of the next one's; the rest is that one's evaluation.
    /// 1 fits to the results alone
    #[arg(long, default_value_t = 0.9)]
    lambda: f32,
    /// How hard each weight is pulled towards its starting value
    #[arg(long, default_value_t = 1e-4)]
    ridge: f32,
}

/// An evaluation as a differentiable function of its parameters.
pub trait Model {
    type Sample;

    /// The score at which the first player expects 73% of the points.
    const SCORE_SCALE: f32;
    /// The first step of the optimiser.
    const RATE: f32;

    /// The untuned parameters, which the fit starts from and is pulled towards.
    fn prior() -> Vec<f32>;

    /// The score for the first player.
    fn score(parameters: &[f32], sample: &Self::Sample) -> f32;

    /// Adds `slope` times the gradient of the score to `gradient`.
    fn add_gradient(parameters: &[f32], sample: &Self::Sample, slope: f32, gradient: &mut [f32]);
}

/// The quiet positions of a game in order, and the first player's points.
pub struct LabelledGame<S> {
    pub samples: Vec<S>,
    pub points: f32,
}

pub fn run(settings: &Settings) -> Result<()> {
    ensure!((0.0..=1.0).contains(&settings.lambda), "--lambda must be from 0 to 1");
    ensure!((0.0..=1.0).contains(&settings.ridge), "--ridge must be from 0 to 1");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let source = match settings.game {
        GameKind::Xiangqi => {
            let games = read_all(settings, xiangqi::read)?;
            xiangqi::source(&tune::<xiangqi::HandEvaluation>(games, settings, &mut rng)?)
        }
        GameKind::Gomoku => {
            let games = read_all(settings, crate::gomoku::games::read)?;
            let (games, choices): (_, Vec<_>) = games.iter().map(gomoku::label).unzip();
            let values = tune::<gomoku::PatternEvaluation>(games, settings, &mut rng)?;
            let mut choices: Vec<_> = choices.into_iter().flatten().collect();
            let held_out = choices.split_off(choices.len() - choices.len() / HELD_OUT_EVERY);
            let weights = ordering::fit(&mut choices, gomoku::ORDERING_WEIGHTS, &mut rng);
            let accuracy = 100.0 * ordering::accuracy(&weights, &held_out);
            say!("the move played is ordered first in {accuracy:.1}% of held-out positions");
            gomoku::source(&values, &weights)
        }
    };
    std::fs::write(&settings.output, source)
        .with_context(|| format!("cannot write {}", settings.output.display()))
}

fn read_all<R>(settings: &Settings, read: fn(&Path) -> Result<Vec<R>>) -> Result<Vec<R>> {
    let files: Result<Vec<Vec<R>>> = settings.games.iter().map(|path| read(path)).collect();
    Ok(files?.into_iter().flatten().collect())
}

/// Fits on most of the games, and reports the error on the rest.
fn tune<M: Model>(
    mut games: Vec<LabelledGame<M::Sample>>,
    settings: &Settings,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<Vec<f32>> {
    games.retain(|game| !game.samples.is_empty());
    ensure!(
        games.len() >= HELD_OUT_EVERY,
        "tuning needs at least {HELD_OUT_EVERY} games with quiet positions"
    );
    games.shuffle(rng);
    let held_out = games.split_off(games.len() - games.len() / HELD_OUT_EVERY);
    say!(
        "{} games with {} positions; {} more held out",
        games.len(),
        positions(&games),
        held_out.len()
    );

    let parameters = fit::<M>(&mut games, settings, rng);
    for (name, parameters) in [("before", &M::prior()), ("after", &parameters)] {
        let [fitted, unseen] = [&games, &held_out].map(|games| error::<M>(parameters, games));
        say!("mean squared error {name}: {fitted:.5} fitted, {unseen:.5} held out");
    }
    Ok(parameters)
}

fn fit<M: Model>(
    games: &mut [LabelledGame<M::Sample>],
    settings: &Settings,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<f32> {
    let prior = M::prior();
    let mut parameters = prior.clone();
    let mut adam = Adam::new(prior.len());
    // The pull is against the sum of all errors, so more data weakens it.
    let pull = settings.ridge / games.len().div_ceil(GAMES_PER_BATCH) as f32;
    for epoch in
        crate::progress::bar(settings.epochs.into(), "epochs").wrap_iter(0..settings.epochs)
    {
        let rate = 0.05 + M::RATE * (1.0 - (epoch + 1) as f32 / settings.epochs as f32);
        games.shuffle(rng);
        for batch in games.chunks(GAMES_PER_BATCH) {
            let mut gradient: Vec<f32> =
                parameters.iter().zip(&prior).map(|(now, start)| pull * (now - start)).collect();
            for game in batch {
                // TD(λ): nearby evaluations are far less noisy than the distant result.
                let mut target = game.points;
                for sample in game.samples.iter().rev() {
                    let expected = expectation::<M>(&parameters, sample);
                    let slope =
                        2.0 * (expected - target) * expected * (1.0 - expected) / M::SCORE_SCALE;
                    M::add_gradient(&parameters, sample, slope, &mut gradient);
                    target += (1.0 - settings.lambda) * (expected - target);
                }
            }
            adam.step(&mut parameters, &gradient, rate);
        }
    }
    parameters
}

fn expectation<M: Model>(parameters: &[f32], sample: &M::Sample) -> f32 {
    1.0 / (1.0 + (-M::score(parameters, sample) / M::SCORE_SCALE).exp())
}

fn positions<S>(games: &[LabelledGame<S>]) -> usize {
    games.iter().map(|game| game.samples.len()).sum()
}

/// The mean squared difference between the expected points and the real ones.
fn error<M: Model>(parameters: &[f32], games: &[LabelledGame<M::Sample>]) -> f64 {
    let misses = games.iter().flat_map(|game| {
        game.samples.iter().map(|sample| expectation::<M>(parameters, sample) - game.points)
    });
    misses.map(|miss| f64::from(miss * miss)).sum::<f64>() / positions(games) as f64
}

/// A win for the first player is 1, a draw a half.
pub fn points(result: GameResult) -> f32 {
    match result {
        GameResult::Win(Side::First) => 1.0,
        GameResult::Draw => 0.5,
        GameResult::Win(Side::Second) => 0.0,
    }
}
