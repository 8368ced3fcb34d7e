//! `qipan xiangqi`.

mod analyse;
mod bench;
mod board;
pub mod book;
mod convert;
mod encoding;
mod explore;
pub mod files;
pub mod library;
mod mate;
mod moves;
mod perft;
mod play;
mod position;
mod review;
mod rules;
mod show;
pub mod tables;

use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plays a game against the engine
    Play(play::Options),
    /// Converts game records between formats and notations
    Convert(convert::Options),
    /// Marks the mistakes in games, as PGN and as a web page
    Review(review::Options),
    /// Shows the best lines in a position
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Makes and probes opening books, and names openings
    Book(book::Options),
    /// Shows what was played in a position, in a collection of games
    Explore(explore::Options),
    /// Solves a mate by unbroken checks, or any mate within a few moves
    Mate(mate::Options),
    /// Draws a position in the terminal or as SVG
    Show(show::Options),
    /// Makes, verifies and probes endgame tables
    Tables(tables::Options),
    /// Counts the move sequences of a given length
    Perft(perft::Options),
    /// Measures the speed of the search on fixed positions
    Bench(bench::Options),
}

impl Command {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Command::Play(options) => play::run(options, out),
            Command::Convert(options) => convert::run(options, out),
            Command::Review(options) => review::run(options, out),
            Command::Analyse(options) => analyse::run(options, out),
            Command::Book(options) => book::run(options, out),
            Command::Explore(options) => explore::run(options, out),
            Command::Mate(options) => mate::run(options, out),
            Command::Show(options) => show::run(options, out),
            Command::Tables(options) => tables::run(options, out),
            Command::Perft(options) => perft::run(options, out),
            Command::Bench(options) => bench::run(options, out),
        }
    }
}
