//! The neural evaluation: one hidden layer for each side, updated move by move (NNUE).
//! `docs/network.md` describes it and its file.

mod accumulators;
mod file;
mod inputs;
mod kernel;

pub(crate) use accumulators::Accumulators;
pub(crate) use file::MAX_FILE_BYTES;
pub use file::NetworkError;
pub(crate) use inputs::{Change, bucket};
use kernel::Block;

use self::inputs::{BUCKETS, OPPOSITE};
use crate::xiangqi::{Color, Position};

/// The network as the trainer sees it.
#[cfg(feature = "internals")]
pub mod training {
    pub use super::file::MAX_WIDTH;
    pub use super::inputs::{BUCKETS, Change, INPUTS, OPPOSITE, bucket, inputs, placing_input};
    pub use super::kernel::{Block, LANES, MAX_OUTPUT_WEIGHT, ONE};
    pub use super::{Head, Network};
}

/// Quantised weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The blocks of hidden units for one side.
    pub blocks: usize,
    /// A row for each input.
    pub hidden: Vec<Block>,
    /// For each bucket, a row for the mover's units and a row for the opponent's.
    pub output: Vec<Block>,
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
    #[inline(always)]
    fn row(&self, view: Color, input: u16) -> &[Block] {
        let seen = if view == Color::Red { input } else { OPPOSITE[usize::from(input)] };
        &self.hidden[usize::from(seen) * self.blocks..][..self.blocks]
    }

    /// Sums Red's units and then Black's from nothing.
    fn accumulate(&self, position: &Position, units: &mut [Block]) {
        units.fill(Block::default());
        for input in inputs::inputs(position) {
            for (view, units) in Color::ALL.into_iter().zip(units.chunks_exact_mut(self.blocks)) {
                for (units, weights) in units.iter_mut().zip(self.row(view, input)) {
                    units.0 =
                        std::array::from_fn(|lane| units.0[lane].wrapping_add(weights.0[lane]));
                }
            }
        }
    }

    #[inline(always)]
    fn score(&self, position: &Position, units: &[Block]) -> i32 {
        let (bucket, (red, black)) = (bucket(position), units.split_at(self.blocks));
        let units = if position.side_to_move() == Color::Red { [red, black] } else { [black, red] };
        let weights =
            self.output[2 * bucket * self.blocks..][..2 * self.blocks].split_at(self.blocks);
        let sum = i64::from(kernel::output(units, weights.into()));
        let points = (sum * i64::from(self.scale) + (1 << 31)) >> 32;
        points.clamp(-1 << 20, 1 << 20) as i32 + i32::from(self.heads[bucket].bias)
    }

    /// The network's own score for the side to move.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let mut units = vec![Block::default(); 2 * self.blocks];
        self.accumulate(position, &mut units);
        self.score(position, &units)
    }
}
