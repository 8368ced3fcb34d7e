//! How far to trust what a survey says of a margin, given what it says of all the others.

use qipan::search::Margin;

/// Where the games put a margin's best value.
pub struct Estimate {
    pub margin: &'static Margin,
    /// Half the distance between two values that were tried.
    pub step: f64,
    /// From the value of the source.
    pub steps: f64,
    /// Of `steps`.
    pub variance: f64,
}

impl Estimate {
    /// The likeliest best value, if those of the source are about `doubt` steps from theirs.
    pub fn best(&self, doubt: f64) -> f64 {
        let share = doubt.powi(2) / (doubt.powi(2) + self.variance);
        let (low, high) = self.margin.range.clone().into_inner();
        (f64::from(self.margin.default) + share * self.steps * self.step)
            .clamp(low.into(), high.into())
    }
}

/// The doubt that best explains the scatter of the `estimates`. That of margins which are well
/// tuned is mostly noise, and following it would make them worse.
pub fn doubt(estimates: &[Estimate]) -> f64 {
    let misfit = |doubt: f64| -> f64 {
        let term = |estimate: &Estimate| {
            let variance = doubt.powi(2) + estimate.variance;
            variance.ln() + estimate.steps.powi(2) / variance
        };
        estimates.iter().map(term).sum()
    };
    let doubts = (2..=40).map(|twentieths| f64::from(twentieths) / 20.0);
    doubts.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).expect("the range is not empty")
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::learning::rng_for;
    use crate::xiangqi::survey::plan::margin_named;

    #[test]
    fn the_best_values_are_nearer_the_truth_than_the_games_or_the_source() {
        let (margin, mut rng) = (margin_named("probcut").unwrap(), rng_for(1, 1));
        let mut unit_noise = || rng.random_range(-1.0..1.0) * 3f64.sqrt();
        for spread in [0.3, 1.0] {
            let truths: Vec<f64> = (0..2_000).map(|_| spread * unit_noise()).collect();
            let measured = |truth| Estimate {
                margin,
                step: 1.0,
                steps: truth + 0.5 * unit_noise(),
                variance: 0.25,
            };
            let estimates: Vec<_> = truths.iter().map(measured).collect();
            let found = doubt(&estimates);
            assert!((found - spread).abs() < 0.07, "{found}");
            let error = |doubt| -> f64 {
                let bests = estimates.iter().map(|it| it.best(doubt) - f64::from(margin.default));
                bests.zip(&truths).map(|(best, truth)| (best - truth).powi(2)).sum()
            };
            assert!(error(found) < 0.9 * error(0.0).min(error(1e6)));
        }
    }
}
