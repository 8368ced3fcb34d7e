//! `qipan <game> <verb>`: the engines at a terminal. `docs/cli.md` is the manual.

mod atomic;
mod convert;
mod engine;
mod files;
mod gomoku;
mod nim;
mod play;
mod progress;
mod review;
mod serve;
mod terminal;
mod tictactoe;
mod xiangqi;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  qipan serve
  qipan xiangqi play --level 3
  qipan xiangqi convert game.xqf --to pgn
  qipan xiangqi review game.pgn
  qipan gomoku solve h8a1i8a15j9o1j10o15
  qipan gomoku convert openings.lib --to sgf
  qipan gomoku analyse h8 i9 h10 --rule renju
  qipan tictactoe solve --size 5x5 --line 4
  qipan nim solve 3 4 5 --rule any";

/// Plays, analyses and solves board games.
#[derive(Parser)]
#[command(name = "qipan", version, after_help = EXAMPLES)]
enum Command {
    /// Xiangqi (Chinese chess)
    #[command(subcommand)]
    Xiangqi(Box<xiangqi::Command>),
    /// Gomoku, renju and caro
    #[command(subcommand)]
    Gomoku(Box<gomoku::Command>),
    /// Nim, octal games and other heap games
    #[command(subcommand)]
    Nim(nim::Command),
    /// Tic-tac-toe and other m,n,k games
    #[command(subcommand)]
    Tictactoe(tictactoe::Command),
    /// Serves all four games to browsers, on this machine or its network
    Serve(serve::Options),
    /// Prints a completion script for a shell
    #[command(after_help = "Example:\n  source <(qipan completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match Command::parse() {
        Command::Xiangqi(command) => command.run(out),
        Command::Gomoku(command) => command.run(out),
        Command::Nim(command) => command.run(out),
        Command::Tictactoe(command) => command.run(out),
        Command::Serve(options) => serve::run(options, out),
        Command::Completions { shell } => completions(shell, out),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> anyhow::Result<()> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "qipan", &mut script);
    Ok(out.write_all(&script)?)
}

/// A reader such as `head` has all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
