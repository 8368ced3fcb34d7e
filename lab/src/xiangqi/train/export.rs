//! Between the trainer's floats and the engine's integers.

use qipan::xiangqi::training::{
    BUCKETS, Block, Head, INPUTS, LANES, MAX_OUTPUT_WEIGHT, Network, ONE,
};

use super::data::Game;
use super::sigmoid;
use super::walk::{OUTPUT_ROWS, ROWS, ROWS_PER_BUCKET, Views, walk};
use crate::learning::vectors::Matrix;

/// The points in a logit, as `expected_result` has it.
pub const POINTS: f32 = 200.0;
/// A position counts as level within this many logits.
const LEVEL: f32 = 0.2;

/// What makes scores mean the same in every network.
pub struct Calibration {
    /// The factor by which the outputs best predict the results.
    pub stretch: f32,
    pub draws: [u16; BUCKETS],
}

impl Calibration {
    pub fn fit(weights: &Matrix, games: &[Game]) -> Calibration {
        let (mut seen, views) = (Vec::new(), Views::new(false));
        for game in games {
            walk(weights, game, &views, None, |step, logit| {
                seen.push((logit, game.points[step.mover as usize], step.bucket));
                0.0
            });
        }
        // The log loss is convex in the stretch, so its slope has one root.
        let slope = |stretch: f32| -> f64 {
            seen.iter()
                .map(|&(logit, points, _)| f64::from((sigmoid(stretch * logit) - points) * logit))
                .sum()
        };
        let (mut low, mut high) = (0.25, 4.0);
        for _ in 0..12 {
            let middle = (low + high) / 2.0;
            *(if slope(middle) > 0.0 { &mut high } else { &mut low }) = middle;
        }
        // One draw and one other result keep an unseen bucket sensible.
        let mut counts = [[1_u64; 2]; BUCKETS];
        for &(_, points, bucket) in seen.iter().filter(|sample| (low * sample.0).abs() < LEVEL) {
            counts[usize::from(bucket)][usize::from(points == 0.5)] += 1;
        }
        Calibration {
            stretch: low,
            draws: counts.map(|[others, draws]| (1000 * draws / (draws + others)) as u16),
        }
    }
}

fn values(weights: &Matrix, row: usize) -> impl Iterator<Item = f32> {
    weights.row(row).iter().copied()
}

fn output_rows() -> impl Iterator<Item = usize> {
    (0..BUCKETS).flat_map(|bucket| [0, 1].map(|half| OUTPUT_ROWS + ROWS_PER_BUCKET * bucket + half))
}

fn bias_row(bucket: usize) -> usize {
    OUTPUT_ROWS + ROWS_PER_BUCKET * bucket + 2
}

/// The logits for one unit of the engine's sum, per unit of its `scale`.
const SUM_UNIT: f32 = (ONE as f32 * ONE as f32) / (1_u64 << 32) as f32 / POINTS;

pub fn quantise(weights: &Matrix, calibration: &Calibration) -> Network {
    let blocks = |rows: Vec<usize>, step: f32| -> Vec<Block> {
        let all = rows.into_iter().flat_map(|row| values(weights, row));
        let rounded: Vec<i16> = all.map(|value| (value / step).round() as i16).collect();
        rounded.as_chunks().0.iter().map(|&lanes| Block(lanes)).collect()
    };
    let largest = output_rows()
        .flat_map(|row| values(weights, row))
        .fold(1e-3, |most, value| value.abs().max(most));
    let output_step = largest / f32::from(MAX_OUTPUT_WEIGHT);
    Network {
        blocks: weights.width / LANES,
        hidden: blocks((0..INPUTS).collect(), 1.0 / f32::from(ONE)),
        output: blocks(output_rows().collect(), output_step),
        scale: (calibration.stretch * output_step / SUM_UNIT).round() as u32,
        heads: std::array::from_fn(|bucket| Head {
            bias: (POINTS * calibration.stretch * weights.row(bias_row(bucket))[0]).round() as i16,
            draws: calibration.draws[bucket],
        }),
    }
}

pub fn to_floats(network: &Network) -> Matrix {
    let mut weights = Matrix::zeros(ROWS, network.blocks * LANES);
    let hidden = (0..INPUTS)
        .map(|row| (row, 1.0 / f32::from(ONE)))
        .zip(network.hidden.chunks(network.blocks));
    let output = output_rows()
        .map(|row| (row, network.scale as f32 * SUM_UNIT))
        .zip(network.output.chunks(network.blocks));
    for ((row, step), blocks) in hidden.chain(output) {
        let cells = weights.row_mut(row).iter_mut();
        cells
            .zip(blocks.iter().flat_map(|block| block.0))
            .for_each(|(cell, value)| *cell = step * f32::from(value));
    }
    for (bucket, head) in network.heads.iter().enumerate() {
        weights.row_mut(bias_row(bucket))[0] = f32::from(head.bias) / POINTS;
    }
    weights
}
