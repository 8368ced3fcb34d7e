//! An opponent at any level.

use std::time::Duration;

use super::{Analysis, Position, solve};
use crate::game::Game;
use crate::hash::Dice;
use crate::search::Level;

/// A move at `level`, or `None` once the game is over. `seed` varies the play from game to game.
///
/// Lower levels play at random more often. [`Level::FULL`] is perfect on 3×3, and on other boards
/// whenever [`solve`] finishes within `time`.
pub fn choose_move(position: &Position, level: Level, seed: u64, time: Duration) -> Option<usize> {
    let mut dice = Dice::new(seed ^ position.key());
    if level.lapses(&mut dice) {
        return dice.pick(&position.legal_moves().collect::<Vec<_>>());
    }
    match Analysis::of(position) {
        Ok(analysis) => dice.pick(&analysis.best_moves().collect::<Vec<_>>()),
        Err(_) => solve(position, time).best_move(),
    }
}
