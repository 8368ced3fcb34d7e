//! `qipan xiangqi bench`: the same search as `ucci bench`, so that the two agree.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use qipan::protocol::ucci;
use qipan::search::MAX_DEPTH;

const NOTES: &str = "\
The last line is `N nodes M nps`. The search runs on one thread, so N repeats exactly.

Examples:
  qipan xiangqi bench
  qipan xiangqi bench --depth 16";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The depth for each position [default: that of `ucci bench`]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let command = options.depth.map_or("bench\n".to_owned(), |depth| format!("bench {depth}\n"));
    let (answers, sink) = io::pipe()?;
    let engine = thread::Builder::new().spawn(move || ucci::run(command.as_bytes(), sink))?;
    for line in BufReader::new(answers).lines() {
        writeln!(out, "{}", line?)?;
    }
    Ok(engine.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
}
