//! `qipan nim period`.

use std::io::Write;

use super::game::Game;

const NOTES: &str = "\
Prints `period P preperiod Q`, where Q is the first heap from which the values repeat.

Example:
  qipan nim period --rule octal:0.77";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    game: Game,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut solver, progress) = options.game.solver()?;
    let period = solver.period()?;
    drop(progress);
    Ok(writeln!(out, "period {} preperiod {}", period.length, period.preperiod)?)
}
