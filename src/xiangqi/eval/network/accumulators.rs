//! The hidden units along the line being searched. They are updated only when a score is needed.

use std::sync::Arc;

use super::kernel::{Block, switch};
use super::{Change, Network};
use crate::search::score::MAX_PLY;
use crate::xiangqi::{Color, Position};

const PLIES: usize = MAX_PLY + 2;

pub struct Accumulators {
    network: Arc<Network>,
    /// For each ply, Red's units and then Black's.
    units: Vec<Block>,
    /// By the ply that each leads to.
    changes: Box<[Change; PLIES]>,
    /// The units are right up to this ply.
    ready: usize,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Accumulators {
        let units = vec![Block::default(); PLIES * 2 * network.blocks];
        Accumulators { network, units, changes: Box::new([Change::default(); PLIES]), ready: 0 }
    }

    pub fn begin(&mut self, root: &Position) {
        self.network.accumulate(root, &mut self.units[..2 * self.network.blocks]);
        self.ready = 0;
    }

    /// Notes the move that leads to `ply`.
    #[inline(always)]
    pub fn enter(&mut self, ply: usize, change: Change) {
        self.changes[ply] = change;
        self.ready = self.ready.min(ply - 1);
    }

    /// The score of `position`, which is the one at `ply`.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        let (network, blocks) = (&*self.network, self.network.blocks);
        while self.ready < ply {
            let (before, after) = self.units[2 * blocks * self.ready..].split_at_mut(2 * blocks);
            self.ready += 1;
            let change = self.changes[self.ready];
            for view in Color::ALL {
                let start = view as usize * blocks;
                let (to, from) = (&mut after[start..][..blocks], &before[start..][..blocks]);
                let (on, off) = (network.row(view, change.on), network.row(view, change.off));
                match change.captured {
                    [0, _] => switch(to, from, on, [off]),
                    [placing, count] => {
                        switch(
                            to,
                            from,
                            on,
                            [off, network.row(view, placing), network.row(view, count)],
                        );
                    }
                }
            }
        }
        let score = network.score(position, &self.units[2 * blocks * ply..][..2 * blocks]);
        debug_assert!(!position.key().is_multiple_of(64) || score == network.evaluate(position));
        score
    }
}
