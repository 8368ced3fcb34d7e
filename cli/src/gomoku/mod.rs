//! `qipan gomoku`.

mod analyse;
mod balance;
mod bench;
mod convert;
mod diagram;
mod files;
mod play;
mod position;
mod review;
mod solve;

use std::io::Write;

use qipan::gomoku::Point;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plays a game against the engine
    Play(play::Options),
    /// Proves a win or a loss for the side to move
    Solve(solve::Options),
    /// Shows the board with the best points
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Finds moves that leave the position level
    Balance(balance::Options),
    /// Converts game records between formats
    Convert(convert::Options),
    /// Marks the mistakes in games, as SGF and as a web page
    Review(review::Options),
    /// Measures the speed of the search on fixed positions
    Bench(bench::Options),
}

impl Command {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Command::Play(options) => play::run(options, out),
            Command::Solve(options) => solve::run(options, out),
            Command::Analyse(options) => analyse::run(options, out),
            Command::Balance(options) => balance::run(options, out),
            Command::Convert(options) => convert::run(options, out),
            Command::Review(options) => review::run(options, out),
            Command::Bench(options) => bench::run(options, out),
        }
    }
}

fn joined(points: &[Point], separator: &str) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(separator)
}
