//! The network in floats: where each weight is, and how a network grows into a larger one.

use qipan::xiangqi::training::{BUCKETS, INPUTS, RELATIONS, SECOND_UNITS, Shape, placing_input};
use qipan::xiangqi::{Color, Piece, Role, Square};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::walk::Layers;
use crate::learning::vectors::{Matrix, add};

/// A bucket has a row for the mover's units, one for the opponent's, and one whose first number is
/// the bias.
pub const ROWS_PER_BUCKET: usize = 3;
/// After the relations come the inputs of each second-layer unit. Then each bucket has a row that
/// starts with those units' biases and their output weights.
pub const SECOND_ROWS: usize = RELATIONS;
pub const SECOND_HEAD_ROWS: usize = SECOND_ROWS + SECOND_UNITS;

/// In logits.
const TWIN_OUTPUT: f32 = 0.1;

/// The weights of a network, or slopes by them.
pub struct Weights {
    pub shape: Shape,
    /// As wide as a side's units: each set of hidden weights, and then the output layers.
    pub main: Matrix,
    /// As wide as both sides' related units: the relations, and then the second layer.
    pub related: Matrix,
}

/// The first row of a bucket's output layer.
#[inline(always)]
pub fn output_row(shape: &Shape, bucket: usize) -> usize {
    INPUTS * shape.set_count() + ROWS_PER_BUCKET * bucket
}

/// The input of each piece on each square that it can reach, its kind from 0 to 13, and the square.
pub fn placings() -> impl Iterator<Item = (usize, usize, Square)> {
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
    let placing = |kind, piece, at: Square| (placing_input(piece, at).into(), kind, at);
    let all = pieces
        .enumerate()
        .flat_map(move |(kind, piece)| Square::ALL.map(|at| placing(kind, piece, at)));
    all.filter(|placing| placing.0 != 0)
}

/// Of each relation of a kind, in order.
pub fn coordinates(sizes: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let count = sizes.iter().product();
    (0..count).map(move |index| {
        let digits = sizes.iter().scan(count, |stride, size| {
            *stride /= size;
            Some(index / *stride % size)
        });
        digits.collect()
    })
}

impl Weights {
    pub fn zeros(shape: Shape) -> Weights {
        Weights {
            shape,
            main: Matrix::zeros(output_row(&shape, BUCKETS), shape.width),
            related: Matrix::zeros(SECOND_HEAD_ROWS + BUCKETS, 2 * shape.related),
        }
    }

    pub fn layers(&self) -> Layers<'_> {
        Layers { shape: &self.shape, main: &self.main, related: &self.related }
    }

    pub fn matrices_mut(&mut self) -> [&mut Matrix; 2] {
        [&mut self.main, &mut self.related]
    }

    /// Units that differ from each other and are half awake, and that the output does not hear yet.
    pub fn random(shape: Shape, rng: &mut Xoshiro256PlusPlus) -> Weights {
        let mut weights = Weights::zeros(shape);
        let mut noise = |rows: usize, width: usize, spread: f32| {
            let mut noise = Matrix::zeros(rows, width);
            noise.cells_mut().fill_with(|| rng.random_range(-spread..spread));
            noise
        };
        let (mut hidden, pieces) = (noise(INPUTS, shape.width, 0.04), noise(14, shape.width, 0.02));
        placings().for_each(|(input, kind, _)| add(hidden.row_mut(input), pieces.row(kind), 1.0));
        hidden.row_mut(0).fill(0.2);
        for row in 0..output_row(&shape, 0) {
            weights.main.row_mut(row).copy_from_slice(hidden.row(row % INPUTS));
        }
        if shape.has_second_layer {
            let second = noise(SECOND_UNITS, 2 * shape.related, 0.2);
            for unit in 0..SECOND_UNITS {
                weights.related.row_mut(SECOND_ROWS + unit).copy_from_slice(second.row(unit));
            }
            for bucket in 0..BUCKETS {
                weights.related.row_mut(SECOND_HEAD_ROWS + bucket)[..SECOND_UNITS].fill(0.4);
            }
        }
        weights
    }

    /// The same scores from a `shape` that is no smaller. New units go before the related ones.
    pub fn grown(&self, shape: Shape, rng: &mut Xoshiro256PlusPlus) -> Weights {
        let (old, mut grown) = (self.shape, Weights::random(shape, rng));
        let plain = old.width - old.related;
        let mut copy_row = |to: usize, from: usize| {
            let (to, from) = (grown.main.row_mut(to), self.main.row(from));
            to[..plain].copy_from_slice(&from[..plain]);
            to[shape.width - old.related..].copy_from_slice(&from[plain..]);
        };
        // A set starts as the one that its first king square and force had.
        for (&set, &was) in shape.sets.as_flattened().iter().zip(old.sets.as_flattened()).rev() {
            let [set, was] = [set, was].map(|set| INPUTS * usize::from(set));
            (0..INPUTS).for_each(|input| copy_row(set + input, was + input));
        }
        for row in 0..ROWS_PER_BUCKET * BUCKETS {
            copy_row(output_row(&shape, 0) + row, output_row(&old, 0) + row);
        }
        // New units are twins whose outputs cancel. So they learn from the first step on, and with
        // weights that round well.
        for unit in (plain..shape.width - old.related).step_by(2) {
            for row in 0..output_row(&shape, 0) {
                grown.main.row_mut(row)[unit + 1] = grown.main.row(row)[unit];
            }
            for bucket in 0..BUCKETS {
                for (half, weight) in [TWIN_OUTPUT, -TWIN_OUTPUT].into_iter().enumerate() {
                    let row = grown.main.row_mut(output_row(&shape, bucket) + half);
                    (row[unit], row[unit + 1]) = (weight, -weight);
                }
            }
        }
        for bucket in 0..BUCKETS {
            grown.main.row_mut(output_row(&shape, bucket) + 2)[0] =
                self.main.row(output_row(&old, bucket) + 2)[0];
        }
        for row in 0..if old.has_second_layer { self.related.rows } else { RELATIONS } {
            let (to, from) = (grown.related.row_mut(row), self.related.row(row));
            to.fill(0.0);
            if row >= SECOND_HEAD_ROWS {
                to[..from.len()].copy_from_slice(from);
                continue;
            }
            for half in 0..2 {
                to[(half + 1) * shape.related - old.related..][..old.related]
                    .copy_from_slice(&from[half * old.related..][..old.related]);
            }
        }
        grown
    }
}
