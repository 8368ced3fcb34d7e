//! `lab effects`: what each factor of a survey was worth, after paying for its time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use qipan::search::Margin;

use super::plan::{NODES, around, margin_named};
use super::{GAME, HEADER, PLAN};
use crate::learning::checkpoint::write_whole;
use crate::text;

/// The Elo of a whole point a game, at the slope that it has between equals.
const ELO_PER_POINT: f64 = 695.0;
/// What is assumed of a margin before any game: a step from its best value to either of those
/// tried costs this Elo, and the value of the source is about so many steps from the best.
const COST_OF_A_STEP: f64 = 0.9;
const DOUBT: f64 = 1.2;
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
    squares: f64,
    doublings: f64,
}

impl Tally {
    fn elo(&self) -> f64 {
        ELO_PER_POINT * self.gain / self.games
    }

    fn deviation(&self) -> f64 {
        ELO_PER_POINT * self.squares.sqrt().max(0.5) / self.games
    }

    /// Of the time for a move.
    fn doublings(&self) -> f64 {
        self.doublings / self.games
    }

    fn net_elo(&self, per_doubling: f64) -> f64 {
        self.elo() - per_doubling * self.doublings()
    }
}

/// By a factor's name, and then its two values.
#[derive(Default)]
struct Tallies(BTreeMap<[String; 3], Tally>);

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
                // A rare long search would drown the small differences in time.
                let (gain, doublings) = (points? - expected?, doublings?.clamp(-1.5, 1.5));
                for (factor, choice) in factors.iter().zip(choices.bytes()) {
                    if factor[1] != factor[2] {
                        let sign = if choice == b'1' { 1.0 } else { -1.0 };
                        let tally = self.0.entry(factor.clone()).or_default();
                        tally.games += 1.0;
                        tally.gain += sign * gain;
                        tally.squares += gain * gain;
                        tally.doublings += sign * doublings;
                    }
                }
            }
            _ => bail!("it is neither a plan nor a game of the plan before it"),
        }
        Ok(())
    }

    fn elo_per_doubling(&self) -> Result<f64> {
        let tally = self.0.iter().find(|(factor, _)| factor[0] == NODES).map(|(_, tally)| tally);
        let tally = tally.filter(|tally| tally.games >= FEWEST_GAMES && tally.doublings > 0.0);
        let tally = tally.with_context(|| format!("it takes at least {FEWEST_GAMES} games"))?;
        Ok(tally.elo() / tally.doublings())
    }

    /// The likeliest best value of `margin`, if its strength is a parabola, and the usual step.
    fn best(&self, margin: &Margin, per_doubling: f64) -> Option<(f64, f64)> {
        let rows = self.0.iter().filter(|(factor, _)| factor[0] == margin.name);
        let rows: Vec<(f64, f64, _)> = rows
            .filter_map(|([_, low, high], tally)| {
                Some((low.parse().ok()?, high.parse().ok()?, tally))
            })
            .collect();
        let step = rows.iter().map(|(low, high, _)| (high - low).abs() / 2.0).reduce(f64::max)?;
        let mut weight = (DOUBT * step).powi(-2);
        let mut sum = weight * f64::from(margin.default);
        for (low, high, tally) in rows {
            // The Elo that the pair would show for each unit that the best lies above its middle.
            let slope = 2.0 * COST_OF_A_STEP * (high - low) / (step * step);
            let trust = (slope / tally.deviation()).powi(2);
            sum += trust * (low.midpoint(high) + tally.net_elo(per_doubling) / slope);
            weight += trust;
        }
        let range = margin.range.clone().into_inner();
        Some(((sum / weight).clamp(range.0.into(), range.1.into()), step))
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut tallies = Tallies::default();
    settings.trials.iter().try_for_each(|path| tallies.read(path))?;
    let per_doubling = tallies.elo_per_doubling()?;
    say!("twice the time is worth {per_doubling:.0} Elo");
    say!(
        "{:48}{:>8}{:>8}{:>8}{:>16}{:>8}",
        "factor",
        "games",
        "Elo",
        "time",
        "at equal time",
        "best"
    );
    let mut next = BTreeMap::new();
    for (factor, tally) in &tallies.0 {
        let margin = margin_named(&factor[0]);
        let best = margin.and_then(|margin| tallies.best(margin, per_doubling));
        if let Some((margin, (best, step))) = margin.zip(best) {
            next.insert(margin.name, around(margin, best, step));
        }
        say!(
            "{:48}{:8}{:+8.1}{:+7.1}%{:>16}{:>8}",
            factor.join(" "),
            tally.games,
            tally.elo(),
            100.0 * (tally.doublings().exp2() - 1.0),
            format!("{:+.1} +/- {:.1}", tally.net_elo(per_doubling), 1.96 * tally.deviation()),
            best.map_or(String::new(), |(best, _)| format!("{best:.0}")),
        );
    }
    let plan: String =
        next.iter().map(|(name, [low, high])| format!("{name} {low} {high}\n")).collect();
    settings.next.as_ref().map_or(Ok(()), |path| write_whole(path, plan.as_bytes()))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::learning::rng_for;

    #[test]
    fn a_gain_is_found_through_noise_and_one_bought_with_time_is_not() {
        let (mut tallies, mut factors, mut rng) = (Tallies::default(), Vec::new(), rng_for(1, 1));
        tallies.add("plan nodes 88 113 probcut 200 260 singular 20 30", &mut factors).unwrap();
        for _ in 0..20_000 {
            let choices = [(); 3].map(|()| rng.random_range(0..2));
            let [nodes, probcut, singular] = choices.map(|choice| f64::from(2 * choice - 1));
            let doublings = 0.4 * nodes + 0.2 * singular;
            let elo = 100.0 * doublings - 15.0 * probcut;
            let points = 0.5 + elo / ELO_PER_POINT + rng.random_range(-0.3..0.3);
            let choices = choices.map(|choice| choice.to_string()).concat();
            tallies.add(&format!("game 0.5 {points} {doublings} {choices}"), &mut factors).unwrap();
        }
        let per_doubling = tallies.elo_per_doubling().unwrap();
        assert!((per_doubling - 100.0).abs() < 8.0);
        let nets: Vec<_> = tallies.0.values().map(|tally| tally.net_elo(per_doubling)).collect();
        assert!((nets[1] + 15.0).abs() < 3.0 && nets[2].abs() < 3.0, "{nets:?}");
        assert!(tallies.best(margin_named("probcut").unwrap(), per_doubling).unwrap().0 < 200.0);
    }

    #[test]
    fn a_game_must_fit_its_plan() {
        let (mut tallies, mut factors) = (Tallies::default(), Vec::new());
        tallies.add("plan nodes 88 113", &mut factors).unwrap();
        for line in ["game 0.5 1 0 10", "game 0.5 NaN 0 1", "game 0.5", "plan nodes 88"] {
            assert!(tallies.add(line, &mut factors).is_err(), "{line}");
        }
        assert!(tallies.elo_per_doubling().is_err());
    }
}
