//! What a score means for the result.

use crate::search::Score;

/// The result that the side with this engine score can expect: 1 is a sure win, and 0.5 is level.
pub fn expected_result(score: Score) -> f64 {
    score.expected_result()
}

/// The probabilities of the three results for one side. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// That side wins.
    pub win: f64,
    /// Neither does.
    pub draw: f64,
    /// That side loses.
    pub loss: f64,
}

impl Chances {
    /// Splits the expected result by Davidson's model, in which draw² is in proportion to
    /// win × loss. `level_draws` is the share of draws at a score of 0.
    pub(crate) fn new(score: Score, level_draws: f64) -> Chances {
        let expected = expected_result(score);
        let spread = expected * (1.0 - expected);
        // The root of draw² × ratio = (expected - draw / 2) × (1 - expected - draw / 2).
        let ratio = ((1.0 - level_draws) / (2.0 * level_draws.max(1e-3))).powi(2);
        let draw = 4.0 * spread / (1.0 + (1.0 + (16.0 * ratio - 4.0) * spread).max(0.0).sqrt());
        let [win, loss] = [expected, 1.0 - expected].map(|points| (points - draw / 2.0).max(0.0));
        Chances { win, draw, loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_add_up_and_agree_with_the_expected_result() {
        for level_draws in [0.01, 0.3, 0.9, 1.0] {
            assert!((Chances::new(Score::Points(0), level_draws).draw - level_draws).abs() < 1e-9);
            for score in [-20_000, -300, 1, 90, 2_000].map(Score::Points) {
                let Chances { win, draw, loss } = Chances::new(score, level_draws);
                assert!((win + draw + loss - 1.0).abs() < 1e-9);
                assert!((win + draw / 2.0 - expected_result(score)).abs() < 1e-9);
            }
        }
        assert_eq!(Chances::new(Score::LossIn(4), 0.5), Chances { win: 0.0, draw: 0.0, loss: 1.0 });
    }
}
