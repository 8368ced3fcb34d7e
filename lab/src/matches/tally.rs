//! The standing of a match.

use std::array::from_fn;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use qipan::game::{GameResult, Side};

use super::stats::{Pentanomial, Sprt};
use super::{Forfeit, engine_playing};

#[derive(Default)]
pub struct Tally {
    /// The first engine's half points, by the number of the game.
    half_points: HashMap<usize, usize>,
    /// The first engine's losses, draws and wins.
    results: [u32; 3],
    pub pairs: Pentanomial,
    /// By engine, then in the order of `Forfeit::ALL`.
    forfeits: [[u32; Forfeit::ALL.len()]; 2],
    endings: BTreeMap<String, u32>,
}

impl Tally {
    /// The results and pairs of several matches.
    pub fn sum(tallies: &[Tally]) -> Tally {
        let results = from_fn(|at| tallies.iter().map(|tally| tally.results[at]).sum());
        let pairs = from_fn(|at| tallies.iter().map(|tally| tally.pairs.0[at]).sum());
        Tally { results, pairs: Pentanomial(pairs), ..Tally::default() }
    }

    pub fn games(&self) -> usize {
        self.results.iter().sum::<u32>() as usize
    }

    pub fn has(&self, game: usize) -> bool {
        self.half_points.contains_key(&game)
    }

    /// Counts a game, unless its number was counted before.
    pub fn add(&mut self, game: usize, result: GameResult, ending: &str) {
        if self.has(game) {
            return;
        }
        let half_points = match result {
            GameResult::Draw => 1,
            GameResult::Win(side) => {
                let loser = engine_playing(!side, game);
                if let Some(kind) = Forfeit::ALL.iter().position(|kind| kind.name() == ending) {
                    self.forfeits[loser][kind] += 1;
                }
                2 * loser
            }
        };
        self.half_points.insert(game, half_points);
        self.results[half_points] += 1;
        if let Some(partner) = self.half_points.get(&(game ^ 1)) {
            self.pairs.0[half_points + partner] += 1;
        }
        *self.endings.entry(ending.to_owned()).or_default() += 1;
    }

    /// One line, from the first engine's side.
    pub fn standing(&self, sprt: Option<Sprt>) -> String {
        let [losses, draws, wins] = self.results;
        let percent = f64::from(2 * wins + draws) * 50.0 / self.games().max(1) as f64;
        let mut line = format!("{} games: +{wins} ={draws} -{losses}, {percent:.1}%", self.games());
        if let Some((elo, error)) = self.pairs.elo() {
            let _ = write!(line, ", Elo {elo:+.1} +/- {error:.1}");
        }
        if let Some(sprt) = sprt {
            let _ = write!(line, ", LLR {:.2}", sprt.llr(&self.pairs));
        }
        line
    }

    /// The pairs, how the games ended, and each engine's forfeits.
    pub fn details(&self, names: [&str; 2]) -> String {
        let list = |items: Vec<String>| items.join(", ");
        let endings = list(self.endings.iter().map(|(name, n)| format!("{name} {n}")).collect());
        let mut text = format!(
            "{} pairs by points (0, 0.5, 1, 1.5, 2): {:?}\nendings: {endings}",
            self.pairs.pairs(),
            self.pairs.0
        );
        for (name, counts) in names.into_iter().zip(self.forfeits) {
            let kinds = Forfeit::ALL.iter().zip(counts);
            // Most games have no such thing.
            let kinds = kinds.filter(|&(&kind, n)| kind != Forfeit::ForbiddenPoint || n > 0);
            let counts = list(kinds.map(|(kind, n)| format!("{} {n}", kind.name())).collect());
            let _ = write!(text, "\nforfeits by {name}: {counts}");
        }
        if let Some((elo, error)) = self.pairs.normalised_elo() {
            let _ = write!(text, "\nnormalised Elo {elo:+.1} +/- {error:.1}");
        }
        text
    }
}

/// A result as game lines spell it.
pub fn result_text(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Side::First) => "1-0",
        GameResult::Win(Side::Second) => "0-1",
        GameResult::Draw => "1/2-1/2",
    }
}

pub fn parse_result(text: &str) -> Option<GameResult> {
    [GameResult::Win(Side::First), GameResult::Win(Side::Second), GameResult::Draw]
        .into_iter()
        .find(|&result| result_text(result) == text)
}
