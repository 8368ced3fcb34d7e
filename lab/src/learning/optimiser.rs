//! AdamW, for rows of weights that learn from their kin.
//!
//! A row of weights is its own parameters plus shared ones, such as a piece's on any square. Its own
//! decay, so a row that is seldom used stays near the others of its family.

use rayon::prelude::*;

use super::vectors::{Matrix, add, vectorised};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// The rows that a thread takes at a time.
const STRIP: usize = 128;

/// How a row of parameters moves.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Its share of the learning rate.
    pub rate: f32,
    pub decays: bool,
}

pub struct Table {
    /// The parameters, and the running means of their gradients and of the squares of those. The
    /// weights' own rows come first, and then the shared ones.
    pub state: [Matrix; 3],
    pub weights: Matrix,
    paces: Vec<Pace>,
    /// For an own row, the shared ones that it includes. For a shared one, those that include it.
    kin: Vec<Vec<usize>>,
}

impl Table {
    /// Starts from `weights`, with the mean of each family as what it shares. `paces` has every row
    /// of parameters, and each of `shares` is a row of weights and a shared row that it includes.
    pub fn new(weights: Matrix, paces: Vec<Pace>, shares: &[(usize, usize)]) -> Table {
        let mut kin = vec![Vec::new(); paces.len()];
        for &(row, shared) in shares {
            kin[row].push(shared);
            kin[shared].push(row);
        }
        let mut state = [(); 3].map(|()| Matrix::zeros(paces.len(), weights.width));
        let parameters = &mut state[0];
        parameters.cells_mut()[..weights.cells().len()].copy_from_slice(weights.cells());
        for (shared, members) in kin.iter().enumerate().skip(weights.rows) {
            let (mut mean, share) = (vec![0.0; weights.width], 1.0 / members.len() as f32);
            members.iter().for_each(|&row| add(&mut mean, parameters.row(row), share));
            members.iter().for_each(|&row| add(parameters.row_mut(row), &mean, -1.0));
            parameters.row_mut(shared).copy_from_slice(&mean);
        }
        let mut table = Table { state, weights, paces, kin };
        table.compose();
        table
    }

    /// Works the weights out from the parameters.
    pub fn compose(&mut self) {
        let (parameters, kin, width) = (&self.state[0], &self.kin, self.weights.width);
        strips(&mut self.weights).enumerate().for_each(|(strip, cells)| {
            vectorised(
                #[inline(always)]
                || {
                    for (row, weights) in (STRIP * strip..).zip(cells.chunks_exact_mut(width)) {
                        weights.copy_from_slice(parameters.row(row));
                        for &shared in &kin[row] {
                            add(weights, parameters.row(shared), 1.0);
                        }
                    }
                },
            );
        });
    }

    /// The slopes by a row of parameters, from `gradient`, the slopes by weight.
    #[inline(always)]
    fn slopes<'a>(
        kin: &[usize],
        row: usize,
        gradient: &'a Matrix,
        sum: &'a mut [f32],
    ) -> &'a [f32] {
        if row < gradient.rows {
            return gradient.row(row);
        }
        sum.fill(0.0);
        for &member in kin {
            add(sum, gradient.row(member), 1.0);
        }
        sum
    }

    /// Step number `step`, from 1. It uses up the `gradients`, one from each thread.
    pub fn step(&mut self, mut gradients: Vec<&mut Matrix>, step: u32, rate: f32, decay: f32) {
        let gradient = gradients.swap_remove(0);
        gradients.into_iter().for_each(|other| pour(gradient, other));
        let step = step.min(1 << 20) as i32;
        let unbiased =
            rate * (1.0 - SQUARE_DECAY.powi(step)).sqrt() / (1.0 - MEAN_DECAY.powi(step));
        let Table { state: [parameters, means, squares], paces, kin, .. } = self;
        let width = parameters.width;
        let all = strips(parameters).zip(strips(means)).zip(strips(squares));
        all.enumerate().for_each(|(strip, ((parameters, means), squares))| {
            let mut sum = vec![0.0; width];
            vectorised(
                #[inline(always)]
                || {
                    for (row, at) in (STRIP * strip..).zip((0..parameters.len()).step_by(width)) {
                        let pace = paces[row];
                        let kept = 1.0 - f32::from(pace.decays) * pace.rate * rate * decay;
                        descend(
                            &mut parameters[at..],
                            Table::slopes(&kin[row], row, gradient, &mut sum),
                            &mut means[at..],
                            &mut squares[at..],
                            [pace.rate * unbiased, kept],
                        );
                    }
                },
            );
        });
        strips(gradient).for_each(|cells| cells.fill(0.0));
        self.compose();
    }

    /// The slopes by every parameter.
    #[cfg(test)]
    pub fn all_slopes(&self, gradient: &Matrix) -> Vec<f32> {
        let mut sum = vec![0.0; gradient.width];
        let rows = self.kin.iter().enumerate();
        rows.flat_map(|(row, kin)| Table::slopes(kin, row, gradient, &mut sum).to_vec()).collect()
    }
}

/// Adds `part` to `sum`, and leaves it all zeros.
pub fn pour(sum: &mut Matrix, part: &mut Matrix) {
    strips(sum).zip(strips(part)).for_each(|(sum, part)| {
        add(sum, part, 1.0);
        part.fill(0.0);
    });
}

fn strips(matrix: &mut Matrix) -> impl IndexedParallelIterator<Item = &mut [f32]> {
    let cells = STRIP * matrix.width.max(1);
    matrix.cells_mut().par_chunks_mut(cells)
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
