//! A game through the network. Units are updated move by move as in the engine, and the slopes
//! return by the same way.

use std::sync::LazyLock;

use qipan::Game;
use qipan::gomoku::training::{
    self, HEAD_ROWS, LANES, POINTS_PER_LOGIT, ROLES, UNITS, URGENCY_PER_LOGIT, rows_by_pattern,
};
use qipan::gomoku::{Evaluator, Gomoku, Point, Size, Stone};

use super::head::{Pass, Units, active, dot, gated};
use super::targets::targets;
use super::weights::Weights;
use crate::gomoku::shard::{DECISIVE, Ply, ScoredGame};
use crate::learning::vectors::{Matrix, add, vectorised};

const SIDE: usize = Size::MAX_SIDE as usize;

/// By rule and pattern.
static ROWS: LazyLock<[Vec<[[u16; 2]; 2]>; ROLES.len()]> =
    LazyLock::new(|| ROLES.map(rows_by_pattern));

/// What the network says of one position.
pub struct Sample<'a> {
    pub logit: f32,
    pub target: f32,
    /// The chances of the candidates, row by row, and which was best. None in a lost position.
    pub choice: Option<(&'a [f32], usize)>,
}

/// Where a version of a point's units came from.
enum Origin {
    EmptyBoard([usize; 4]),
    Change { from: usize, old: usize, new: usize },
}

/// What happened to the sums, in order.
enum Event {
    /// A version took the place of the one that it came from.
    Changed(usize),
    Covered(usize),
    /// A head took them, and these are the slopes by them.
    Judged(usize),
}

/// Memory that is kept from game to game.
#[derive(Default)]
pub struct Walker {
    /// Black's units, then white's.
    versions: Vec<Units>,
    origins: Vec<Origin>,
    slopes: Vec<Units>,
    events: Vec<Event>,
    judgements: Vec<Units>,
    chances: Vec<f32>,
}

struct Walk<'a> {
    memory: &'a mut Walker,
    rows: &'a [[f32; UNITS]],
    by_pattern: &'a [[[u16; 2]; 2]],
    empty: Gomoku,
    current: [[Option<u32>; SIDE]; SIDE],
    sums: Units,
}

/// From black's units first to the mover's first, or back.
#[inline(always)]
fn for_mover(mut units: Units, mover: Stone) -> Units {
    if mover == Stone::White {
        let (black, white) = units.split_at_mut(UNITS);
        black.swap_with_slice(white);
    }
    units
}

