//! `lab effects`: what each factor of a survey was worth, after paying for its time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nalgebra::{Matrix3, Vector3};
use qipan::search::Margin;
use qipan::xiangqi::MARGINS;

use super::estimate::{self, Estimate};
use super::plan::{NODES, around};
use super::{GAME, HEADER, PLAN};
use crate::learning::checkpoint::write_whole;
use crate::text;

/// The Elo of a whole point a game, at the slope that it has between equals.
const ELO_PER_POINT: f64 = 695.0;
/// A step from a margin's best value to either of those tried is assumed to cost this Elo.
const COST_OF_A_STEP: f64 = 0.9;
/// With fewer games, the worth of time is too rough to charge for.
const FEWEST_GAMES: f64 = 500.0;

#[derive(clap::Args)]
pub struct Settings {
    /// The `.trials` files of `lab datagen --vary`
    #[arg(required = true)]
    trials: Vec<PathBuf>,
    /// Write a plan with each margin's values around its best one
    #[arg(long, value_name = "PLAN")]
    next: Option<PathBuf>,
}

/// Sums over games, for the side that had a factor's second value.
#[derive(Clone, Copy, Default)]
struct Tally {
    games: f64,
    /// Points above those that the start promised.
    gain: f64,
    /// Points above a half.
    lead: f64,
    /// Of the time for a move.
    doublings: f64,
}

/// The sums of the products of each game's gain, lead and doublings.
#[derive(Default)]
struct Scatter {
    games: f64,
    products: [[f64; 3]; 3],
}

/// How to judge a [`Tally`].
#[derive(Clone, Copy)]
struct Scale {
    /// The doublings that come with a point of lead. The side that is losing thinks longer, which
    /// is no cost of the factor that made it lose.
    haste: f64,
    elo_per_doubling: f64,
    /// Of one game's Elo at equal time.
    deviation: f64,
}

impl Tally {
    fn elo(&self) -> f64 {
        ELO_PER_POINT * self.gain / self.games
    }

    fn doublings(&self, haste: f64) -> f64 {
        (self.doublings - haste * self.lead) / self.games
    }

    fn net_elo(&self, scale: Scale) -> f64 {
        self.elo() - scale.elo_per_doubling * self.doublings(scale.haste)
    }

    fn deviation(&self, scale: Scale) -> f64 {
        scale.deviation / self.games.sqrt()
    }
}

#[derive(Default)]
struct Tallies {
    /// By a factor's name, and then its two values.
    factors: BTreeMap<[String; 3], Tally>,
    scatter: Scatter,
}

impl Tallies {
    fn read(&mut self, path: &Path) -> Result<()> {
        let is_known =
            text::lines(&text::read(path)?).next().is_some_and(|(_, line)| line == HEADER);
        ensure!(is_known, "{} does not begin with {HEADER:?}", path.display());
        let mut factors = Vec::new();
        text::parse_file(path, |line| self.add(line, &mut factors)).map(drop)
    }

