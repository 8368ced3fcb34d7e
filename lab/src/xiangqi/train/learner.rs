//! Which rows of weights learn together, and a step of learning from a batch of games.

use qipan::xiangqi::training::{BUCKETS, INPUTS, KINDS, RELATIONS, Shape};
use rayon::prelude::*;

use super::targets::targets;
use super::walk::{Layers, walk};
use super::weights::{
    ROWS_PER_BUCKET, SECOND_HEAD_ROWS, Weights, coordinates, output_row, placings,
};
use crate::learning::optimiser::{Pace, Table};
use crate::learning::vectors::Matrix;
use crate::xiangqi::shard::ScoredGame;

const OWN: Pace = Pace { rate: 1.0, decays: true };
/// Shared rows get every one of their members' gradients, and need no long steps.
const SHARED: Pace = Pace { rate: 0.5, decays: true };
const LASTING: Pace = Pace { rate: 0.5, decays: false };
/// Relations are added to a trained network, and must catch up.
const RELATED: Pace = Pace { rate: 2.5, decays: true };
const SECOND: Pace = Pace { rate: 8.0, decays: false };

pub struct Learner {
    pub shape: Shape,
    /// For [`Weights::main`] and [`Weights::related`].
    pub tables: [Table; 2],
    pub steps: u32,
    /// One for each thread.
    gradients: Vec<Weights>,
}

impl Learner {
    pub fn new(Weights { shape, main, related }: Weights) -> Learner {
        Learner {
            shape,
            tables: [main_table(&shape, main), related_table(related)],
            steps: 0,
            gradients: (0..rayon::current_num_threads()).map(|_| Weights::zeros(shape)).collect(),
        }
    }

    pub fn layers(&self) -> Layers<'_> {
        Layers {
            shape: &self.shape,
            main: &self.tables[0].weights,
            related: &self.tables[1].weights,
        }
    }

    /// Learns from `games`, each mirrored or not, and returns the sum of their losses.
    pub fn step(
        &mut self,
        games: &[(&ScoredGame, bool)],
        lambda: f32,
        rate: f32,
        decay: f32,
    ) -> f64 {
        let mut gradients = std::mem::take(&mut self.gradients);
        let losses = share_out(games, &mut gradients, |game, gradient| {
            let (mut total, targets) = (0.0, targets(game, lambda));
            walk(self.layers(), game, Some(gradient), |sample| {
                let (loss, slope) = loss_and_slope(sample.logit, targets[sample.ply]);
                total += f64::from(loss);
                slope
            });
            total
        });
        self.steps += 1;
        let (main, related) =
            gradients.iter_mut().map(|all| (&mut all.main, &mut all.related)).unzip();
        for (table, gradients) in self.tables.iter_mut().zip([main, related]) {
            table.step(gradients, self.steps, rate, decay);
        }
        self.gradients = gradients;
        losses.iter().sum()
    }
}

/// Gives each thread a gradient and a share of the `games`, mirrored or not. Returns what `learn`
/// does for each game.
pub fn share_out<G: Send, R: Send>(
    games: &[(&ScoredGame, bool)],
    gradients: &mut [G],
    learn: impl Fn(&ScoredGame, &mut G) -> R + Sync,
) -> Vec<R> {
    let (shares, learn) = (games.par_chunks(games.len().div_ceil(gradients.len())), &learn);
    let results = shares.zip(gradients).flat_map_iter(|(games, gradient)| {
        games.iter().map(move |&(game, is_mirrored)| {
            learn(is_mirrored.then(|| game.mirrored()).as_ref().unwrap_or(game), gradient)
        })
    });
    results.collect()
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The squared error of the expected points.
#[inline(always)]
pub fn loss_and_slope(logit: f32, target: f32) -> (f32, f32) {
    let expected = sigmoid(logit);
    ((expected - target).powi(2), 2.0 * (expected - target) * expected * (1.0 - expected))
}

/// A placing shares with its piece on any square, with its piece on that rank, and with itself in
/// every set. An output layer shares with those of every bucket. Checkpoints depend on this order.
fn main_table(shape: &Shape, weights: Matrix) -> Table {
    let (sets, outputs) = (shape.set_count(), output_row(shape, 0));
    let mut paces = vec![OWN; weights.rows];
    paces[0] = LASTING;
    let mut family = |rows: usize, pace: Pace| {
        paces.extend(vec![pace; rows]);
        paces.len() - rows
    };
    let [pieces, ranks] = [family(14, LASTING), family(14 * 10, SHARED)];
    let every_bucket = family(ROWS_PER_BUCKET, LASTING);
    let mut shares: Vec<_> = (0..ROWS_PER_BUCKET * BUCKETS)
        .map(|row| (outputs + row, every_bucket + row % ROWS_PER_BUCKET))
        .collect();
    for first in (0..outputs).step_by(INPUTS) {
        for (input, kind, at) in placings() {
            shares.extend([
                (first + input, pieces + kind),
                (first + input, ranks + 10 * kind + usize::from(at.rank())),
            ]);
        }
    }
    if sets > 1 {
        let every_set = family(INPUTS, OWN);
        shares.extend((0..outputs).map(|row| (row, every_set + row % INPUTS)));
        paces[..outputs].fill(SHARED);
        paces[every_set] = LASTING;
    }
    Table::new(weights, paces, &shares)
}

/// A relation shares with those of its kind that have its first coordinate and any one other.
fn related_table(weights: Matrix) -> Table {
    let mut paces = vec![RELATED; RELATIONS];
    paces.resize(weights.rows, SECOND);
    let mut shares: Vec<_> =
        (SECOND_HEAD_ROWS..weights.rows).map(|row| (row, weights.rows)).collect();
    paces.push(SECOND);
    let mut first = 0;
    for sizes in KINDS.iter().chain(&KINDS) {
        let all: Vec<_> = coordinates(sizes).collect();
        for (axis, &size) in sizes.iter().enumerate().skip(1) {
            let family = |at: &Vec<usize>| paces.len() + at[0] * size + at[axis];
            shares.extend((first..).zip(all.iter().map(family)));
            paces.extend(vec![RELATED; sizes[0] * size]);
        }
        first += all.len();
    }
    Table::new(weights, paces, &shares)
}
