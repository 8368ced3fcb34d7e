//! `lab spsa`: tunes a search's margins by games between two nudged copies of the engine.
//!
//! Each pair of games nudges every margin at once, one copy's up and the other's down, and then
//! moves the margins a little towards those of the winner.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use qipan::game::{GameResult, Side};
use qipan::search::Margin;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learning::checkpoint::write_whole;
use crate::matches::{self, EngineSpec, Referee};
use crate::text;

const HEADER: &str = "# qipan margins 1";
const PAIRS: &str = "pairs";
/// Pairs between two saves.
const SAVE_INTERVAL: usize = 10;

#[derive(clap::Args)]
#[group(id = "spsa")]
pub struct Settings {
    /// The margins so far. The same command goes on from it
    #[arg(long, value_name = "FILE")]
    state: PathBuf,
    /// Tune only these margins
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// An option of both engines, as in EvalFile=best.nnue
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,
    /// The nudge, as a share of a margin's range
    #[arg(long, default_value_t = 0.15)]
    nudge: f64,
    /// The last step for each game won, as a share of the nudge. The first is four times that
    #[arg(long, default_value_t = 0.005)]
    rate: f64,
}

fn name_and_value(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("an option is NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl Settings {
    /// This very program, so that its margins are the ones that the tuner knows.
    pub fn engine(&self, game: &str) -> Result<EngineSpec> {
        let mut engine = EngineSpec::from(std::env::current_exe()?);
        engine.args = ["engine", "--game", game].map(String::from).into();
        engine.options = self.option.clone();
        Ok(engine)
    }
}

struct Dial {
    margin: &'static Margin,
    value: f64,
    /// 0 if it is not being tuned.
    nudge: f64,
}

impl Dial {
    fn bounded(&self, value: f64) -> f64 {
        value.clamp((*self.margin.range.start()).into(), (*self.margin.range.end()).into())
    }
}

struct Tuner {
    dials: Vec<Dial>,
    begun: usize,
    finished: usize,
    pairs: usize,
    rate: f64,
}

/// One pair of games: the direction of each nudge, and the margins of the two engines.
struct Trial {
    pair: usize,
    signs: Vec<f64>,
    values: Vec<[i32; 2]>,
}

impl Tuner {
    fn new(settings: &Settings, margins: &[&'static Margin], pairs: usize) -> Result<Tuner> {
        let Settings { nudge, rate, ref only, .. } = *settings;
        ensure!(nudge > 0.0 && nudge <= 0.5, "--nudge must be above 0, and at most 0.5");
        ensure!(rate > 0.0 && rate <= 1.0, "--rate must be above 0, and at most 1");
        if let Some(name) = only.iter().find(|&name| margins.iter().all(|m| m.name != name)) {
            let names: Vec<_> = margins.iter().map(|margin| margin.name).collect();
            bail!("there is no margin {name:?}, only {}", names.join(", "));
        }
        let dial = |&margin: &&'static Margin| {
            let is_tuned = only.is_empty() || only.iter().any(|name| name == margin.name);
            let width = if is_tuned { margin.range.end() - margin.range.start() } else { 0 };
            Dial { margin, value: margin.default.into(), nudge: nudge * f64::from(width) }
        };
        Ok(Tuner { dials: margins.iter().map(dial).collect(), begun: 0, finished: 0, pairs, rate })
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let first_line = text::lines(&text::read(path)?).next().map(|(_, line)| line == HEADER);
        ensure!(first_line != Some(false), "{} does not begin with {HEADER:?}", path.display());
        text::parse_file(path, |line| {
            let (name, value) = line.split_once(char::is_whitespace).context("no value")?;
            let value = value.trim();
            if name == PAIRS {
                self.finished = value.parse().with_context(|| format!("{value:?} is no count"))?;
                self.begun = self.finished;
                return Ok(());
            }
            let dial = self.dials.iter_mut().find(|dial| dial.margin.name == name);
            let dial = dial.with_context(|| format!("there is no margin {name:?}"))?;
            let number = value.parse().ok().filter(|number: &f64| number.is_finite());
            dial.value = dial.bounded(number.with_context(|| format!("{value:?} is no number"))?);
            Ok(())
        })?;
        Ok(())
    }

    fn save(&self, path: &Path) -> Result<()> {
        let rows = self.dials.iter().map(|dial| format!("{}\t{}\n", dial.margin.name, dial.value));
        let text = format!("{HEADER}\n{PAIRS}\t{}\n{}", self.finished, String::from_iter(rows));
        write_whole(path, text.as_bytes())
    }

    fn next_trial(&mut self) -> Option<Trial> {
        let pair = Some(self.begun).filter(|&pair| pair < self.pairs)?;
        self.begun += 1;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(pair as u64);
        let nudged = |dial: &Dial| {
            let sign = if rng.random() { 1.0 } else { -1.0 };
            // Rounding at random lets a margin be tuned to less than its step of 1.
            let middle = dial.value + rng.random::<f64>();
            let value = |sign: f64| dial.bounded((middle + sign * dial.nudge).floor()) as i32;
            (sign, [value(sign), value(-sign)])
        };
        let (signs, values) = self.dials.iter().map(nudged).unzip();
        Some(Trial { pair, signs, values })
    }

    /// `lead` is the first engine's wins less its losses.
    fn learn(&mut self, trial: &Trial, lead: i32) {
        let progress = self.finished as f64 / self.pairs as f64;
        let step = self.rate * (1.1 / (0.1 + progress)).powf(0.602) * f64::from(lead);
        for (dial, sign) in self.dials.iter_mut().zip(&trial.signs) {
            dial.value = dial.bounded(dial.value + step * sign * dial.nudge);
        }
        self.finished += 1;
    }
}

/// Tunes `margins` until the state holds the games asked for, and prints them.
pub fn run<R: Referee>(
    settings: &Settings,
    play: &matches::Settings,
    referee: &R,
    margins: &[&'static Margin],
) -> Result<()> {
    ensure!(play.games.is_some(), "give --games, since the steps shrink towards the last game");
    let mut tuner = Tuner::new(settings, margins, play.game_count() / 2)?;
    if settings.state.exists() {
        tuner.load(&settings.state)?;
    }
    tuner.save(&settings.state)?;
    let bar = crate::progress::bar(tuner.pairs as u64, "pairs");
    let (tuner, limits) = (Mutex::new(tuner), play.limits()?);
    let lock = || tuner.lock().expect("no game panics");
    let play_pairs = || -> Result<()> {
        let mut players = [referee.start(0)?, referee.start(1)?];
        loop {
            let Some(trial) = lock().next_trial() else { return Ok(()) };
            for (margin, values) in margins.iter().zip(&trial.values) {
                for (player, value) in players.iter_mut().zip(values) {
                    referee.set_option(player, margin.name, &value.to_string())?;
                }
            }
            let mut lead = 0;
            for own in [Side::First, Side::Second] {
                let played = referee.play(trial.pair, players.each_mut(), limits)?;
                if let Err((forfeit, cause)) = played.ending {
                    bail!("an engine forfeits ({}): {cause}", forfeit.name());
                } else if let GameResult::Win(winner) = played.result {
                    lead += if winner == own { 1 } else { -1 };
                }
                players.swap(0, 1);
            }
            let mut tuner = lock();
            tuner.learn(&trial, lead);
            bar.set_position(tuner.finished as u64);
            if tuner.finished % SAVE_INTERVAL == 0 {
                tuner.save(&settings.state)?;
            }
        }
    };
    let end = std::thread::scope(|scope| {
        let job = || play_pairs().inspect_err(|_| lock().begun = usize::MAX);
        let jobs: Vec<_> = (0..play.concurrency.get()).map(|_| scope.spawn(job)).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no game panics"))
    });
    bar.finish_and_clear();
    let tuner = lock();
    tuner.save(&settings.state)?;
    say!("{:32}{:>8}{:>8}", format!("after {} games", 2 * tuner.finished), "was", "is");
    for Dial { margin, value, .. } in &tuner.dials {
        say!("{:32}{:8}{value:8.0}", margin.name, margin.default);
    }
    end
}

#[cfg(test)]
mod tests {
    use qipan::xiangqi::MARGINS;

    use super::*;

    fn tuner(only: &[&str], pairs: usize) -> Result<Tuner> {
        let only = only.iter().map(|&name| name.into()).collect();
        let settings =
            Settings { state: PathBuf::new(), only, option: vec![], nudge: 0.15, rate: 0.02 };
        Tuner::new(&settings, MARGINS, pairs)
    }

    #[test]
    fn a_margin_finds_its_best_value_through_noise_and_the_others_stay() {
        let mut tuner = tuner(&["probcut"], 3_000).unwrap();
        let tuned = MARGINS.iter().position(|margin| margin.name == "probcut").unwrap();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        while let Some(trial) = tuner.next_trial() {
            let [first, second] = trial.values[tuned].map(|value| (value - 130).abs());
            let is_won = rng.random_bool(0.5 + f64::from(second - first) / 400.0);
            tuner.learn(&trial, if is_won { 1 } else { -1 });
        }
        for (index, dial) in tuner.dials.iter().enumerate() {
            let (best, slack) =
                if index == tuned { (130, 20.0) } else { (dial.margin.default, 0.0) };
            assert!((dial.value - f64::from(best)).abs() <= slack, "{}", dial.value);
        }
    }

    #[test]
    fn unknown_margins_and_versions_are_refused() {
        assert!(tuner(&["luck"], 1).err().unwrap().to_string().contains("no margin \"luck\""));
        let file = tempfile::NamedTempFile::new().unwrap();
        for (text, cause) in [
            ("# qipan margins 2\n", "does not begin"),
            ("# qipan margins 1\nluck\t3\n", "no margin"),
            ("# qipan margins 1\nprobcut\tNaN\n", "no number"),
        ] {
            std::fs::write(&file, text).unwrap();
            let error = tuner(&[], 1).unwrap().load(file.path()).unwrap_err();
            assert!(format!("{error:#}").contains(cause));
        }
    }
}
