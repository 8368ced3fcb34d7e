//! Varied play at full depth: each root move seems better than it is by a random amount.

use super::Window;
use super::score::MAX_EVAL;
use crate::hash::Dice;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Randomness {
    /// The largest favour.
    pub points: u16,
    pub seed: u64,
}

impl Randomness {
    /// Deals out favours in the position with this key.
    pub fn dealer(self, key: u64) -> impl FnMut() -> Favour {
        let mut dice = Dice::new(self.seed ^ key.rotate_left(32));
        move || Favour(dice.below(u64::from(self.points) + 1) as i32)
    }
}

/// The points added to one move's estimates. A forced result gets none.
#[derive(Clone, Copy)]
pub(super) struct Favour(i32);

impl Favour {
    pub fn add_to(self, score: i32) -> i32 {
        shifted(score, self.0)
    }

    pub fn take_from(self, score: i32) -> i32 {
        shifted(score, -self.0)
    }

    /// The true scores that seem to lie in `window`.
    pub fn true_window(self, window: Window) -> Window {
        let alpha = self.take_from(window.alpha);
        Window { alpha, beta: self.take_from(window.beta).max(alpha + 1) }
    }
}

fn shifted(score: i32, points: i32) -> i32 {
    if score.abs() > MAX_EVAL { score } else { (score + points).clamp(-MAX_EVAL, MAX_EVAL) }
}