    fn add(&mut self, line: &str, factors: &mut Vec<[String; 3]>) -> Result<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            [PLAN, ref rest @ ..] if rest.len().is_multiple_of(3) => {
                *factors = rest.as_chunks().0.iter().map(|words| words.map(String::from)).collect();
            }
            [GAME, expected, points, doublings, choices] if choices.len() == factors.len() => {
                let [expected, points, doublings] = [expected, points, doublings].map(|word| {
                    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
                    number.with_context(|| format!("{word:?} is no number"))
                });
                let (expected, points) = (expected?, points?);
                // A rare long search would drown the small differences in time.
                let game @ [gain, lead, doublings] =
                    [points - expected, points - 0.5, doublings?.clamp(-1.5, 1.5)];
                self.scatter.games += 1.0;
                for (row, left) in self.scatter.products.iter_mut().zip(game) {
                    row.iter_mut().zip(game).for_each(|(sum, right)| *sum += left * right);
                }
                for (factor, choice) in factors.iter().zip(choices.bytes()) {
                    if factor[1] != factor[2] {
                        let sign = if choice == b'1' { 1.0 } else { -1.0 };
                        let tally = self.factors.entry(factor.clone()).or_default();
                        tally.games += 1.0;
                        tally.gain += sign * gain;
                        tally.lead += sign * lead;
                        tally.doublings += sign * doublings;
                    }
                }
            }
            _ => bail!("it is neither a plan nor a game of the plan before it"),
        }
        Ok(())
    }

    fn scale(&self) -> Result<Scale> {
        let Scatter { games, products } = self.scatter;
        let haste = products[1][2] / products[1][1].max(1.0);
        let nodes = self.factors.iter().find(|(factor, _)| factor[0] == NODES).map(|found| found.1);
        let nodes = nodes.filter(|it| it.games >= FEWEST_GAMES && it.doublings(haste) > 0.0);
        let nodes = nodes.with_context(|| format!("it takes at least {FEWEST_GAMES} games"))?;
        let elo_per_doubling = nodes.elo() / nodes.doublings(haste);
        let weights = Vector3::new(ELO_PER_POINT, elo_per_doubling * haste, -elo_per_doubling);
        let variance = weights.dot(&(Matrix3::from(products) * weights)) / games;
        Ok(Scale { haste, elo_per_doubling, deviation: variance.max(1.0).sqrt() })
    }

    /// Where the games alone put the best value of `margin`, if its strength is a parabola.
    fn estimate(&self, margin: &'static Margin, scale: Scale) -> Option<Estimate> {
        let rows = self.factors.iter().filter(|(factor, _)| factor[0] == margin.name);
        let rows: Vec<(f64, f64, _)> = rows
            .filter_map(|([_, low, high], tally)| {
                Some((low.parse().ok()?, high.parse().ok()?, tally))
            })
            .collect();
        let step = rows.iter().map(|(low, high, _)| (high - low).abs() / 2.0).reduce(f64::max)?;
        let (mut sum, mut weight) = (0.0, 0.0);
        for (low, high, tally) in rows {
            // The Elo that the pair would show for each step that the best lies above its middle.
            let slope = 2.0 * COST_OF_A_STEP * (high - low) / step;
            let trust = (slope / tally.deviation(scale)).powi(2);
            let middle = (low.midpoint(high) - f64::from(margin.default)) / step;
            sum += trust * (middle + tally.net_elo(scale) / slope);
            weight += trust;
        }
        let estimate = Estimate { margin, step, steps: sum / weight, variance: weight.recip() };
        estimate.steps.is_finite().then_some(estimate)
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut tallies = Tallies::default();
    settings.trials.iter().try_for_each(|path| tallies.read(path))?;
    let scale = tallies.scale()?;
    say!("twice the time is worth {:.0} Elo", scale.elo_per_doubling);
    say!(
        "{:48}{:>8}{:>8}{:>8}{:>16}{:>8}",
        "factor",
        "games",
        "Elo",
        "time",
        "at equal time",
        "best"
    );
    let estimates: Vec<_> = MARGINS.iter().filter_map(|it| tallies.estimate(it, scale)).collect();
    let doubt = estimate::doubt(&estimates);
    for (factor, tally) in &tallies.factors {
        let estimate = estimates.iter().find(|estimate| estimate.margin.name == factor[0]);
        say!(
            "{:48}{:8}{:+8.1}{:+7.1}%{:>16}{:>8}",
            factor.join(" "),
            tally.games,
            tally.elo(),
            100.0 * (tally.doublings(scale.haste).exp2() - 1.0),
            format!("{:+.1} +/- {:.1}", tally.net_elo(scale), 1.96 * tally.deviation(scale)),
            estimate.map_or(String::new(), |estimate| format!("{:.0}", estimate.best(doubt))),
        );
    }
    let line = |estimate: &Estimate| {
        let [low, high] = around(estimate.margin, estimate.best(doubt), estimate.step);
        format!("{} {low} {high}\n", estimate.margin.name)
    };
    let plan: String = estimates.iter().map(line).collect();
    settings.next.as_ref().map_or(Ok(()), |path| write_whole(path, plan.as_bytes()))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::learning::rng_for;
    use crate::xiangqi::survey::plan::margin_named;

    /// A doubling is worth 100 Elo. One margin costs 15 Elo, and the other only buys strength with
    /// time. A side that is losing thinks longer.
    fn made_up_survey(games: usize, seed: u32) -> Tallies {
        let (mut tallies, mut factors, mut rng) =
            (Tallies::default(), Vec::new(), rng_for(seed, 1));
        tallies.add("plan nodes 88 113 probcut 200 260 singular 20 30", &mut factors).unwrap();
        for _ in 0..games {
            let choices = [(); 3].map(|()| rng.random_range(0..2));
            let [nodes, probcut, singular] = choices.map(|choice| f64::from(2 * choice - 1));
            let doublings = 0.2 * nodes + 0.1 * singular;
            let elo = 100.0 * doublings - 15.0 * probcut;
            let points = 0.5 + elo / ELO_PER_POINT + rng.random_range(-0.4..0.4);
            let doublings = doublings - (points - 0.5) + rng.random_range(-0.8..0.8);
            let choices = choices.map(|choice| choice.to_string()).concat();
            tallies.add(&format!("game 0.5 {points} {doublings} {choices}"), &mut factors).unwrap();
        }
        tallies
    }

    #[test]
    fn a_gain_is_found_through_noise_and_one_bought_with_time_is_not() {
        let tallies = made_up_survey(100_000, 1);
        let scale = tallies.scale().unwrap();
        assert!((scale.elo_per_doubling - 100.0).abs() < 8.0);
        let nets: Vec<_> = tallies.factors.values().map(|tally| tally.net_elo(scale)).collect();
        assert!((nets[1] + 15.0).abs() < 1.5 && nets[2].abs() < 1.5, "{nets:?}");
        let probcut = tallies.estimate(margin_named("probcut").unwrap(), scale).unwrap();
        assert!(probcut.best(1.0) < 200.0);
    }

    #[test]
    fn the_error_bar_is_as_wide_as_the_errors() {
        let squared_error = |seed| {
            let tallies = made_up_survey(1_000, seed);
            let (scale, probcut) =
                (tallies.scale().unwrap(), tallies.factors.values().nth(1).unwrap());
            ((probcut.net_elo(scale) + 15.0) / probcut.deviation(scale)).powi(2)
        };
        let mean = (0..300).map(squared_error).sum::<f64>() / 300.0;
        assert!((0.8..1.25).contains(&mean), "{mean}");
    }

    #[test]
    fn a_game_must_fit_its_plan() {
        let (mut tallies, mut factors) = (Tallies::default(), Vec::new());
        tallies.add("plan nodes 88 113", &mut factors).unwrap();
        for line in ["game 0.5 1 0 10", "game 0.5 NaN 0 1", "game 0.5", "plan nodes 88"] {
            assert!(tallies.add(line, &mut factors).is_err(), "{line}");
        }
        assert!(tallies.scale().is_err());
    }
}
