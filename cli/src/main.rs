//! `qipan <game> <verb>`: the engines at a terminal. `docs/cli.md` is the manual.

mod atomic;
mod engine;
mod gomoku;
mod nim;
mod terminal;
mod tictactoe;
mod xiangqi;

use std::io;
use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  qipan gomoku solve h8a1i8a15j9o1j10o15
  qipan gomoku analyse h8 i9 h10 --rule renju
  qipan tictactoe solve --size 5x5 --line 4
  qipan nim solve 3 4 5 --rule any";

/// Solves and analyses board games.
#[derive(Parser)]
#[command(name = "qipan", version, after_help = EXAMPLES)]
enum Command {
    /// Xiangqi (Chinese chess)
    #[command(subcommand)]
    Xiangqi(xiangqi::Command),
    /// Gomoku, renju and caro
    #[command(subcommand)]
    Gomoku(gomoku::Command),
    /// Nim, octal games and other heap games
    #[command(subcommand)]
    Nim(nim::Command),
    /// Tic-tac-toe and other m,n,k games
    #[command(subcommand)]
    Tictactoe(tictactoe::Command),
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match Command::parse() {
        Command::Xiangqi(command) => command.run(out),
        Command::Gomoku(command) => command.run(out),
        Command::Nim(command) => command.run(out),
        Command::Tictactoe(command) => command.run(out),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
