//! The neural evaluation, whose first layer is updated move by move (NNUE).
//! `docs/network.md` describes it and its file.

mod accumulators;
mod file;
mod inputs;
mod reach;
mod relations;
mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use accumulators::Accumulators;
pub(crate) use file::MAX_FILE_BYTES;
pub(crate) use inputs::{Change, bucket};

use self::relations::{RELATIONS, Relations};
use self::shape::{BUCKETS, SECOND_UNITS, Shape, View};
use crate::network::kernel::{ONE, clip, dense, sum_pairs, toggle, total, weigh, zero};
use crate::network::vector::{Block, LANES, Vector, Work, vectorised};
use crate::xiangqi::{Color, Position};

/// The file of the built-in network.
pub const BUILT_IN_FILE: &[u8] = include_bytes!("qipan.nnue");
/// Every score is close enough to need the relations.
pub(crate) const ALWAYS: Range<i32> = i32::MIN..i32::MAX;
/// A weight of the second layer has this many bits after the point.
pub const SECOND_SHIFT: u32 = 10;

/// The network as the trainer sees it.
#[cfg(feature = "internals")]
pub mod training {
    pub use super::inputs::{Change, INPUTS, bucket, inputs, placing_input};
    pub use super::relations::{KINDS, RELATIONS, Relations};
    pub use super::shape::{BUCKETS, SECOND_UNITS, Shape, View};
    pub use super::{BUILT_IN_FILE, Head, Network, SECOND_SHIFT};
    pub use crate::network::kernel::{MAX_OUTPUT_WEIGHT, ONE, pack, unpack};
    pub use crate::network::vector::{Block, LANES};
}

/// Quantised weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The architecture.
    pub shape: Shape,
    /// For each set, a row for each input.
    pub hidden: Vec<Block>,
    /// For each bucket, a row for the mover's units and a row for the opponent's.
    pub output: Vec<Block>,
    /// For each block of related units, one for each relation. It holds packed pairs: the weights
    /// for a unit of the mover and of the opponent.
    pub relations: Vec<Block>,
    /// A block for each two of those units. Then one for each bucket, with the second layer's
    /// biases and its output weights.
    pub second: Vec<Block>,
    /// The points for 2³² of the output's sum.
    pub scale: u32,
    /// By bucket.
    pub heads: [Head; BUCKETS],
}

/// What a bucket has besides its weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Head {
    /// In points.
    pub bias: i16,
    /// The share of level positions that are drawn, in thousandths.
    pub draws: u16,
}

impl Network {
    /// The blocks of hidden units for one side.
    #[inline(always)]
    fn blocks(&self) -> usize {
        self.shape.width / LANES
    }

    #[inline(always)]
    fn row(&self, view: View, input: u16) -> &[Block] {
        &self.hidden[view.row(input) * self.blocks()..][..self.blocks()]
    }

    /// `units` are Red's and then Black's. If the score without the relations lies outside
    /// `close`, it is taken as it is, which saves most of the work.
    #[inline(always)]
    fn score<V: Vector>(&self, position: &Position, units: &[Block], close: Range<i32>) -> i32 {
        let (blocks, bucket) = (self.blocks(), bucket(position));
        let (red, black) = units.split_at(blocks);
        let units = if position.side_to_move() == Color::Red { [red, black] } else { [black, red] };
        let weights: [_; 2] =
            self.output[2 * bucket * blocks..][..2 * blocks].split_at(blocks).into();
        let related = self.shape.related / LANES;
        let plain = blocks - related;
        let mut sums = [zero::<V>(); 2];
        for place in 0..plain {
            for half in 0..2 {
                let clipped = clip(V::load(&units[half][place]));
                sums[half] = weigh(sums[half], clipped, &weights[half][place]);
            }
        }

        let mut sum = 0;
        if related > 0 {
            let mut rough = sums;
            for place in plain..blocks {
                for half in 0..2 {
                    let clipped = clip(V::load(&units[half][place]));
                    rough[half] = weigh(rough[half], clipped, &weights[half][place]);
                }
            }
            let rough = self.points(rough, 0, bucket);
            if !close.contains(&rough) && !self.shape.has_second_layer {
                return rough;
            }
            let relations = Relations::of(position);
            let mut second = [zero::<V>(); 2];
            for place in 0..related {
                let table = &self.relations[RELATIONS * place..][..RELATIONS];
                let added = sum_pairs::<V>(
                    relations.as_slice().iter().map(|&row| &table[usize::from(row)]),
                );
                for half in 0..2 {
                    let clipped = clip(V::load(&units[half][plain + place]).add(added[half]));
                    sums[half] = weigh(sums[half], clipped, &weights[half][plain + place]);
                    if self.shape.has_second_layer {
                        let weights = &self.second[(half * related + place) * LANES / 2..];
                        second[half] = dense(second[half], &clipped.block(), weights);
                    }
                }
            }
            if self.shape.has_second_layer {
                sum = self.second_output([second[0].sums(), second[1].sums()], bucket);
            }
        }
        self.points(sums, sum, bucket)
    }

    #[inline(always)]
    fn points<V: Vector>(&self, sums: [V; 2], more: i32, bucket: usize) -> i32 {
        let sum =
            i64::from(total(sums[0].sums()).wrapping_add(total(sums[1].sums())).wrapping_add(more));
        let points = (sum * i64::from(self.scale) + (1 << 31)) >> 32;
        points.clamp(-1 << 20, 1 << 20) as i32 + i32::from(self.heads[bucket].bias)
    }

    /// The second layer's part of the sum, from what each side's units give it.
    #[inline(always)]
    fn second_output(&self, inputs: [[i32; SECOND_UNITS]; 2], bucket: usize) -> i32 {
        let (biases, weights) = self.second[self.shape.related + bucket].0.split_at(SECOND_UNITS);
        let mut terms = [0; SECOND_UNITS];
        for unit in 0..SECOND_UNITS {
            let sum = inputs[0][unit].wrapping_add(inputs[1][unit]) >> SECOND_SHIFT;
            let clipped = (sum + i32::from(biases[unit])).clamp(0, ONE.into());
            terms[unit] = clipped * clipped * i32::from(weights[unit]);
        }
        total(terms)
    }

    /// The network's own score for the side to move.
    pub fn evaluate(&self, position: &Position) -> i32 {
        vectorised(FromNothing(self, position))
    }
}

#[derive(Clone, Copy)]
struct FromNothing<'a>(&'a Network, &'a Position);

impl Work for FromNothing<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let FromNothing(network, position) = self;
        let mut units = vec![Block::default(); 2 * network.blocks()];
        for (color, units) in Color::ALL.into_iter().zip(units.chunks_mut(network.blocks())) {
            let view = network.shape.view(position, color);
            for input in inputs::inputs(position) {
                toggle::<V>(units, network.row(view, input), true);
            }
        }
        network.score::<V>(position, &units, ALWAYS)
    }
}
