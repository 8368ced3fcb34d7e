//! `lab mates`: how many listed mates the engine finds in time.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::{Engine, Position, Xiangqi};
use qipan::{Limits, Score};

use crate::text;

#[derive(clap::Args)]
pub struct Settings {
    /// Lines of a FEN, a tab, and the number of moves in which the side to move mates
    file: PathBuf,
    /// Seconds for each position
    #[arg(long, default_value = "1", value_parser = text::seconds)]
    time: Duration,
}

/// `None` for the header.
fn parse_line(line: &str) -> Result<Option<(Position, u8)>> {
    let mut fields = line.split('\t').map(|field| field.trim().trim_matches('"'));
    let fen = fields.next().unwrap_or_default();
    if fen.eq_ignore_ascii_case("fen") {
        return Ok(None);
    }
    let moves = fields.next().and_then(|field| field.parse().ok()).filter(|&moves| moves > 0);
    let moves = moves.context("expected a FEN, a tab, and a number of moves from 1 to 255")?;
    Ok(Some((fen.parse()?, moves)))
}

pub fn run(settings: &Settings) -> Result<()> {
    let problems: Vec<_> =
        text::parse_file(&settings.file, parse_line)?.into_iter().flatten().collect();
    ensure!(!problems.is_empty(), "{} holds no position", settings.file.display());
    let mut engine = Engine::builder().build()?;
    let mut solved = 0;
    for &(position, moves) in &problems {
        let plies = 2 * u32::from(moves) - 1;
        engine.clear();
        let report = engine
            .search(&Xiangqi::from(position), Limits::new().time(settings.time).win_in(plies));
        if report.score >= Score::WinIn(plies) {
            solved += 1;
        } else {
            let (score, depth) = (report.score, report.depth);
            say!(
                "missed {position}: mate in {moves} ({plies} plies), got {score} at depth {depth}"
            );
        }
    }
    let percent = 100.0 * f64::from(solved) / problems.len() as f64;
    say!("solved {solved} of {} ({percent:.1}%)", problems.len());
    Ok(())
}
