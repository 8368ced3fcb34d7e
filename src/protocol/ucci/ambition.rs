//! How much contempt an opponent gets, from how the game against it has gone.

use crate::search::Score;

/// Once the score has fallen by this since the first move, there is no contempt left. Beyond that it
/// turns into respect, up to half as much.
const SOBERING_FALL: i32 = 80;

/// The scores of one side's searches in a game.
#[derive(Clone, Copy, Default)]
pub(super) struct Ambition {
    first: Option<i32>,
    fall: i32,
}

impl Ambition {
    pub fn note(&mut self, score: Score) {
        if let Score::Points(points) = score {
            self.fall = *self.first.get_or_insert(points) - points;
        }
    }

    /// For the next search, if it is to be `most` against an opponent who has gained nothing.
    pub fn contempt(self, most: i32) -> i32 {
        most * (SOBERING_FALL - self.fall).clamp(-SOBERING_FALL / 2, SOBERING_FALL) / SOBERING_FALL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contempt_follows_the_fall_from_the_first_score() {
        let mut ambition = Ambition::default();
        assert_eq!(ambition.contempt(100), 100);
        let contempts = [-30, 500, -70, -110, -20_000, -30].map(|points| {
            ambition.note(Score::Points(points));
            ambition.contempt(100)
        });
        assert_eq!(contempts, [100, 100, 50, 0, -50, 100]);
    }
}
