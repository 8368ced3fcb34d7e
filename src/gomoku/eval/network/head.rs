//! The layers from the sum of the points' units to the score, and to the weights of the policy.

use super::{UNIT_BITS, UNITS};
use crate::gomoku::Stone;
use crate::network::kernel::{dense, total, zero};
use crate::network::vector::{Block, LANES, Vector};
use crate::search::score::MAX_EVAL;

/// A weight of a head has this many bits after the point.
pub const WEIGHT_BITS: u32 = 12;
/// The score of a logit of 1.
pub const POINTS_PER_LOGIT: i32 = 200;
/// The urgency of a logit of 1.
pub const URGENCY_PER_LOGIT: i32 = 128;
const MAX_URGENCY: i32 = 1 << 15;

/// A layer has a row of weights for each input, and then its biases.
pub const LAYER_ROWS: usize = LANES + 1;
/// The first row of the layer that takes the sums, the mover's first.
pub const FIRST: usize = 0;
/// That of the layer after it, on the way to the score.
pub const SECOND: usize = LAYER_ROWS;
/// That of the other layer after it, which gives the policy's weights.
pub const POLICY: usize = 2 * LAYER_ROWS;
/// The row of the second layer's weights in the score.
pub const OUTPUT: usize = 3 * LAYER_ROWS;
/// The row that starts with the score's bias, and the shares of the hand score and the hand urgency.
pub const SCALARS: usize = OUTPUT + 1;
/// All rows of a head.
pub const HEAD_ROWS: usize = SCALARS + 1;

struct Layer {
    /// For each half of the outputs, as [`dense`] takes them.
    weights: [[Block; LANES / 2]; 2],
    /// With a half for the rounding.
    biases: [i32; LANES],
}

impl Layer {
    /// Input `n` is that of row `n ^ input_swap`, and likewise for the outputs.
    fn new(rows: &[Block], input_swap: usize, output_swap: usize) -> Layer {
        use std::array::from_fn;
        let weight = |half: usize, pair: usize, lane: usize| {
            let (input, output) = (2 * pair + lane % 2, LANES / 2 * half + lane / 2);
            rows[input ^ input_swap].0[output ^ output_swap]
        };
        let bias = |output: usize| i32::from(rows[LANES].0[output ^ output_swap]);
        Layer {
            weights: from_fn(|half| from_fn(|pair| Block(from_fn(|at| weight(half, pair, at))))),
            biases: from_fn(|output| (bias(output) << UNIT_BITS) + (1 << (WEIGHT_BITS - 1))),
        }
    }

    #[inline(always)]
    fn apply<V: Vector>(&self, inputs: &Block) -> V {
        let [low, high] = &self.weights;
        let sums =
            [dense(zero::<V>(), inputs, low).sums(), dense(zero::<V>(), inputs, high).sums()];
        let (sums, mut outputs) = (sums.as_flattened(), Block::default());
        for (lane, output) in outputs.0.iter_mut().enumerate() {
            let sum = sums[lane].wrapping_add(self.biases[lane]) >> WEIGHT_BITS;
            *output = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        V::load(&outputs)
    }
}

pub(super) struct Head {
    first: Layer,
    second: Layer,
    policy: Layer,
    output: Block,
    bias: i32,
    hand_score: i32,
    hand_urgency: i32,
}

impl Head {
    /// The `rows` put the mover's units first, and the accumulator black's.
    pub fn new(rows: &[Block; HEAD_ROWS], mover: Stone) -> Head {
        let swap = UNITS * mover as usize;
        let [bias, hand_score, hand_urgency, ..] = rows[SCALARS].0.map(i32::from);
        Head {
            first: Layer::new(&rows[FIRST..], swap, 0),
            second: Layer::new(&rows[SECOND..], 0, 0),
            policy: Layer::new(&rows[POLICY..], 0, swap),
            output: rows[OUTPUT],
            bias,
            hand_score,
            hand_urgency,
        }
    }

    /// What the score and the policy both start from.
    #[inline(always)]
    pub fn summary<V: Vector>(&self, sums: &Block) -> Block {
        self.first.apply::<V>(sums).max(zero()).block()
    }

    #[inline(always)]
    pub fn score<V: Vector>(&self, summary: &Block, by_hand: i32) -> i32 {
        let second = self.second.apply::<V>(summary).max(zero());
        let logit = total(zero::<V>().dot(second, V::load(&self.output)).sums()) >> UNIT_BITS;
        let sum = i64::from(logit + self.bias) * i64::from(POINTS_PER_LOGIT)
            + i64::from(by_hand * self.hand_score);
        ((sum >> WEIGHT_BITS) as i32).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    pub fn policy<V: Vector>(&self, summary: &Block) -> V {
        self.policy.apply(summary)
    }

    #[inline(always)]
    pub fn urgency<V: Vector>(&self, policy: V, active: V, by_hand: i32) -> i32 {
        let logit = total(zero::<V>().dot(policy, active).sums());
        let own = logit >> (2 * UNIT_BITS - URGENCY_PER_LOGIT.ilog2());
        (own + ((by_hand * self.hand_urgency) >> WEIGHT_BITS)).clamp(-MAX_URGENCY, MAX_URGENCY)
    }
}
