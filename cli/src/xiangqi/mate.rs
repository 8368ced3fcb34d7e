//! `qipan xiangqi mate`.

use std::io::Write;
use std::time::Duration;

use qipan::Limits;
use qipan::xiangqi::{Engine, Mate, Notation};

use super::moves;
use super::position::Source;
use crate::engine::seconds;

const NOTES: &str = "\
Prints `mate N` and then the line, `none` if there is no such mate, or `unknown`.
N counts the winner's moves.

Examples:
  qipan xiangqi mate 'N2ak4/6RP1/4b4/2P6/9/9/2r6/3p5/4p4/3K5 w'
  qipan xiangqi mate problem.xqf --ply 0 --shortest --notation chinese
  qipan xiangqi mate '3k5/9/9/9/9/9/9/9/4N4/4K4 w' --within 3";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Give up after this time
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    time: Duration,
    /// Find the shortest mate, and whether its first move is the only one
    #[arg(long)]
    shortest: bool,
    /// Allow quiet moves too, in a mate of at most this many moves
    #[arg(long, value_name = "MOVES", conflicts_with = "shortest")]
    within: Option<u32>,
    /// Give up when the positions kept take this much
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    hash: usize,
    /// How to write moves
    #[arg(long, default_value = "iccs", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.source.game()?;
    let mut engine = Engine::builder().hash_mib(options.hash).build()?;
    let limits = Limits::new().time(options.time);
    let answer = match options.within {
        Some(moves) => engine.mate_within(&game, moves, limits),
        None if options.shortest => engine.shortest_mate_by_checks(&game, limits),
        None => engine.mate_by_checks(&game, limits),
    };
    let line = match answer {
        Mate::Found(line) => line,
        Mate::None => return Ok(writeln!(out, "none")?),
        Mate::Unknown => return Ok(writeln!(out, "unknown")?),
    };
    let notate = |line: &[_]| moves::notate(game.position(), line, options.notation);
    writeln!(out, "mate {}\n{}", line.mate_in(), notate(&line.moves)?.join(" "))?;
    if options.shortest {
        writeln!(out, "shortest: {}", if line.is_shortest { "yes" } else { "unknown" })?;
        let only = match line.other_first_moves.as_deref() {
            None => "unknown".into(),
            Some([]) => "yes".into(),
            Some(others) => {
                let others = others.chunks(1).map(notate).collect::<Result<Vec<_>, _>>()?;
                format!("no, also {}", others.concat().join(" "))
            }
        };
        writeln!(out, "only first move: {only}")?;
    }
    Ok(())
}
