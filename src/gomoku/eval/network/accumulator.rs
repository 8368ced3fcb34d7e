//! Every empty point's units and their sum, along the line being searched.
//!
//! It catches up with the board only when it is asked something, so runs of fours cost it nothing.

use std::sync::Arc;

use super::RuleNetwork;
use super::inputs::{changes, patterns_at};
use crate::gomoku::board::Board;
use crate::gomoku::eval::hand::{self, Recent};
use crate::gomoku::lines::Lines;
use crate::gomoku::point::INDICES;
use crate::gomoku::point_set::PointSet;
use crate::gomoku::{Point, Stone};
use crate::network::kernel::zero;
use crate::network::vector::{Block, LANES, Vector, Work, vectorised};

/// A stone changes at most eight points on each line.
const MAX_CHANGES: usize = 32;

/// The units of a large, crowded board add up to more than 16 bits hold.
#[derive(Clone, Copy, Default)]
struct Sum([i32; LANES]);

impl Sum {
    #[inline(always)]
    fn plus<V: Vector>(mut self, units: V) -> Sum {
        self.0.iter_mut().zip(units.block().0).for_each(|(sum, unit)| *sum += i32::from(unit));
        self
    }

    #[inline(always)]
    fn clamped(&self) -> Block {
        let mut block = Block::default();
        for (unit, &sum) in block.0.iter_mut().zip(&self.0) {
            *unit = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        block
    }
}

/// A move that has been followed.
struct Step {
    point: Point,
    stone: Stone,
    /// The versions in use before it.
    versions: usize,
}

pub(in crate::gomoku) struct Accumulator {
    network: Arc<RuleNetwork>,
    lines: Lines,
    /// The moves that the root's board had, and whose turn it was.
    root: (usize, Stone),
    steps: Vec<Step>,
    /// At the root and after each step: the active units of the empty points, less those of the
    /// empty board, so that the size of the board does not count.
    sums: Vec<Sum>,
    /// A stack of the units that points have had, of which `used` are live.
    versions: Vec<Block>,
    used: usize,
    /// For each version, its point and the version that it replaced.
    replaced: Vec<(Point, u16)>,
    /// By point. Stale where a stone stands.
    current: [u16; INDICES],
    /// The head's first layer, with the key of the last board that needed it.
    summary: Option<(u64, Block)>,
}

#[inline(always)]
fn active<V: Vector>(units: V) -> V {
    units.max(zero())
}

impl Accumulator {
    pub(in crate::gomoku::eval) fn new(network: Arc<RuleNetwork>, root: &Board) -> Accumulator {
        let mut accumulator = Accumulator {
            network,
            lines: root.lines.clone(),
            root: (root.moves().len(), root.to_move),
            steps: Vec::new(),
            sums: Vec::new(),
            versions: Vec::with_capacity(root.size.area()),
            used: 0,
            replaced: Vec::new(),
            current: [0; INDICES],
            summary: None,
        };
        vectorised(SetUp(&mut accumulator, root));
        accumulator
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        vectorised(Evaluate(self, board))
    }

    #[inline(always)]
    pub fn rank(
        &mut self,
        board: &Board,
        points: PointSet,
        recent: Recent,
        take: impl FnMut(Point, i32),
    ) {
        vectorised(Rank { accumulator: self, board, points, recent, take });
    }

    #[inline(always)]
    fn summary<V: Vector>(&mut self, board: &Board) -> Block {
        if let Some((key, summary)) = self.summary
            && key == board.key
        {
            return summary;
        }
        let (earlier, first_mover) = self.root;
        let line = self.steps.iter().zip(board.moves_after(earlier));
        let shared = line.take_while(|(step, point)| step.point == *point).count();
        self.rewind(shared);
        for point in board.moves_after(earlier + shared) {
            let stone = if self.steps.len().is_multiple_of(2) { first_mover } else { !first_mover };
            self.follow::<V>(point, stone);
        }
        let summary = self.network.head(board).summary::<V>(&self.sums[self.steps.len()].clamped());
        self.summary = Some((board.key, summary));
        summary
    }

