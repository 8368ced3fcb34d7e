//! What a score means for the result.

use crate::search::Score;

/// The points by which the odds of the result change by a factor of e.
const SCALE: f64 = 200.0;

/// The result that the side with this engine score can expect: 1 is a sure win, and 0.5 is level.
pub fn expected_result(score: Score) -> f64 {
    match score {
        Score::Points(points) => 1.0 / (1.0 + (-f64::from(points) / SCALE).exp()),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
    }
}
