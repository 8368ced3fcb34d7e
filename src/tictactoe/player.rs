//! An opponent at any level.

use std::time::Duration;

use super::{Analysis, Position, solve_until};
use crate::game::Game;
use crate::hash::Dice;
use crate::search::{Level, StopHandle};

/// A move at `level`, or `None` once the game is over. `seed` varies the play from game to game.
///
/// Lower levels play at random more often. [`Level::FULL`] is perfect on 3×3, and on other boards
/// whenever [`solve`](super::solve) finishes within `time`.
pub fn choose_move(position: &Position, level: Level, seed: u64, time: Duration) -> Option<usize> {
    choose_move_until(position, level, seed, time, &StopHandle::new())
}

/// Like [`choose_move`], but it also makes do with a guess when `handle` is stopped.
pub fn choose_move_until(
    position: &Position,
    level: Level,
    seed: u64,
    time: Duration,
    handle: &StopHandle,
) -> Option<usize> {
    let mut dice = Dice::new(seed ^ position.key());
    if level.lapses(&mut dice) {
        return dice.pick(&position.legal_moves().collect::<Vec<_>>());
    }
    match Analysis::of(position) {
        Ok(analysis) => dice.pick(&analysis.best_moves().collect::<Vec<_>>()),
        Err(_) => solve_until(position, time, handle).best_move(),
    }
}