    /// Takes back all but that many `steps`.
    #[inline(always)]
    fn rewind(&mut self, steps: usize) {
        let Some(&Step { versions, .. }) = self.steps.get(steps) else { return };
        for &(point, version) in self.replaced[versions..self.used].iter().rev() {
            self.current[point.index()] = version;
        }
        self.used = versions;
        for step in &self.steps[steps..] {
            self.lines.toggle(step.point, step.stone);
        }
        self.steps.truncate(steps);
        self.sums.truncate(steps + 1);
    }

    #[inline(always)]
    fn follow<V: Vector>(&mut self, point: Point, stone: Stone) {
        if self.replaced.len() < self.used + MAX_CHANGES {
            self.versions.resize(self.used + 4 * MAX_CHANGES, Block::default());
            self.replaced.resize(self.used + 4 * MAX_CHANGES, (point, 0));
        }
        let (patterns, current) = (&self.network.patterns[..], &mut self.current);
        let (versions, replaced) = (&mut self.versions[..], &mut self.replaced[..]);
        let covered = V::load(&versions[usize::from(current[point.index()])]);
        let (mut gain, mut used) = (zero::<V>().sub(active(covered)), self.used);
        changes(
            &self.lines,
            point,
            stone,
            #[inline(always)]
            |near, old, new| {
                let version = std::mem::replace(&mut current[near.index()], used as u16);
                let before = V::load(&versions[usize::from(version)]);
                let after = before.add(V::load(&patterns[new])).sub(V::load(&patterns[old]));
                gain = gain.add(active(after)).sub(active(before));
                (versions[used], replaced[used]) = (after.block(), (near, version));
                used += 1;
            },
        );
        self.sums.push(self.sums[self.steps.len()].plus(gain));
        self.steps.push(Step { point, stone, versions: self.used });
        self.used = used;
        self.lines.toggle(point, stone);
    }
}

pub(super) struct SetUp<'a>(pub &'a mut Accumulator, pub &'a Board);

impl Work for SetUp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        #[inline(always)]
        fn units<V: Vector>(network: &RuleNetwork, lines: &Lines, point: Point) -> V {
            let mut units = zero::<V>();
            for pattern in patterns_at(lines, point) {
                units = units.add(V::load(&network.patterns[pattern]));
            }
            units
        }

        let SetUp(this, root) = self;
        let (empty, mut sum) = (Lines::new(root.size), Sum::default());
        this.versions.clear();
        for point in root.size.points() {
            sum = sum.plus(zero::<V>().sub(active(units::<V>(&this.network, &empty, point))));
            if root.lines.is_empty(point) {
                let units = units::<V>(&this.network, &root.lines, point);
                sum = sum.plus(active(units));
                this.current[point.index()] = this.versions.len() as u16;
                this.versions.push(units.block());
            }
        }
        (this.used, this.sums) = (this.versions.len(), vec![sum]);
    }
}

pub(super) struct Evaluate<'a>(pub &'a mut Accumulator, pub &'a Board);

impl Work for Evaluate<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let Evaluate(accumulator, board) = self;
        let summary = accumulator.summary::<V>(board);
        accumulator.network.head(board).score::<V>(&summary, hand::evaluate(board))
    }
}

pub(super) struct Rank<'a, F> {
    pub accumulator: &'a mut Accumulator,
    pub board: &'a Board,
    pub points: PointSet,
    pub recent: Recent,
    pub take: F,
}

impl<F: FnMut(Point, i32)> Work for Rank<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Rank { accumulator, board, points, recent, mut take } = self;
        let summary = accumulator.summary::<V>(board);
        let Accumulator { network, versions, current, .. } = &*accumulator;
        let head = network.head(board);
        let policy = head.policy::<V>(&summary);
        for point in points {
            let units = active(V::load(&versions[usize::from(current[point.index()])]));
            take(point, head.urgency(policy, units, hand::urgency(board, point, recent)));
        }
    }
}
