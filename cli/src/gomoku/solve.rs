//! `qipan gomoku solve`.

use std::io::Write;
use std::time::Duration;

use qipan::gomoku::{Engine, Solution};

use super::joined;
use super::position::Position;
use crate::engine::SearchOptions;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const NOTES: &str = "\
The first line is `win` with the winning line, `loss`, or `unknown`.
By fours it may also be `none`: there is no such win.
With no limit given, the search stops after 10 seconds.

Examples:
  qipan gomoku solve h8a1i8a15j9o1j10o15
  qipan gomoku solve h8 i9 h10 --rule renju --time 0.5
  qipan gomoku solve h8a1i8a15j9o1j10o15 --by threes
  qipan gomoku solve --black h8i8j9j10 --white a1a15 --to-move black
  qipan gomoku solve game.sgf --after 20";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Continuous fours (VCF)
    #[value(alias = "vcf")]
    Fours,
    /// Continuous threats (VCT): fours, threes, and moves that threaten to win by fours
    #[value(alias = "vct")]
    Threes,
}

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    position: Position,
    /// Look only for this kind of win
    #[arg(long, value_name = "THREATS", ignore_case = true, conflicts_with = "depth")]
    by: Option<Method>,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.position.game()?;
    let mut engine: Engine = options.search.engine()?;
    let limits = options.search.limits(DEFAULT_TIME);
    let solution = match options.by {
        Some(Method::Fours) => engine.solve_by_fours(&game, limits),
        Some(Method::Threes) => engine.solve_by_threes(&game, limits),
        None => engine.solve(&game, limits),
    };
    match solution {
        Solution::Win(line) if line.is_empty() => writeln!(out, "win")?,
        Solution::Win(line) => writeln!(out, "win {}", joined(&line, ""))?,
        Solution::Loss => writeln!(out, "loss")?,
        Solution::NoWin => writeln!(out, "none")?,
        _ => writeln!(out, "unknown")?,
    }
    if let Some(outcome) = game.outcome() {
        writeln!(out, "the game is over: {outcome}")?;
    }
    Ok(())
}
