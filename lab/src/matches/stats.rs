//! Elo and the sequential test, from the results of pairs of games.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;

/// The number of pairs in which the first engine made 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    pub fn pairs(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The Elo difference and the half-width of its 95% interval, which is infinite if the interval
    /// reaches a score of 0 or 1. `None` if either engine has no point yet.
    pub fn elo(&self) -> Option<(f64, f64)> {
        let (mean, variance) = mean_and_its_variance(self.0.map(f64::from));
        let reach = Z_95 * variance.sqrt();
        let error = (elo_of(mean + reach) - elo_of(mean - reach)) / 2.0;
        (mean > 0.0 && mean < 1.0).then(|| (elo_of(mean), error))
    }
}

fn mean_and_its_variance(counts: [f64; 5]) -> (f64, f64) {
    let pairs: f64 = counts.iter().sum();
    let average = |of: &dyn Fn(f64) -> f64| {
        (0..5).map(|index| counts[index] * of(index as f64 / 4.0)).sum::<f64>() / pairs
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)) / pairs)
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential test between two logistic Elo differences, with both error rates at 5%.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05). The test ends when the ratio is this far from 0.
    pub const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        // Half a pair in each empty class keeps a few equal results from looking like certainty.
        let (mean, variance) = mean_and_its_variance(pairs.0.map(|n| f64::from(n).max(0.5)));
        let (score0, score1) = (score_of(self.elo0), score_of(self.elo1));
        (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
    }

    /// Whether `elo1` is accepted, once the test has ended.
    pub fn verdict(&self, pairs: &Pentanomial) -> Option<bool> {
        let llr = self.llr(pairs);
        (llr.abs() >= Sprt::BOUND).then_some(llr > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Sprt> {
        let (elo0, elo1) = text.split_once(',').context("give two Elo values, as in 0,10")?;
        let (elo0, elo1): (f64, f64) = (elo0.trim().parse()?, elo1.trim().parse()?);
        ensure!(elo0 < elo1 && (elo1 - elo0).is_finite(), "ELO0 must be below ELO1, both finite");
        Ok(Sprt { elo0, elo1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values come from Python's `statistics` on the single pairs, the ratio as a sum of the
    /// logarithms of normal densities.
    #[test]
    fn elo_error_and_ratio_match_independent_values() {
        let cases = [
            ([5, 20, 40, 25, 10], (0.0, 10.0), [26.1067, 34.8264, 0.6790]),
            ([30, 200, 500, 260, 45], (0.0, 5.0), [15.1154, 9.0413, 2.9744]),
            ([40, 90, 100, 50, 10], (-5.0, 0.0), [-60.5071, 21.1789, -2.6179]),
        ];
        for (counts, (elo0, elo1), expected) in cases {
            let pairs = Pentanomial(counts);
            let (elo, error) = pairs.elo().unwrap();
            let actual = [elo, error, Sprt { elo0, elo1 }.llr(&pairs)];
            assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{actual:?}");
        }
    }

    #[test]
    fn one_sided_results_give_no_elo_but_end_the_test() {
        let sprt: Sprt = "0,10".parse().unwrap();
        assert_eq!(Pentanomial::default().elo(), None);
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo(), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 0, 0, 3])), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 0, 0, 40])), Some(true));
        assert_eq!(sprt.verdict(&Pentanomial([40, 0, 0, 0, 0])), Some(false));
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 500, 0, 0])), Some(false));
    }
}
