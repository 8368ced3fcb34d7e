//! `qipan xiangqi`.

pub mod board;
mod show;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draws a position in the terminal or as SVG
    Show(show::Options),
}

impl Command {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Command::Show(options) => show::run(options, out),
        }
    }
}
