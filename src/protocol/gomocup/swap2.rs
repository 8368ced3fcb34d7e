//! The Swap2 opening: proposing level positions, and choosing a colour.

use std::time::Instant;

use crate::gomoku::{Balance, Engine, Gomoku, Point};
use crate::hash::split_mix;
use crate::search::{Limits, Score};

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
        let report = self.engine.search(game, self.share(if stones == 3 { 2 } else { 1 }));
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
        *self.seed = split_mix(*self.seed);
        let found = self.engine.balance(game, Balance::new(count).seed(*self.seed), self.share(1));
        found.expect("five stones end no game").moves
    }

    /// The limits for one of `shares` equal parts of the time that is left.
    fn share(&self, shares: u32) -> Limits {
        let limits = self.limits.clone();
        match self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(left) if left.is_zero() => limits.nodes(1),
            Some(left) => limits.time(left / shares),
            None => limits,
        }
    }
}

fn imbalance(score: Score) -> u32 {
    match score {
        Score::Points(points) => points.unsigned_abs(),
        Score::WinIn(_) | Score::LossIn(_) => u32::MAX,
    }
}
