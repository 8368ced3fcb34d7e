//! `lab refine`: teaches a network what shows only late in a game, such as the worth of an advisor.
//!
//! A recorded score has the strategic errors of the network that played. Here the targets come from
//! the network as it learns, so a result is passed back through the whole game. Such targets are
//! noisy, and damped natural-gradient steps keep that noise out of the rarely used weights.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rand::RngExt;

use super::calibration::Calibration;
use super::curvature::Curvature;
use super::evidence::evidence;
use super::learner::{loss_and_slope, share_out, sigmoid};
use super::rounding::rounded;
use super::targets::{FRESH, own_targets, targets};
use super::walk::{Layers, walk};
use super::weights::Weights;
use super::{error, export, open_games, read_network};
use crate::learning::optimiser::pour;
use crate::learning::{checkpoint, rng_for, with_jobs};
use crate::progress;
use crate::xiangqi::selfplay::starts::{ENDING, officers};
use crate::xiangqi::shard::ScoredGame;

const BATCH: usize = 256;
const MOMENTUM: f32 = 0.8;

#[derive(clap::Args)]
pub struct Settings {
    /// Files of `lab datagen`, best with whole games
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
    /// The network to start from, whose shape and scale are kept
    #[arg(long, value_name = "NETWORK")]
    from: PathBuf,
    /// Learn this network's scores and take its scale, and ignore the results
    #[arg(long, value_name = "NETWORK", conflicts_with_all = ["lambda", "trust"])]
    teacher: Option<PathBuf>,
    /// Do so only in endings, which quick games play badly
    #[arg(long, value_name = "NETWORK", conflicts_with = "teacher")]
    ending_teacher: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
    /// Decides the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Threads [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(clap::Args, Clone, Copy)]
struct Recipe {
    /// Passes over the games
    #[arg(long, default_value_t = USUAL.epochs, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// End sooner, after this many steps of 256 games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    steps: Option<u64>,
    /// The first learning rate, which falls evenly to 0
    #[arg(long, default_value_t = USUAL.rate)]
    rate: f32,
    /// Directions of less curvature than this learn more slowly
    #[arg(long, default_value_t = USUAL.damping)]
    damping: f32,
    /// How much a position's target keeps of the next one's
    #[arg(long, default_value_t = USUAL.lambda)]
    lambda: f32,
    /// How much of the rest is the recorded score, and not the network's own
    #[arg(long, value_name = "SHARE", default_value_t = USUAL.trust)]
    trust: f32,
}

const USUAL: Recipe =
    Recipe { epochs: 2, steps: None, rate: 0.002, damping: 0.0001, lambda: 0.87, trust: 0.0 };

/// A network whose scores are the targets of the positions with so many officers or fewer.
struct Teacher {
    weights: Weights,
    most_officers: u32,
}

impl Teacher {
    fn overrule(&self, game: &ScoredGame, targets: &mut [f32]) {
        let lessons = game.positions_and_plies().zip(opinions(self.weights.layers(), game));
        for (target, ((position, _), opinion)) in targets.iter_mut().zip(lessons) {
            *target =
                opinion.filter(|_| officers(&position) <= self.most_officers).unwrap_or(*target);
        }
    }
}

impl Settings {
    pub fn one_pass(shards: &[PathBuf], from: &Path, output: &Path, seed: u32) -> Settings {
        let (shards, output, from) = (shards.into(), output.into(), from.into());
        let recipe = Recipe { epochs: 1, ..USUAL };
        Settings {
            shards,
            output,
            from,
            teacher: None,
            ending_teacher: None,
            recipe,
            seed,
            jobs: None,
        }
    }

