//! The two time limits, and what they leave for a search.

use std::time::Duration;

use crate::search::{Clock, Limits};

/// The time for a move if the manager sets no limit of any kind.
pub(super) const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// Kept back from each move for the pipe and the scheduler, with 3% of the turn limit.
const OVERHEAD: Duration = Duration::from_millis(5);
/// What `time_left` says in a game without a limit.
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Default)]
pub(super) struct TimeControl {
    pub turn: Option<Duration>,
    /// Zero for no limit.
    pub game: Option<Duration>,
    pub increment: Duration,
    /// The manager's last word on the time left.
    reported: Option<Duration>,
    /// The time used and the moves made since then, or since the game began.
    spent: Duration,
    moves: u32,
}

impl TimeControl {
    pub fn report(&mut self, left: Duration) {
        (self.reported, self.spent, self.moves) = (Some(left), Duration::ZERO, 0);
    }

    pub fn charge(&mut self, elapsed: Duration) {
        self.spent += elapsed;
        self.moves = self.moves.saturating_add(1);
    }

    /// A report that no move has followed was meant for the new game.
    pub fn new_game(&mut self) {
        self.reported = self.reported.filter(|_| self.moves == 0);
        (self.spent, self.moves) = (Duration::ZERO, 0);
    }

    fn left(&self) -> Option<Duration> {
        let is_unlimited = self.game == Some(Duration::ZERO);
        let left = self.reported.or(self.game)?;
        let earned = self.increment.saturating_mul(self.moves);
        (left < UNLIMITED && !(is_unlimited && left.is_zero()))
            .then(|| left.saturating_add(earned).saturating_sub(self.spent))
    }

    pub fn is_set(&self) -> bool {
        self.turn.is_some() || self.left().is_some()
    }

    /// Adds both limits, for a move whose clock has run for `elapsed`.
    pub fn limit(&self, mut limits: Limits, elapsed: Duration) -> Limits {
        if let Some(time) = self.usable_turn() {
            limits = limits.time(time.saturating_sub(elapsed));
        }
        if let Some(left) = self.left() {
            let clock = Clock::new(left.saturating_sub(elapsed)).increment(self.increment);
            limits = limits.clock(clock).overhead(OVERHEAD);
        }
        limits
    }

    /// A fixed time for a decision that takes many searches.
    pub fn allowance(&self) -> Option<Duration> {
        let share = self.left().map(|left| (left / 20).saturating_sub(OVERHEAD));
        self.usable_turn().into_iter().chain(share).min()
    }

    fn usable_turn(&self) -> Option<Duration> {
        self.turn.map(|turn| (turn / 100 * 97).saturating_sub(OVERHEAD))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn the_turn_limit_keeps_a_margin() {
        let usable = |turn| TimeControl { turn: Some(turn), ..Default::default() }.usable_turn();
        assert_eq!(usable(100 * MS), Some(92 * MS));
        assert_eq!(usable(MS), Some(Duration::ZERO));
    }

    #[test]
    fn the_game_clock_runs_with_or_without_reports() {
        let mut time = TimeControl { game: Some(900 * MS), increment: MS, ..Default::default() };
        time.charge(101 * MS);
        assert_eq!(time.left(), Some(800 * MS));
        time.report(50 * MS);
        time.new_game();
        assert_eq!(time.left(), Some(50 * MS));
        time.charge(70 * MS);
        assert_eq!(time.left(), Some(Duration::ZERO));
        time.new_game();
        assert_eq!(time.left(), Some(900 * MS));
        time.report(UNLIMITED);
        assert_eq!(time.left(), None);
    }
}
