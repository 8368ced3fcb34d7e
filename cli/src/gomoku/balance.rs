//! `qipan gomoku balance`.

use std::collections::HashSet;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, ensure};
use qipan::gomoku::{Balance, Engine};

use super::joined;
use super::position::Position;
use crate::engine::SearchOptions;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The search gives up after finding this many lines in a row that it has printed.
const MOST_REPEATS: u32 = 10;
const NOTES: &str = "\
Each line has the moves found, a tab, and the score after them for the side that makes the first.
The search limits are for each line. With none given, a line gets 1 second.

Examples:
  qipan gomoku balance h8i9
  qipan gomoku balance --rule renju --add 5 --count 100 --nodes 300000";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    #[command(flatten)]
    position: Position,
    /// The moves to add
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    add: u8,
    /// The different lines to find, of two moves or more
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The score to aim at
    #[arg(long, value_name = "POINTS", default_value_t = 0, allow_negative_numbers = true)]
    goal: i16,
    /// Varies the lines that are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    ensure!(options.count == 1 || options.add > 1, "--count needs --add 2 or more");
    let game = options.position.game()?;
    let mut engine: Engine = options.search.engine()?;
    let wanted = Balance::new(options.add.into()).goal(options.goal.into());
    let (mut seed, mut printed, mut repeats) = (u64::from(options.seed) << 32, HashSet::new(), 0);
    while printed.len() < options.count as usize {
        let found = engine.balance(&game, wanted.seed(seed), options.search.limits(DEFAULT_TIME));
        let found = found.context("the game ends before that many moves")?;
        seed += 1;
        repeats += 1;
        ensure!(repeats <= MOST_REPEATS, "only {} different lines were found", printed.len());
        if printed.insert(found.moves.clone()) {
            writeln!(out, "{}\t{}", joined(&found.moves, ""), found.score)?;
            repeats = 0;
        }
    }
    Ok(())
}
