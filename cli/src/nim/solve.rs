//! `qipan nim solve`.

use std::io::{BufWriter, Write};

use qipan::nim::OPENING;

use super::game::{Game, number};

const NOTES: &str = "\
The first line is `win` or `loss`. Each further line is a winning move.

Examples:
  qipan nim solve 3 4 5 --rule any
  qipan nim solve 1000000000000 17 --rule octal:0.77 --moves 3
  qipan nim solve 1 1 5 --rule any --misere";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES, allow_negative_numbers = true)]
pub struct Options {
    /// The sizes of the heaps
    #[arg(value_name = "HEAP", default_values_t = OPENING, value_parser = number)]
    heaps: Vec<u64>,
    #[command(flatten)]
    game: Game,
    /// The player who makes the last move loses
    #[arg(long)]
    misere: bool,
    /// The most winning moves to print
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = number)]
    moves: u64,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let (solver, progress) = options.game.solver()?;
    let mut solver = solver.misere(options.misere);
    let outcome = solver.outcome(&options.heaps)?;
    drop(progress);
    // Listing misère moves takes a larger search than the outcome, and so may be refused.
    let moves = (options.moves > 0).then(|| solver.winning_moves(&options.heaps)).transpose()?;
    let mut out = BufWriter::new(out);
    writeln!(out, "{outcome}")?;
    for (_, winning) in (0..options.moves).zip(moves.into_iter().flatten()) {
        writeln!(out, "{winning}")?;
    }
    Ok(out.flush()?)
}