    /// Changes `network` only in the commonest directions, for which a few thousand games do.
    pub fn correction(shards: &[PathBuf], network: &Path, seed: u32) -> Settings {
        let recipe = Recipe { epochs: 4, rate: 0.03, damping: 0.01, ..USUAL };
        Settings { recipe, ..Settings::one_pass(shards, network, network, seed) }
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    with_jobs(settings.jobs, || refine(settings, &|line| say!("{line}")))
}

pub fn refine(settings: &Settings, report: &dyn Fn(String)) -> Result<()> {
    let recipe @ Recipe { epochs, steps, rate, damping, lambda, trust } = settings.recipe;
    for (name, value) in [("lambda", lambda), ("trust", trust), ("rate", rate)] {
        ensure!((0.0..=1.0).contains(&value), "--{name} must be from 0 to 1");
    }
    ensure!((1e-6..=1.0).contains(&damping), "--damping must be from 0.000001 to 1");
    let model = read_network(&settings.from)?;
    let most_officers = if settings.teacher.is_some() { u32::MAX } else { ENDING };
    let teacher = settings.teacher.as_deref().or(settings.ending_teacher.as_deref());
    let teacher = teacher.map(read_network).transpose()?;
    let scale_of = teacher.as_ref().unwrap_or(&model);
    let teacher =
        teacher.as_ref().map(|it| Teacher { weights: export::to_floats(it), most_officers });
    let stream = open_games(&settings.shards, report)?;
    let mut weights = export::to_floats(&model);
    let results = |weights: &Weights| error(weights.layers(), &stream.held_out, 1.0);
    report(format!("at the start: held out against results {:.6}", results(&weights)));
    let evidence = evidence(&stream)?;
    let curvature = Curvature::measure(weights.layers(), &evidence);

    let mut gradients: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Weights::zeros(weights.shape)).collect();
    let all_steps = stream.games.div_ceil(BATCH) as u64 * u64::from(epochs);
    let all_steps = all_steps.min(steps.unwrap_or(u64::MAX));
    let rate = rate * (1.0 - MOMENTUM) * stream.games as f32 / (stream.samples * BATCH) as f32;
    let (bar, mut done) = (progress::bar(all_steps, "steps"), 0);
    for epoch in 1..=epochs {
        stream.epoch(BATCH, &mut rng_for(settings.seed, epoch), |games, rng| {
            if done == all_steps {
                return;
            }
            let games: Vec<_> = games.iter().map(|game| (game, rng.random())).collect();
            share_out(&games, &mut gradients, |game, gradient| {
                learn(weights.layers(), teacher.as_ref(), game, recipe, gradient)
            });
            let [sum, others @ ..] = &mut gradients[..] else { return };
            for other in others {
                pour(&mut sum.main, &mut other.main);
                pour(&mut sum.related, &mut other.related);
            }
            curvature.descend(
                &mut weights,
                sum,
                rate * (1.0 - done as f32 / all_steps as f32),
                damping,
            );
            for matrix in sum.matrices_mut() {
                // The tiny term keeps idle rows from fading into slow subnormal numbers.
                matrix.cells_mut().iter_mut().for_each(|it| *it = MOMENTUM * *it + 1e-20);
            }
            done += 1;
            bar.inc(1);
        })?;
        let results = results(&weights);
        ensure!(results.is_finite(), "the weights grew without bound; lower --rate");
        bar.suspend(|| report(format!("epoch {epoch}: held out against results {results:.6}")));
        if done == all_steps {
            break;
        }
    }
    bar.finish_and_clear();
    let calibration = Calibration::like(scale_of, weights.layers(), &stream.held_out);
    report(format!("scores are multiplied by {:.3}", calibration.stretch));
    let network = export::quantise(rounded(weights.layers(), &evidence).layers(), &calibration);
    checkpoint::write_whole(&settings.output, &network.to_bytes())
}

/// The points that a network expects at each fresh, quiet ply.
fn opinions(layers: Layers<'_>, game: &ScoredGame) -> Vec<Option<f32>> {
    let mut points = vec![None; game.plies.len()];
    walk(layers, game, None, |sample| {
        points[sample.ply] = (sample.idle <= FRESH).then(|| sigmoid(sample.logit));
        0.0
    });
    points
}

/// Adds the slopes of one game to `gradient`.
fn learn(
    layers: Layers<'_>,
    teacher: Option<&Teacher>,
    game: &ScoredGame,
    recipe: Recipe,
    gradient: &mut Weights,
) {
    let is_all_overruled = teacher.is_some_and(|it| it.most_officers == u32::MAX);
    let mut targets = if recipe.trust < 1.0 && !is_all_overruled {
        own_targets(game, recipe.lambda, &opinions(layers, game), recipe.trust)
    } else {
        targets(game, recipe.lambda)
    };
    if let Some(teacher) = teacher {
        teacher.overrule(game, &mut targets);
    }
    walk(layers, game, Some(gradient), |sample| {
        let (_, slope) = loss_and_slope(sample.logit, targets[sample.ply]);
        if sample.idle <= FRESH { slope } else { 0.0 }
    });
}

#[cfg(test)]
mod tests {
    use qipan::xiangqi::training::{BUILT_IN_FILE, Network};

    use super::*;

    #[test]
    fn a_teacher_of_endings_speaks_once_the_officers_are_few() {
        let weights = Weights::zeros(Network::from_bytes(BUILT_IN_FILE).unwrap().shape);
        let plies = ["a0a1", "a9a1", "i0i1", "i9i8"].map(|mv| (mv.parse().unwrap(), 0)).to_vec();
        let start = "r2k4r/9/9/9/9/9/9/9/9/RN2K3R w".parse().unwrap();
        let mut targets = [0.9; 4];
        Teacher { weights, most_officers: ENDING }
            .overrule(&ScoredGame { start, result: None, plies }, &mut targets);
        assert_eq!(targets, [0.9, 0.9, 0.5, 0.5]);
    }
}
