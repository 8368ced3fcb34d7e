//! Counting the results of games.

use std::ops::AddAssign;

use crate::game::{GameResult, Side};
use crate::xiangqi::Color;

/// How some games went for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games that it won.
    pub wins: u32,
    /// The drawn games.
    pub draws: u32,
    /// The games that it lost.
    pub losses: u32,
    /// The games with no result.
    pub undecided: u32,
}

impl Tally {
    /// All the games.
    pub fn games(self) -> u64 {
        self.counts().into_iter().map(u64::from).sum()
    }

    /// The points for each game with a result, from 0 to 1, if there is any.
    pub fn score(self) -> Option<f64> {
        let decided = self.games() - u64::from(self.undecided);
        (decided > 0).then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / decided as f64)
    }

    /// The place in [`counts`](Tally::counts) of a game with this result.
    pub(crate) fn column(result: Option<GameResult>, mover: Color) -> usize {
        match result {
            Some(GameResult::Win(winner)) if winner == Side::from(mover) => 0,
            Some(GameResult::Draw) => 1,
            Some(GameResult::Win(_)) => 2,
            None => 3,
        }
    }

    pub(crate) fn counts(self) -> [u32; 4] {
        [self.wins, self.draws, self.losses, self.undecided]
    }

    pub(crate) fn of_counts([wins, draws, losses, undecided]: [u32; 4]) -> Tally {
        Tally { wins, draws, losses, undecided }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        let (own, other) = (self.counts(), other.counts());
        *self = Tally::of_counts([0, 1, 2, 3].map(|at| own[at].saturating_add(other[at])));
    }
}
