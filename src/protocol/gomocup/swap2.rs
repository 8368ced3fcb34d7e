//! The Swap2 opening: proposing level positions, and choosing a colour.

use std::time::Instant;

use crate::gomoku::{Engine, Gomoku, Point};
use crate::hash::split_mix;
use crate::search::{Limits, Report, Score};

/// The random proposals that are searched. The more level half goes on to each next round.
const PROPOSALS: usize = 32;
/// A score within this gives no reason to prefer a colour.
const LEVEL: u32 = 40;

pub(super) struct Swap2<'a> {
    pub engine: &'a mut Engine,
    /// For each search, apart from its time.
    pub limits: Limits,
    pub deadline: Option<Instant>,
    /// Advances with each random choice.
    pub seed: &'a mut u64,
}

impl Swap2<'_> {
    /// The stones to add to a game of 0, 3 or 5. None means to swap, and take black.
    pub fn decide(&mut self, game: &Gomoku) -> Vec<Point> {
        let stones = game.stones().count();
        if stones == 0 {
            return self.propose(game, 3);
        }
        let report = self.search(game, if stones == 3 { 2 } else { 1 });
        if stones == 3 && imbalance(report.score) <= LEVEL {
            self.propose(game, 2)
        } else if report.score >= Score::Points(0) {
            report.best_move().into_iter().collect()
        } else {
            Vec::new()
        }
    }

    /// The `count` moves that leave the opponent the least to gain from choosing a colour.
    fn propose(&mut self, game: &Gomoku, count: usize) -> Vec<Point> {
        let mut proposals: Vec<_> = (0..PROPOSALS).map(|_| self.extend(game, count)).collect();
        while proposals.len() > 1 {
            let rounds = proposals.len().ilog2();
            let mut shares = proposals.len() as u32 * rounds;
            proposals.sort_by_cached_key(|proposal| {
                let score = self.search(proposal, shares).score;
                shares -= 1;
                imbalance(score)
            });
            proposals.truncate(proposals.len() / 2);
        }
        proposals[0].moves().skip(game.moves().len()).collect()
    }

    /// Plays random moves: anywhere on an empty board, and otherwise near a stone.
    fn extend(&mut self, game: &Gomoku, count: usize) -> Gomoku {
        let mut game = game.clone();
        for _ in 0..count {
            let stones: Vec<Point> = game.stones().map(|(point, _)| point).collect();
            let distance = |point: &Point| {
                let to = |at: &Point| at.x().abs_diff(point.x()).max(at.y().abs_diff(point.y()));
                stones.iter().map(to).min().unwrap_or(0)
            };
            let mut points = game.legal_moves();
            points.retain(|point| distance(point) <= 3);
            let point = points[self.random() as usize % points.len()];
            game.play(point).expect("five stones end no game");
        }
        game
    }

    fn random(&mut self) -> u64 {
        *self.seed = split_mix(*self.seed);
        *self.seed
    }

    /// Searches for one of `shares` equal parts of the time that is left.
    fn search(&mut self, game: &Gomoku, shares: u32) -> Report<Point> {
        let mut limits = self.limits.clone();
        if let Some(deadline) = self.deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            limits = if left.is_zero() { limits.nodes(1) } else { limits.time(left / shares) };
        }
        self.engine.search(game, limits)
    }
}

fn imbalance(score: Score) -> u32 {
    match score {
        Score::Points(points) => points.unsigned_abs(),
        Score::WinIn(_) | Score::LossIn(_) => u32::MAX,
    }
}
