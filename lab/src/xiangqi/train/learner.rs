//! The parameters and their optimiser.
//!
//! A row of weights is its own parameters plus shared ones: a piece's on any square, a piece's on
//! that rank, or those of every bucket. Only its own decay, so a rare row stays near its kin.

use qipan::xiangqi::training::{BUCKETS, INPUTS, placing_input};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::walk::{OUTPUT_ROWS, ROWS, ROWS_PER_BUCKET, pieces_on_squares};
use crate::learning::vectors::{Matrix, add, vectorised};

const PIECE_ROWS: usize = ROWS;
const RANK_ROWS: usize = PIECE_ROWS + 14;
const COMMON_OUTPUT_ROWS: usize = RANK_ROWS + 14 * 10;
const PARAMETER_ROWS: usize = COMMON_OUTPUT_ROWS + ROWS_PER_BUCKET;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Shared rows get every one of their members' gradients, and need no long steps.
const SHARED_RATE: f32 = 0.5;

pub struct Learner {
    /// The parameters, and the running means of their gradients and of the squares of those.
    pub state: [Matrix; 3],
    pub steps: u32,
    /// A row of weights and a shared row that it includes.
    shares: Vec<(usize, usize)>,
    pub weights: Matrix,
    pub gradient: Matrix,
}

impl Learner {
    pub fn zeros(width: usize) -> Learner {
        let mut shares = Vec::new();
        for (piece, square) in pieces_on_squares() {
            let (row, kind) = (
                placing_input(piece, square).into(),
                7 * piece.color() as usize + piece.role() as usize,
            );
            shares.extend([
                (row, PIECE_ROWS + kind),
                (row, RANK_ROWS + 10 * kind + usize::from(square.rank())),
            ]);
        }
        let output_rows = 0..ROWS_PER_BUCKET * BUCKETS;
        shares.extend(
            output_rows.map(|row| (OUTPUT_ROWS + row, COMMON_OUTPUT_ROWS + row % ROWS_PER_BUCKET)),
        );
        let zeros = |rows| Matrix::zeros(rows, width);
        Learner {
            state: [PARAMETER_ROWS; 3].map(zeros),
            steps: 0,
            shares,
            weights: zeros(ROWS),
            gradient: zeros(PARAMETER_ROWS),
        }
    }

    pub fn random(width: usize, rng: &mut Xoshiro256PlusPlus) -> Learner {
        let mut learner = Learner::zeros(width);
        let spreads = [
            (1..INPUTS, 0.04),
            (PIECE_ROWS..RANK_ROWS, 0.02),
            (COMMON_OUTPUT_ROWS..COMMON_OUTPUT_ROWS + 2, 0.1),
        ];
        for (rows, spread) in spreads {
            for row in rows {
                learner.state[0].row_mut(row).fill_with(|| rng.random_range(-spread..spread));
            }
        }
        // Units start half awake.
        learner.state[0].row_mut(0).fill(0.2);
        learner.compose();
        learner
    }

    /// Starts from `weights`, with the mean of each family of rows as what it shares.
    pub fn from_weights(weights: &Matrix) -> Learner {
        let mut learner = Learner::zeros(weights.width);
        let parameters = &mut learner.state[0];
        parameters.cells_mut()[..weights.cells().len()].copy_from_slice(weights.cells());
        for shared in ROWS..PARAMETER_ROWS {
            let members: Vec<usize> = learner
                .shares
                .iter()
                .filter(|share| share.1 == shared)
                .map(|share| share.0)
                .collect();
            let mut mean = vec![0.0; weights.width];
            members
                .iter()
                .for_each(|&row| add(&mut mean, parameters.row(row), 1.0 / members.len() as f32));
            members.iter().for_each(|&row| add(parameters.row_mut(row), &mean, -1.0));
            parameters.row_mut(shared).copy_from_slice(&mean);
        }
        learner.compose();
        learner
    }

    /// Works the weights out from the parameters.
    #[inline(always)]
    pub fn compose(&mut self) {
        let weights = self.weights.cells_mut();
        weights.copy_from_slice(&self.state[0].cells()[..weights.len()]);
        for &(row, shared) in &self.shares {
            add(self.weights.row_mut(row), self.state[0].row(shared), 1.0);
        }
    }

    /// Gives each shared row the gradients of the weights that include it.
    #[inline(always)]
    pub fn share_gradient(&mut self) {
        let width = self.gradient.width;
        let (own, shared_rows) = self.gradient.cells_mut().split_at_mut(ROWS * width);
        for &(row, shared) in &self.shares {
            add(&mut shared_rows[(shared - ROWS) * width..], &own[row * width..][..width], 1.0);
        }
    }

    /// One step of AdamW, which uses the gradient up.
    pub fn step(&mut self, rate: f32, decay: f32) {
        self.steps += 1;
        let steps = self.steps.min(1 << 20) as i32;
        let unbiased =
            rate * (1.0 - SQUARE_DECAY.powi(steps)).sqrt() / (1.0 - MEAN_DECAY.powi(steps));
        vectorised(
            #[inline(always)]
            || {
                self.share_gradient();
                let [parameters, means, squares] = &mut self.state;
                for row in 0..PARAMETER_ROWS {
                    let (length, kept) = match row {
                        0 | PIECE_ROWS..RANK_ROWS | COMMON_OUTPUT_ROWS.. => {
                            (SHARED_RATE * unbiased, 1.0)
                        }
                        RANK_ROWS.. => (SHARED_RATE * unbiased, 1.0 - SHARED_RATE * rate * decay),
                        _ => (unbiased, 1.0 - rate * decay),
                    };
                    let moments = (means.row_mut(row), squares.row_mut(row));
                    descend(
                        parameters.row_mut(row),
                        self.gradient.row(row),
                        moments.0,
                        moments.1,
                        [length, kept],
                    );
                }
                self.gradient.cells_mut().fill(0.0);
                self.compose();
            },
        );
    }
}

#[inline(always)]
fn descend(
    parameters: &mut [f32],
    slopes: &[f32],
    means: &mut [f32],
    squares: &mut [f32],
    [length, kept]: [f32; 2],
) {
    let width = slopes.len();
    let (parameters, means, squares) =
        (&mut parameters[..width], &mut means[..width], &mut squares[..width]);
    for at in 0..width {
        // The tiny terms keep idle rows from fading into slow subnormal numbers.
        means[at] = MEAN_DECAY * means[at] + (1.0 - MEAN_DECAY) * slopes[at] + 1e-20;
        squares[at] =
            SQUARE_DECAY * squares[at] + (1.0 - SQUARE_DECAY) * slopes[at] * slopes[at] + 1e-20;
        parameters[at] = kept * parameters[at] - length * means[at] / (squares[at].sqrt() + 1e-4);
    }
}
