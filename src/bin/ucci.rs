//! The xiangqi engine, on standard input and output.

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};

use qipan::protocol::ucci;

const HELP: &str = "\
A xiangqi engine that speaks UCCI and UCI on standard input and output.

Usage: ucci [COMMAND]...

Arguments are run as commands, one after the other, and then the engine exits:
  ucci bench [DEPTH]   search fixed positions, and print the nodes and the speed
  ucci go perft 5      count the move sequences from the start position
  ucci go depth 12     search the start position
  ucci 'setoption name EvalFile value my.nnue' bench quit

Without arguments, commands are read line by line:
  ucci | uci           choose the protocol and list the options
  position {startpos | fen FEN} [moves h2e2 ...]
  go [depth N] [nodes N] [movetime MS] [infinite]
  stop, d, eval, quit

Options:
  -h, --help           print this text
  -V, --version        print the version";

/// Standard output that ends the process once nobody reads it, even while input is awaited.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match arguments.join(" ".as_ref()).as_encoded_bytes() {
        b"" => ucci::run(io::stdin().lock(), Stdout),
        b"-h" | b"--help" => writeln!(Stdout, "{HELP}"),
        b"-V" | b"--version" => writeln!(Stdout, "ucci (Qipan) {}", env!("CARGO_PKG_VERSION")),
        option @ [b'-', ..] => {
            eprintln!("error: unknown option {}; try --help", String::from_utf8_lossy(option));
            return ExitCode::from(2);
        }
        _ => ucci::run_arguments(arguments, Stdout),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
