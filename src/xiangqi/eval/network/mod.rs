//! The neural evaluation, whose first layer is updated move by move (NNUE).
//! `docs/network.md` describes it and its file.

mod accumulators;
mod file;
mod inputs;
mod relations;
mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use accumulators::Accumulators;
pub(crate) use file::MAX_FILE_BYTES;
pub(crate) use inputs::{Change, SEEN, bucket};

use self::relations::{RELATIONS, Relations};
use self::shape::{BUCKETS, SECOND_UNITS, Shape, View};
use crate::network::kernel::{ONE, PairSums, clip, dense, toggle, total, weigh, weigh_all, zero};
use crate::network::vector::{Block, LANES, Vector, Work, vectorised};
use crate::xiangqi::eval::reach::Threats;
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

#[derive(Clone, Copy)]
pub(crate) struct Sketch {
    /// The output's sum if no relation held.
    sum: i32,
    /// That in points.
    rough: i32,
    bucket: u8,
}

#[inline(always)]
fn total_of_both<V: Vector>(sums: [V; 2]) -> i32 {
    let (mut sum, other) = (sums[0].sums(), sums[1].sums());
    for lane in 0..sum.len() {
        sum[lane] = sum[lane].wrapping_add(other[lane]);
    }
    total(sum)
}

#[cold]
fn list_relations(position: &Position) -> (Relations, Threats) {
    crate::cpu::tuned(
        #[inline(always)]
        || Relations::with_threats(position),
    )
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

    /// The mover's part of `units`, which are Red's and then Black's, and the opponent's. Then the
    /// output weights for each.
    #[inline(always)]
    fn halves<'a>(
        &'a self,
        position: &Position,
        units: &'a [Block],
        bucket: usize,
    ) -> [[&'a [Block]; 2]; 2] {
        let blocks = self.blocks();
        let (red, black) = units.split_at(blocks);
        [
            if position.side_to_move() == Color::Red { [red, black] } else { [black, red] },
            self.output[2 * bucket * blocks..][..2 * blocks].split_at(blocks).into(),
        ]
    }

    /// The quick part of a score.
    #[inline(always)]
    fn sketch<V: Vector>(&self, position: &Position, units: &[Block]) -> Sketch {
        let bucket = bucket(position);
        let [units, weights] = self.halves(position, units, bucket);
        let sums = [weigh_all::<V>(units[0], weights[0]), weigh_all(units[1], weights[1])];
        self.sketch_of(sums, bucket)
    }

    #[inline(always)]
    fn sketch_of<V: Vector>(&self, sums: [V; 2], bucket: usize) -> Sketch {
        let sum = total_of_both(sums);
        Sketch { sum, rough: self.points(sum, bucket), bucket: bucket as u8 }
    }

    /// The whole score, and the threats if it comes upon them.
    #[inline(always)]
    fn score<V: Vector>(
        &self,
        position: &Position,
        units: &[Block],
        sketch: Sketch,
    ) -> (i32, Option<Threats>) {
        let (related, bucket) = (self.shape.related / LANES, sketch.bucket.into());
        if related == 0 {
            return (sketch.rough, None);
        }
        let ([units, weights], plain) =
            (self.halves(position, units, bucket), self.blocks() - related);
        let (first, mut pairs) = (&self.relations[..RELATIONS], PairSums::<V>::new());
        let listed = (related > 1).then(|| list_relations(position));
        let threats = match listed {
            Some((_, threats)) => threats,
            // A single block is added up at once, so that its loads overlap the search for relations.
            None => relations::find(
                position,
                #[inline(always)]
                |relation| pairs.add(&first[relation]),
            ),
        };
        let (mut gained, mut lost, mut second) = (zero::<V>(), zero::<V>(), [zero::<V>(); 2]);
        for place in 0..related {
            if let Some((relations, _)) = &listed {
                pairs = PairSums::new();
                for &relation in relations.as_slice() {
                    pairs.add(&self.relations[RELATIONS * place + usize::from(relation)]);
                }
            }
            let added = pairs.unpack();
            for half in 0..2 {
                let (bare, weights) =
                    (V::load(&units[half][plain + place]), &weights[half][plain + place]);
                let clipped = clip(bare.add(added[half]));
                gained = weigh(gained, clipped, weights);
                // What the sketch took from these units comes off again.
                lost = lost.dot(clip(bare).mul(V::load(weights)), zero::<V>().sub(clip(bare)));
                if self.shape.has_second_layer {
                    let weights = &self.second[(half * related + place) * LANES / 2..];
                    second[half] = dense(second[half], &clipped.block(), weights);
                }
            }
        }
        let mut sum = sketch.sum.wrapping_add(total_of_both([gained, lost]));
        if self.shape.has_second_layer {
            sum =
                sum.wrapping_add(self.second_output([second[0].sums(), second[1].sums()], bucket));
        }
        (self.points(sum, bucket), Some(threats))
    }

    #[inline(always)]
    fn points(&self, sum: i32, bucket: usize) -> i32 {
        let points = (i64::from(sum) * i64::from(self.scale) + (1 << 31)) >> 32;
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
        network.score::<V>(position, &units, network.sketch::<V>(position, &units)).0
    }
}
