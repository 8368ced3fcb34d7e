//! The hidden units along the line being searched. A move is noted at once, and applied later.

use std::ops::Range;
use std::sync::Arc;

use super::inputs::{Census, Change, bucket, turned};
use super::shape::View;
use super::{Network, Sketch};
use crate::network::kernel::{switch, toggle, weigh_all};
use crate::network::vector::{Block, Vector, Work, vectorised};
use crate::search::score::{MAX_EVAL, MAX_PLY};
use crate::xiangqi::eval::reach::Threats;
use crate::xiangqi::eval::{endings, with_endings};
use crate::xiangqi::{Color, Position};

const PLIES: usize = MAX_PLY + 2;
/// For a side, in the built-in network.
const USUAL_BLOCKS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Ply {
    /// The move that led here.
    change: Change,
    /// By colour.
    views: [View; 2],
    is_ready: [bool; 2],
    /// Once the units are ready.
    sketch: Option<Sketch>,
    /// If the score has come upon them.
    threats: Option<Threats>,
}

pub struct Accumulators {
    network: Arc<Network>,
    /// For each ply, Red's units and then Black's.
    units: Vec<Block>,
    plies: Box<[Ply; PLIES]>,
    has_fixed_views: bool,
    /// By view, the pieces that it last saw and their units. When a king's move changes the view,
    /// few of the pieces differ from those.
    cache: Vec<Option<(Census, Vec<Block>)>>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Accumulators {
        Accumulators {
            units: vec![Block::default(); PLIES * 2 * network.blocks()],
            plies: Box::new([Ply::default(); PLIES]),
            has_fixed_views: network.shape.set_count() == 1 && !network.shape.mirrors,
            cache: vec![None; 4 * network.shape.set_count()],
            network,
        }
    }

    pub fn begin(&mut self, root: &Position) {
        self.plies[0] = Ply { views: self.views(root), ..Ply::default() };
    }

    #[inline(always)]
    fn views(&self, position: &Position) -> [View; 2] {
        let shape = &self.network.shape;
        [shape.view(position, Color::Red), shape.view(position, Color::Black)]
    }

