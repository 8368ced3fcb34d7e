//! `qipan gomoku bench`.

use std::io::Write;
use std::time::Duration;

use qipan::Limits;
use qipan::gomoku::{Engine, Gomoku, Rule, Size, parse_line};

use super::position::play;

/// Quiet positions, so that no search ends early on a proof.
const POSITIONS: [(Rule, u8, &str); 8] = [
    (Rule::Freestyle, 15, "h8h9j10i9"),
    (Rule::Freestyle, 15, "c3e5d6f4g7e7"),
    (Rule::Freestyle, 15, "h8i9i7g9h9h10j8g8"),
    (Rule::Freestyle, 20, "k11l12n11m10q4"),
    (Rule::ExactFive, 15, "b8d9e7f10c11"),
    (Rule::Renju, 15, "h8i9f6g7"),
    (Rule::Renju, 15, "h8h9h6i10g10g8"),
    (Rule::Caro, 15, "h8i8j10g9k6"),
];
const NOTES: &str = "\
The last line is `N nodes M nps`. The search runs on one thread, so N repeats exactly.

Examples:
  qipan gomoku bench
  qipan gomoku bench --nodes 2000000";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Nodes for each position
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let mut engine = Engine::builder().build()?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (rule, side, moves) in POSITIONS {
        let game = play(Gomoku::new(Size::square(side)?, rule), &parse_line(moves)?)?;
        engine.clear();
        let report = engine.search(&game, Limits::new().nodes(options.nodes));
        let best = report.best_move().map(|point| point.to_string()).unwrap_or_default();
        let (size, depth, score) = (game.size(), report.depth, report.score);
        writeln!(out, "{rule:9} {size} {moves:20} depth {depth:2}  {best:3} {score}")?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    let speed = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
    Ok(writeln!(out, "{nodes} nodes {speed:.0} nps")?)
}
