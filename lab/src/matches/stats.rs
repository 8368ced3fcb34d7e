//! Elo and the sequential test, from the results of pairs of games.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;
/// The normalised Elo of a lead of one standard deviation of a game's score: 800 / ln 10.
const NORMALISED: f64 = 347.435_586;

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

    /// The same on a scale that does not shrink as draws grow. `None` if all pairs ended alike.
    pub fn normalised_elo(&self) -> Option<(f64, f64)> {
        let (mean, variance) = mean_and_its_variance(self.0.map(f64::from));
        let games = 2.0 * f64::from(self.pairs());
        let elo = NORMALISED * (mean - 0.5) / (games * variance).sqrt();
        (variance > 0.0).then(|| (elo, NORMALISED * Z_95 / games.sqrt()))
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

/// The two Elo differences that a test decides between.
#[derive(Clone, Copy, Debug)]
pub struct Hypotheses([f64; 2]);

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Scale {
    Logistic,
    #[value(alias = "normalized")]
    Normalised,
}

/// A sequential test, with its chances of a false yes and of a false no.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub hypotheses: Hypotheses,
    pub scale: Scale,
    pub alpha: f64,
    pub beta: f64,
}

impl Sprt {
    /// The test ends when the ratio reaches one of these.
    fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        // Half a pair in each empty class keeps a few equal results from looking like certainty.
        let counts = pairs.0.map(|n| f64::from(n).max(0.5));
        let (mean, variance) = mean_and_its_variance(counts);
        let deviation = (2.0 * counts.iter().sum::<f64>() * variance).sqrt();
        let [score0, score1] = self.hypotheses.0.map(|elo| match self.scale {
            Scale::Logistic => score_of(elo),
            Scale::Normalised => 0.5 + deviation * elo / NORMALISED,
        });
        (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
    }

    /// Whether the second hypothesis is accepted, once the test has ended.
    pub fn verdict(&self, pairs: &Pentanomial) -> Option<bool> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr <= lower || llr >= upper).then_some(llr > 0.0)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([elo0, elo1], [lower, upper]) = (self.hypotheses.0, self.bounds());
        let scale = if matches!(self.scale, Scale::Normalised) { " normalised" } else { "" };
        write!(f, "SPRT of {elo0} against {elo1}{scale}, bounds ")?;
        if self.alpha == self.beta {
            write!(f, "+/-{upper:.2}")
        } else {
            write!(f, "{lower:.2} and {upper:.2}")
        }
    }
}

impl FromStr for Hypotheses {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Hypotheses> {
        let (elo0, elo1) = text.split_once(',').context("give two Elo values, as in 0,10")?;
        let (elo0, elo1): (f64, f64) = (elo0.trim().parse()?, elo1.trim().parse()?);
        ensure!(elo0 < elo1 && (elo1 - elo0).is_finite(), "ELO0 must be below ELO1, both finite");
        Ok(Hypotheses([elo0, elo1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(elo0: f64, elo1: f64) -> Sprt {
        Sprt {
            hypotheses: Hypotheses([elo0, elo1]),
            scale: Scale::Logistic,
            alpha: 0.05,
            beta: 0.05,
        }
    }

    /// The values are worked out from the single pairs, as for the next test.
    #[test]
    fn the_normalised_scale_and_the_error_rates_count() {
        let pairs = Pentanomial([30, 200, 500, 260, 45]);
        let (elo, error) = pairs.normalised_elo().unwrap();
        let normalised = Sprt { scale: Scale::Normalised, ..sprt(0.0, 5.0) };
        let actual = [elo, error, normalised.llr(&pairs)];
        assert!(
            actual.iter().zip([25.0595, 14.9671, 1.9343]).all(|(a, b)| (a - b).abs() < 1e-3),
            "{actual:?}"
        );
        assert_eq!(normalised.verdict(&pairs), None);
        assert_eq!(Sprt { alpha: 0.2, ..normalised }.verdict(&pairs), Some(true));
        assert_eq!(Sprt { beta: 0.2, ..normalised }.verdict(&pairs), None);
    }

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
            let actual = [elo, error, sprt(elo0, elo1).llr(&pairs)];
            assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{actual:?}");
        }
    }

    #[test]
    fn one_sided_results_give_no_elo_but_end_the_test() {
        let sprt = sprt(0.0, 10.0);
        assert_eq!(Pentanomial::default().elo(), None);
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo(), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 0, 0, 3])), None);
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 0, 0, 40])), Some(true));
        assert_eq!(sprt.verdict(&Pentanomial([40, 0, 0, 0, 0])), Some(false));
        assert_eq!(sprt.verdict(&Pentanomial([0, 0, 500, 0, 0])), Some(false));
    }
}
