//! `lab puzzles`: how many listed wins the gomoku solvers prove in time.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use qipan::Limits;
use qipan::gomoku::{Engine, Gomoku, Rule, Size, Solution, parse_moves};

use super::games::replay;
use crate::text;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    Fours,
    Threes,
}

#[derive(clap::Args)]
pub struct Settings {
    /// Lines that start with the moves of a position in which the side to move wins
    file: PathBuf,
    /// Take only the lines with this word after a tab
    #[arg(long, value_name = "WORD")]
    kind: Option<String>,
    /// The solver [default: the whole search]
    #[arg(long)]
    by: Option<Method>,
    /// The board
    #[arg(long, default_value = "15")]
    size: Size,
    /// The rule
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Seconds for each position
    #[arg(long, default_value = "1", value_parser = text::seconds)]
    time: Duration,
}

impl Settings {
    /// `None` for the header, and for a line of another kind.
    fn parse_line(&self, line: &str) -> Result<Option<Gomoku>> {
        let mut fields = line.split('\t').map(|field| field.trim().trim_matches('"'));
        let moves = fields.next().unwrap_or_default();
        let is_wanted = self.kind.as_ref().is_none_or(|kind| fields.any(|field| field == kind));
        if moves.eq_ignore_ascii_case("moves") || !is_wanted {
            return Ok(None);
        }
        replay(self.size, self.rule, &parse_moves(moves)?).map(Some)
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    let puzzles = text::parse_file(&settings.file, |line| settings.parse_line(line))?;
    let puzzles: Vec<_> = puzzles.into_iter().flatten().collect();
    ensure!(!puzzles.is_empty(), "{} holds no such position", settings.file.display());
    let (mut engine, mut times) = (Engine::builder().build()?, Vec::new());
    for game in &puzzles {
        engine.clear();
        let (limits, started) = (Limits::new().time(settings.time), Instant::now());
        let solution = match settings.by {
            Some(Method::Fours) => engine.solve_by_fours(game, limits),
            Some(Method::Threes) => engine.solve_by_threes(game, limits),
            None => engine.solve(game, limits),
        };
        match solution {
            Solution::Win(_) => times.push(started.elapsed()),
            other => {
                let moves: String = game.moves().map(|point| point.to_string()).collect();
                say!("missed {moves}: {other:?}");
            }
        }
    }
    let percent = 100.0 * times.len() as f64 / puzzles.len() as f64;
    say!("solved {} of {} ({percent:.1}%)", times.len(), puzzles.len());
    times.sort();
    if let Some(longest) = times.last() {
        say!("median {:.1?}, longest {longest:.1?}", times[times.len() / 2]);
    }
    Ok(())
}
