//! `qipan tictactoe`.

mod card;
mod play;
mod solve;

use std::io::{self, Write};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plays a game against the solver
    Play(play::Options),
    /// Proves a win, draw or loss for the side to move
    Solve(solve::Options),
    /// Plays as a smart card: one hex command a line in, one hex reply a line out
    #[command(after_help = card::NOTES)]
    Card,
}

impl Command {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Command::Play(options) => play::run(options, out),
            Command::Solve(options) => solve::run(options, out),
            Command::Card => card::run(io::stdin().lock(), out),
        }
    }
}
