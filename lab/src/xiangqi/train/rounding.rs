//! Rounds weights so that their errors cancel.
//!
//! Each weight rounded by itself adds noise, and the error of one that is nearly always on biases
//! every score. So the rarest are rounded first, and those that come with them make up for it.

use nalgebra::DMatrix;
use qipan::xiangqi::Position;
use qipan::xiangqi::training::{BUCKETS, INPUTS, MAX_OUTPUT_WEIGHT};
use rayon::prelude::*;

use super::export::{UNIT_STEP, output_step};
use super::walk::{Activity, Layers};
use super::weights::{Weights, output_row};

/// What comes together more rarely than this is taken for chance.
const DAMPING: f64 = 3e-4;
/// With fewer positions, all of it might be.
const FEWEST_POSITIONS: usize = 2_000;

/// How the weights of some inputs are rounded together.
struct Feedback {
    /// The inputs, from the weakest to the strongest.
    order: Vec<usize>,
    /// In that order, a column has what each later weight gives up for a unit of error.
    shares: DMatrix<f64>,
}

impl Feedback {
    /// `moments` are the mean products of the inputs.
    fn new(moments: &DMatrix<f32>) -> Feedback {
        let size = moments.nrows();
        let mut order: Vec<_> = (0..size).collect();
        order.sort_by(|&a, &b| moments[(a, a)].total_cmp(&moments[(b, b)]));
        let damped = DMatrix::from_fn(size, size, |a, b| {
            f64::from(moments[(order[a], order[b])]) + DAMPING * f64::from(a == b)
        });
        let factor = |matrix: DMatrix<f64>| matrix.cholesky().expect("it is positive definite");
        let mut shares = factor(factor(damped).inverse()).unpack();
        for (at, mut column) in shares.column_iter_mut().enumerate() {
            column /= column[at];
        }
        Feedback { order, shares }
    }

    /// Makes each of `weights` a whole number of steps, and at most `limit` of them.
    fn round<'a>(&self, weights: impl Iterator<Item = &'a mut f32>, step: f32, limit: i16) {
        let (mut weights, limit): (Vec<_>, _) = (weights.collect(), f64::from(limit));
        let mut steps: Vec<f64> =
            self.order.iter().map(|&at| (*weights[at] / step).into()).collect();
        for (at, shares) in self.shares.column_iter().enumerate() {
            let rounded = steps[at].round().clamp(-limit, limit);
            let error = steps[at] - rounded;
            (at..steps.len()).for_each(|later| steps[later] -= error * shares[later]);
            *weights[self.order[at]] = rounded as f32 * step;
        }
    }
}

/// The weights, with the hidden and output ones on the file's steps, and as near as can be to the
/// same scores on positions like these.
pub fn rounded(layers: Layers<'_>, positions: &[Position]) -> Weights {
    let (shape, mut weights) = (layers.shape, Weights::zeros(*layers.shape));
    weights.main.cells_mut().copy_from_slice(layers.main.cells());
    weights.related.cells_mut().copy_from_slice(layers.related.cells());
    if positions.len() < FEWEST_POSITIONS {
        return weights;
    }
    let seen: Vec<_> = positions.par_iter().map(|at| Activity::of(layers, at)).collect();
    let (width, cells) = (shape.width, weights.main.cells_mut());
    let (hidden, outputs) = cells.split_at_mut(output_row(shape, 0) * width);

    hidden.par_chunks_mut(INPUTS * width).enumerate().for_each(|(set, cells)| {
        let mut counts = DMatrix::<f32>::zeros(INPUTS, INPUTS);
        for rows in seen.iter().flat_map(|at| &at.rows).filter(|rows| rows[0] / INPUTS == set) {
            let inputs = || rows.iter().map(|row| row % INPUTS);
            inputs().for_each(|a| inputs().for_each(|b| counts[(b, a)] += 1.0));
        }
        let feedback = Feedback::new(&(counts / (2 * seen.len()) as f32));
        for unit in 0..width {
            feedback.round(cells[unit..].iter_mut().step_by(width), UNIT_STEP, i16::MAX);
        }
    });

    let squares = seen.iter().flat_map(|at| &at.squares).copied();
    let squares = DMatrix::from_iterator(2 * width, seen.len(), squares);
    let feedback = Feedback::new(&(&squares * squares.transpose() / seen.len() as f32));
    let step = output_step(layers);
    for cells in outputs.chunks_mut(outputs.len() / BUCKETS) {
        let cells = &mut cells[..2 * width];
        let exact = cells.to_vec();
        feedback.round(cells.iter_mut(), step, MAX_OUTPUT_WEIGHT);
        // The largest weight sets the step, so it must stay.
        for (cell, exact) in cells.iter_mut().zip(exact) {
            if (exact / step).abs().round() == f32::from(MAX_OUTPUT_WEIGHT) {
                *cell = exact;
            }
        }
    }
    weights
}