    /// Notes the move that leads to `position` at `ply`.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: usize, change: Change) {
        let views = if self.has_fixed_views || change.keeps_views() {
            self.plies[ply - 1].views
        } else {
            self.views(position)
        };
        self.plies[ply] = Ply { change, views, is_ready: [false; 2], sketch: None, threats: None };
    }

    /// Brings the units of `position`, which is the one at `ply`, up to date, and sketches its score.
    #[inline(always)]
    pub fn catch_up(&mut self, position: &Position, ply: usize) -> Sketch {
        vectorised(CatchUp(self, position, ply))
    }

    /// The score of `position`, which is the one at `ply`, with what is known of endings.
    /// Outside `close` it may be rough.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize, close: Range<i32>) -> i32 {
        match self.rough_score(position, ply) {
            Some(rough) if !close.contains(&rough) => rough,
            _ => vectorised(Evaluate(self, position, ply)),
        }
    }

    /// The score without the relations, if it is at hand and says anything of the whole one.
    #[inline(always)]
    pub fn rough_score(&self, position: &Position, ply: usize) -> Option<i32> {
        // The experts or a second layer can bring any score close.
        let is_telling = !endings::is_ending(position) && !self.network.shape.has_second_layer;
        Some(self.plies[ply].sketch.filter(|_| is_telling)?.rough.clamp(-MAX_EVAL, MAX_EVAL))
    }

    #[inline(always)]
    fn units_at(&self, ply: usize) -> &[Block] {
        let both = 2 * self.network.blocks();
        &self.units[both * ply..][..both]
    }

    #[inline(always)]
    pub fn known_threats(&self, ply: usize) -> Option<Threats> {
        self.plies[ply].threats
    }

    /// The usual case of [`catch_up`](Accumulators::catch_up), with loops of a known length: the built-in
    /// width, and a move that keeps the views from a position that is ready.
    #[inline(always)]
    fn advance<V: Vector>(&mut self, position: &Position, ply: usize) -> Option<Sketch> {
        let network = &*self.network;
        let [parent, child] = self.plies[ply.checked_sub(1)?..].first_chunk_mut()?;
        let earlier_bucket = usize::from(parent.sketch?.bucket);
        if network.blocks() != USUAL_BLOCKS || parent.views != child.views {
            return None;
        }
        let hidden = network.hidden.as_chunks::<USUAL_BLOCKS>().0;
        let output = network.output.as_chunks::<USUAL_BLOCKS>().0.as_chunks::<2>().0;
        let units = self.units.as_chunks_mut::<USUAL_BLOCKS>().0.as_chunks_mut::<2>().0;
        let [before, after] = units[ply - 1..].first_chunk_mut()?;
        let Change { on, off, captured: [placing, count], .. } = child.change;
        let row = |side: usize, input| &hidden[child.views[side].row(input)][..];
        let bucket = if placing == 0 {
            for side in 0..2 {
                switch::<V, _>(&mut after[side], &before[side], row(side, on), [row(side, off)]);
            }
            turned(earlier_bucket)
        } else {
            for side in 0..2 {
                let off = [row(side, off), row(side, placing), row(side, count)];
                switch::<V, _>(&mut after[side], &before[side], row(side, on), off);
            }
            bucket(position)
        };
        child.is_ready = [true; 2];
        let mover = position.side_to_move() as usize;
        let weights = |side: usize| &output[bucket][side ^ mover];
        let sums = [weigh_all::<V>(&after[0], weights(0)), weigh_all(&after[1], weights(1))];
        Some(network.sketch_of(sums, bucket))
    }

    /// Brings one side's units at `ply` up to date.
    #[inline(always)]
    fn update<V: Vector>(&mut self, position: &Position, ply: usize, side: usize) {
        let (blocks, view) = (self.network.blocks(), self.plies[ply].views[side]);
        let mut known = ply;
        while !self.plies[known].is_ready[side] {
            if known == 0 || self.plies[known - 1].views[side] != view {
                return self.refresh::<V>(position, ply, side);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            let (before, after) = self.units.split_at_mut((2 * next + side) * blocks);
            let (to, from) = (&mut after[..blocks], &before[before.len() - 2 * blocks..][..blocks]);
            let (change, row) = (self.plies[next].change, |input| self.network.row(view, input));
            match change.captured {
                [0, _] => switch::<V, _>(to, from, row(change.on), [row(change.off)]),
                [placing, count] => {
                    let off = [row(change.off), row(placing), row(count)];
                    switch::<V, _>(to, from, row(change.on), off);
                }
            }
            self.plies[next].is_ready[side] = true;
        }
    }

    #[inline(always)]
    fn refresh<V: Vector>(&mut self, position: &Position, ply: usize, side: usize) {
        let (network, view) = (&*self.network, self.plies[ply].views[side]);
        let (census, units) = self.cache[view.index()]
            .get_or_insert_with(|| (Census::default(), network.row(view, 0).to_vec()));
        for (input, is_on) in census.update(position) {
            toggle::<V>(units, network.row(view, input), is_on);
        }
        self.units[(2 * ply + side) * units.len()..][..units.len()].copy_from_slice(units);
        self.plies[ply].is_ready[side] = true;
    }
}

struct CatchUp<'a>(&'a mut Accumulators, &'a Position, usize);

impl Work for CatchUp<'_> {
    type Output = Sketch;

    #[inline(always)]
    fn run<V: Vector>(self) -> Sketch {
        let CatchUp(accumulators, position, ply) = self;
        let sketch = match accumulators.advance::<V>(position, ply) {
            Some(sketch) => sketch,
            None => vectorised(Rebuild(accumulators, position, ply)),
        };
        accumulators.plies[ply].sketch = Some(sketch);
        sketch
    }
}

/// Apart, to keep the usual case small.
struct Rebuild<'a>(&'a mut Accumulators, &'a Position, usize);

impl Work for Rebuild<'_> {
    type Output = Sketch;

    #[inline(always)]
    fn run<V: Vector>(self) -> Sketch {
        let Rebuild(accumulators, position, ply) = self;
        for side in 0..2 {
            accumulators.update::<V>(position, ply, side);
        }
        accumulators.network.sketch::<V>(position, accumulators.units_at(ply))
    }
}

struct Evaluate<'a>(&'a mut Accumulators, &'a Position, usize);

impl Work for Evaluate<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let Evaluate(accumulators, position, ply) = self;
        let known = accumulators.plies[ply].sketch;
        let sketch = known.unwrap_or_else(|| accumulators.catch_up(position, ply));
        let network = &accumulators.network;
        let (score, threats) = network.score::<V>(position, accumulators.units_at(ply), sketch);
        debug_assert!(!position.key().is_multiple_of(64) || score == network.evaluate(position));
        accumulators.plies[ply].threats = threats;
        with_endings(position, score)
    }
}
