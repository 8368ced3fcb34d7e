//! The gomoku engine, on standard input and output.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use qipan::protocol::gomocup;

const HELP: &str = "\
A gomoku, renju and caro engine that speaks the Gomocup protocol on standard input and output.

Usage: pbrain-qipan

Commands are read line by line. Points are x,y, counted from 0:
  START 15                 begin a game on a board of this size
  INFO timeout_turn 1000   set the milliseconds for a move
  INFO rule 4              0 freestyle, 1 exactly five, 4 renju, 9 caro
  BEGIN                    ask for the first move
  TURN 7,7                 play a move and ask for the reply
  END                      exit

Options:
  -h, --help               print this text
  -V, --version            print the version";

fn main() -> ExitCode {
    let argument = std::env::args_os().nth(1);
    let result = match argument.as_ref().map(|text| text.to_string_lossy()).as_deref() {
        None => gomocup::run(io::stdin().lock(), io::stdout(), RandomState::new().hash_one(0)),
        Some("-h" | "--help") => writeln!(io::stdout(), "{HELP}"),
        Some("-V" | "--version") => {
            writeln!(io::stdout(), "pbrain-qipan (Qipan) {}", env!("CARGO_PKG_VERSION"))
        }
        Some(other) => {
            eprintln!("error: unknown argument {other}; try --help");
            return ExitCode::from(2);
        }
    };
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