impl Walker {
    /// Shows `observe` each quiet position. With a `gradient`, adds the slopes of the value's loss
    /// and of that share of the policy's.
    pub fn walk(
        &mut self,
        [rows, heads]: [&Matrix; 2],
        game: &ScoredGame,
        lambda: f32,
        mut gradient: Option<(&mut Weights, f32)>,
        mut observe: impl FnMut(Sample<'_>),
    ) {
        let rule = ROLES.iter().position(|&(rule, _)| rule == game.rule).expect("it is learned");
        let mut board = Gomoku::new(game.size, game.rule);
        self.versions.clear();
        self.origins.clear();
        self.slopes.clear();
        self.events.clear();
        self.judgements.clear();
        let mut walk = Walk {
            memory: self,
            rows: rows.cells().as_chunks().0,
            by_pattern: &ROWS[rule],
            empty: board.clone(),
            current: [[None; SIDE]; SIDE],
            sums: [0.0; LANES],
        };
        let (heads, targets) = (heads.cells().as_chunks::<LANES>().0, targets(game, lambda));
        vectorised(
            #[inline(always)]
            || {
                for (ply, point) in game.moves().enumerate() {
                    if let Some(at) = ply.checked_sub(game.opening.len())
                        && let Some(is_threatened) = training::is_threatened(&board)
                    {
                        let role = ROLES[rule].1[board.side_to_move() as usize];
                        let first = (2 * role + usize::from(is_threatened)) * HEAD_ROWS;
                        let gradient = gradient.as_mut().map(|([_, heads], share)| {
                            (&mut heads.cells_mut().as_chunks_mut().0[first..], *share)
                        });
                        let lesson = (game.plies[at], targets[at]);
                        walk.judge(&board, &heads[first..], lesson, gradient, &mut observe);
                    }
                    walk.follow(&board, point);
                    board.play(point).expect("the reader checked every move");
                }
                if let Some(([rows, _], _)) = gradient {
                    walk.back(rows.cells_mut().as_chunks_mut().0);
                }
            },
        );
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn add_pattern(&self, units: &mut Units, pattern: usize, sign: f32) {
        for (units, rows) in
            units.as_chunks_mut::<UNITS>().0.iter_mut().zip(self.by_pattern[pattern])
        {
            add(units, &self.rows[usize::from(rows[0])], sign);
            add(units, &self.rows[usize::from(rows[1])], sign);
        }
    }

    #[inline(always)]
    fn push(&mut self, point: Point, units: Units, origin: Origin) -> usize {
        let version = self.memory.versions.len();
        self.memory.versions.push(units);
        self.memory.origins.push(origin);
        self.memory.slopes.push([0.0; LANES]);
        self.current[usize::from(point.y())][usize::from(point.x())] = Some(version as u32);
        version
    }

    /// Most points are never looked at, so the first version of each waits until it is.
    #[inline(always)]
    fn version(&mut self, point: Point) -> usize {
        if let Some(version) = self.current[usize::from(point.y())][usize::from(point.x())] {
            return version as usize;
        }
        let (patterns, mut units) = (training::patterns_at(&self.empty, point), [0.0; LANES]);
        for pattern in patterns {
            self.add_pattern(&mut units, pattern, 1.0);
        }
        self.push(point, units, Origin::EmptyBoard(patterns))
    }

    #[inline(always)]
    fn follow(&mut self, board: &Gomoku, point: Point) {
        let covered = self.version(point);
        add(&mut self.sums, &active(self.memory.versions[covered]), -1.0);
        self.memory.events.push(Event::Covered(covered));
        training::changes(
            board,
            point,
            #[inline(always)]
            |near, old, new| {
                let from = self.version(near);
                let mut units = self.memory.versions[from];
                add(&mut self.sums, &active(units), -1.0);
                self.add_pattern(&mut units, old, -1.0);
                self.add_pattern(&mut units, new, 1.0);
                add(&mut self.sums, &active(units), 1.0);
                let version = self.push(near, units, Origin::Change { from, old, new });
                self.memory.events.push(Event::Changed(version));
            },
        );
    }

    #[inline(always)]
    fn judge(
        &mut self,
        board: &Gomoku,
        head: &[Units],
        (ply, target): (Ply, f32),
        gradient: Option<(&mut [Units], f32)>,
        observe: &mut impl FnMut(Sample<'_>),
    ) {
        let mover = board.side_to_move();
        let by_hand = board.evaluate() as f32 / POINTS_PER_LOGIT as f32;
        let pass = Pass::new(head, for_mover(self.sums, mover), by_hand);
        let policy = for_mover(pass.policy.0, mover);

        // A lost side only drags the game out.
        let mut moves = Vec::new();
        if ply.score > -DECISIVE {
            moves = training::urgencies(&Evaluator::hand(), board);
        }
        let best = moves.iter().position(|&(point, _)| point == ply.best);
        moves.truncate(if best.is_some() { usize::MAX } else { 0 });
        let by_hand = |urgency: i32| urgency as f32 / URGENCY_PER_LOGIT as f32;
        let mut chances = std::mem::take(&mut self.memory.chances);
        chances.clear();
        for &(point, urgency) in &moves {
            let version = self.version(point);
            let units = active(self.memory.versions[version]);
            chances.push(dot(&units, &policy) + pass.policy.1 * by_hand(urgency));
        }
        softmax(&mut chances);
        observe(Sample {
            logit: pass.logit,
            target,
            choice: best.map(|best| (&chances[..], best)),
        });

        if let Some((gradient, share)) = gradient {
            let (mut by_weights, mut by_factor) = ([0.0; LANES], 0.0);
            for (place, (&(point, urgency), chance)) in moves.iter().zip(&chances).enumerate() {
                let slope = share * (chance - f32::from(Some(place) == best));
                let version = self.version(point);
                let units = &self.memory.versions[version];
                add(&mut by_weights, &active(*units), slope);
                add(&mut self.memory.slopes[version], &gated(policy, units), slope);
                by_factor += slope * by_hand(urgency);
            }
            let by_logit = 1.0 / (1.0 + (-pass.logit).exp()) - target;
            let by_sums = pass.back(gradient, by_logit, &(for_mover(by_weights, mover), by_factor));
            self.memory.events.push(Event::Judged(self.memory.judgements.len()));
            self.memory.judgements.push(for_mover(by_sums, mover));
        }
        self.memory.chances = chances;
    }

    /// A change of the sums counts in every later judgement, and a version in those made from it.
    #[inline(always)]
    fn back(&mut self, gradient: &mut [[f32; UNITS]]) {
        let Walker { versions, origins, slopes, events, judgements, .. } = self.memory;
        let mut later = [0.0; LANES];
        for event in events.iter().rev() {
            let replaced = match *event {
                Event::Judged(at) => {
                    add(&mut later, &judgements[at], 1.0);
                    continue;
                }
                Event::Covered(version) => version,
                Event::Changed(version) => {
                    let Origin::Change { from, old, new } = origins[version] else { continue };
                    let mut slope = slopes[version];
                    add(&mut slope, &gated(later, &versions[version]), 1.0);
                    add_to_rows(gradient, self.by_pattern[new], &slope, 1.0);
                    add_to_rows(gradient, self.by_pattern[old], &slope, -1.0);
                    add(&mut slopes[from], &slope, 1.0);
                    from
                }
            };
            add(&mut slopes[replaced], &gated(later, &versions[replaced]), -1.0);
        }
        for (origin, slope) in origins.iter().zip(&*slopes) {
            if let Origin::EmptyBoard(patterns) = *origin {
                for pattern in patterns {
                    add_to_rows(gradient, self.by_pattern[pattern], slope, 1.0);
                }
            }
        }
    }
}

#[inline(always)]
fn add_to_rows(gradient: &mut [[f32; UNITS]], views: [[u16; 2]; 2], slopes: &Units, sign: f32) {
    for (slopes, rows) in slopes.as_chunks::<UNITS>().0.iter().zip(views) {
        add(&mut gradient[usize::from(rows[0])], slopes, sign);
        add(&mut gradient[usize::from(rows[1])], slopes, sign);
    }
}

#[inline(always)]
fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps slow subnormal numbers out.
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
}
