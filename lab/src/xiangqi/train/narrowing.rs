//! Takes the hidden units that say least out of a network.

use qipan::xiangqi::training::{BUCKETS, Shape};

use super::calibration::samples;
use super::learner::sigmoid;
use super::weights::{Weights, output_row};
use crate::xiangqi::shard::ScoredGame;

/// The games that each unit is judged on.
const GAMES: usize = 300;

/// `weights` with `width` units a side. Those that see the relations all stay.
pub fn narrowed(mut weights: Weights, width: usize, games: &[ScoredGame]) -> Weights {
    let (shape, games) = (weights.shape, &games[..games.len().min(GAMES)]);
    let results = |weights: &Weights| -> Vec<f32> {
        samples(weights.layers(), games, 0.0).iter().map(|seen| sigmoid(seen.logit)).collect()
    };
    let (whole, outputs) = (results(&weights), output_row(&shape, 0));
    let mut loss_without = |unit: usize| {
        // With its bias far below 0 in every set, a unit is silent.
        let biases: Vec<_> = (0..outputs).step_by(outputs / shape.set_count()).collect();
        let kept: Vec<_> = biases
            .iter()
            .map(|&row| std::mem::replace(&mut weights.main.row_mut(row)[unit], -100.0))
            .collect();
        let changes = results(&weights).into_iter().zip(&whole);
        let loss: f32 = changes.map(|(without, with)| (without - with).powi(2)).sum();
        biases.iter().zip(kept).for_each(|(&row, bias)| weights.main.row_mut(row)[unit] = bias);
        loss
    };
    let plain = shape.width - shape.related;
    let mut units: Vec<_> = (0..plain).map(|unit| (loss_without(unit), unit)).collect();
    units.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = units[..width - shape.related].iter().map(|&(_, unit)| unit);
    let kept: Vec<_> = best.chain(plain..shape.width).collect();

    let mut narrow = Weights::zeros(Shape { width, ..shape });
    for row in 0..weights.main.rows {
        for (to, &from) in narrow.main.row_mut(row).iter_mut().zip(&kept) {
            *to = weights.main.row(row)[from];
        }
    }
    for row in (0..BUCKETS).map(|bucket| output_row(&shape, bucket) + 2) {
        narrow.main.row_mut(row).fill(0.0);
        narrow.main.row_mut(row)[0] = weights.main.row(row)[0];
    }
    Weights { related: weights.related, ..narrow }
}
