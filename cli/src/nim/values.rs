//! `qipan nim values`.

use std::io::{BufWriter, Write};

use super::game::{Game, number};

const NOTES: &str = "\
Examples:
  qipan nim values --rule grundy --count 20
  qipan nim values --rule octal:0.354 --count 1000001 --last 1";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES, allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    game: Game,
    /// Covers the heaps from 0 to N-1
    #[arg(long, value_name = "N", value_parser = number)]
    count: u64,
    /// Prints only the last K values
    #[arg(long, value_name = "K", value_parser = number)]
    last: Option<u64>,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut solver, progress) = options.game.solver()?;
    let first = options.last.map_or(0, |last| options.count.saturating_sub(last));
    let values = solver.values(first..options.count)?;
    drop(progress);
    let (mut out, mut separator) = (BufWriter::new(out), "");
    for value in values {
        write!(out, "{separator}{value}")?;
        separator = " ";
    }
    writeln!(out)?;
    Ok(out.flush()?)
}
