//! `qipan nim`.

mod game;
mod period;
mod play;
mod solve;
mod values;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plays a game against the solver
    Play(play::Options),
    /// Tells whether the side to move wins, and with which moves
    Solve(solve::Options),
    /// Prints the Grundy values of single heaps
    Values(values::Options),
    /// Proves the period of the Grundy values
    Period(period::Options),
}

impl Command {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Command::Play(options) => play::run(options, out),
            Command::Solve(options) => solve::run(options, out),
            Command::Values(options) => values::run(options, out),
            Command::Period(options) => period::run(options, out),
        }
    }
}
