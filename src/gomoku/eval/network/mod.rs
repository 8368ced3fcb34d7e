//! The neural evaluation and policy. `docs/gomoku-network.md` describes them and their file.

mod accumulator;
mod file;
mod head;
mod inputs;
#[cfg(test)]
mod tests;
#[cfg(feature = "internals")]
pub mod training;

pub(super) use self::accumulator::Accumulator;
pub(super) use self::file::MAX_FILE_BYTES;
use self::head::{HEAD_ROWS, Head};
pub(super) use self::inputs::ROLES;
use self::inputs::rows_by_pattern;
use crate::gomoku::board::Board;
use crate::gomoku::patterns::Threat;
use crate::gomoku::situation::Situation;
use crate::gomoku::{Rule, Stone};
use crate::network::vector::{Block, LANES};

/// The file of the built-in network.
pub const BUILT_IN_FILE: &[u8] = include_bytes!("qipan.nnue");
/// The units that a point has for one player's view of it.
pub const UNITS: usize = LANES / 2;
/// A unit has this many bits after the point, and so has a weight of the first layer.
pub const UNIT_BITS: u32 = 8;

/// Quantised weights, as the file has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The rows of the first layer, two in a block.
    pub rows: Vec<Block>,
    /// For each role, the rows of the head for a mover who is free, and for one who is threatened.
    pub heads: Vec<Block>,
}

/// What one rule needs of a network, laid out for speed.
pub(super) struct RuleNetwork {
    /// By pattern: black's units, then white's.
    patterns: Vec<Block>,
    /// By the mover, and whether it is threatened.
    heads: [[Head; 2]; 2],
}

impl RuleNetwork {
    pub fn new(network: &Network, (rule, roles): (Rule, [usize; 2])) -> RuleNetwork {
        let row = |row: u16| {
            &network.rows[usize::from(row / 2)].0.as_chunks::<UNITS>().0[usize::from(row % 2)]
        };
        let units = |views: [[u16; 2]; 2]| {
            let mut block = Block::default();
            for (units, [shared, own]) in block.0.as_chunks_mut::<UNITS>().0.iter_mut().zip(views) {
                let (shared, own) = (row(shared), row(own));
                (0..UNITS).for_each(|unit| units[unit] = shared[unit].wrapping_add(own[unit]));
            }
            block
        };
        let heads = network.heads.as_chunks::<HEAD_ROWS>().0.as_chunks::<2>().0;
        RuleNetwork {
            patterns: rows_by_pattern((rule, roles)).into_iter().map(units).collect(),
            heads: Stone::ALL.map(|mover| {
                heads[roles[mover as usize]].each_ref().map(|rows| Head::new(rows, mover))
            }),
        }
    }

    #[inline(always)]
    fn head(&self, board: &Board) -> &Head {
        &self.heads[board.to_move as usize][usize::from(is_threatened(board))]
    }
}

#[inline(always)]
fn is_threatened(board: &Board) -> bool {
    board.has(!board.to_move, Threat::UnstoppableFour)
}

/// Whether no five or open four decides the next moves. The network learns from no other position.
#[inline(always)]
pub(super) fn is_quiet(board: &Board) -> bool {
    matches!(Situation::of(board), Situation::Free | Situation::Threatened)
}
