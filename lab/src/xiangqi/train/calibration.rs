//! What makes scores mean the same in every network.

use qipan::xiangqi::training::{BUCKETS, Network};
use rayon::prelude::*;

use super::learner::{loss_and_slope, sigmoid};
use super::targets::targets;
use super::walk::{Layers, Sample, walk};
use crate::xiangqi::shard::ScoredGame;

/// A position counts as level within this many logits.
const LEVEL: f32 = 0.2;

pub struct Calibration {
    /// The factor for the outputs.
    pub stretch: f32,
    pub draws: [u16; BUCKETS],
}

pub struct Marked {
    pub logit: f32,
    /// The mover's expected points.
    pub target: f32,
    pub bucket: usize,
    /// Whether its game was played to the end.
    pub has_result: bool,
}

/// The samples of `games`, in order. With a `lambda` of 1, their targets are the results.
pub fn samples(layers: Layers<'_>, games: &[ScoredGame], lambda: f32) -> Vec<Marked> {
    let of_game = |game: &ScoredGame| {
        let (mut samples, targets) = (Vec::new(), targets(game, lambda));
        let has_result = game.result.is_some();
        walk(layers, game, None, |&Sample { logit, bucket, ply, .. }| {
            samples.push(Marked { logit, target: targets[ply], bucket, has_result });
            0.0
        });
        samples
    };
    games.par_iter().flat_map_iter(of_game).collect()
}

impl Calibration {
    /// The outputs best predict the results of `games`.
    pub fn fit(layers: Layers<'_>, games: &[ScoredGame]) -> Calibration {
        Calibration::to_results(&samples(layers, games, 1.0))
    }

    /// The stretch that best predicts the targets of `seen`, and the draws among its results.
    pub fn to_results(seen: &[Marked]) -> Calibration {
        // The log loss would be ruled by the few great leads that were drawn in a fortress.
        let stretch = root(|stretch| {
            let slope = |at: &Marked| loss_and_slope(stretch * at.logit, at.target).1 * at.logit;
            seen.iter().map(|at| f64::from(slope(at))).sum()
        });
        // One draw and one other result keep an unseen bucket sensible.
        let mut counts = [[1_u64; 2]; BUCKETS];
        for sample in seen.iter().filter(|sample| sample.has_result) {
            if (stretch * sample.logit).abs() < LEVEL {
                counts[sample.bucket][usize::from((sample.target - 0.5).abs() < 0.25)] += 1;
            }
        }
        let draws = counts.map(|[others, draws]| (1000 * draws / (draws + others)) as u16);
        Calibration { stretch, draws }
    }

    /// Over `games`, the expected results lie as far from a half as those of `model` do. The search's
    /// margins are tuned to that scale, which the results of shallow games would shrink.
    pub fn like(model: &Network, layers: Layers<'_>, games: &[ScoredGame]) -> Calibration {
        let spread = |seen: &[Marked], stretch: f32| -> f64 {
            seen.iter().map(|at| f64::from((sigmoid(stretch * at.logit) - 0.5).abs())).sum()
        };
        let wanted = spread(&samples(super::export::to_floats(model).layers(), games, 1.0), 1.0);
        let seen = samples(layers, games, 1.0);
        let stretch = root(|stretch| spread(&seen, stretch) - wanted);
        Calibration { stretch, draws: model.heads.map(|head| head.draws) }
    }
}

/// The stretch at which a rising function passes 0.
fn root(function: impl Fn(f32) -> f64) -> f32 {
    let (mut low, mut high) = (0.25, 4.0);
    for _ in 0..12 {
        let middle = (low + high) / 2.0;
        *(if function(middle) > 0.0 { &mut high } else { &mut low }) = middle;
    }
    (low + high) / 2.0
}
