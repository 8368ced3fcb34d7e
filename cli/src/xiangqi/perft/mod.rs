//! `qipan xiangqi perft`.

mod suite;
mod table;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::{Context, ensure};
use qipan::search::{MAX_HASH_MIB, MAX_THREADS};
use qipan::xiangqi::Position;

use self::table::Table;
use super::position::Source;
use crate::progress::Progress;

/// Years of work from the start position; much deeper, and the count would overflow.
const MAX_DEPTH: u8 = 12;
const NOTES: &str = "\
The last line is `N nodes M nps`. Repetition and the move limit are ignored.

Examples:
  qipan xiangqi perft 5
  qipan xiangqi perft 7 --threads 8 --hash 1024
  qipan xiangqi perft --suite counts.epd
  qipan xiangqi perft 3 '3k5/R8/9/9/9/9/9/9/9/1R2K4 w' --divide";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The length of the sequences in plies, from 0 to 12. With --suite, the deepest to check
    #[arg(value_parser = clap::value_parser!(u8).range(0..=i64::from(MAX_DEPTH)), required_unless_present = "suite")]
    depth: Option<u8>,
    /// First list each legal move with its share of the count
    #[arg(long)]
    divide: bool,
    /// Counting threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Remember counts in a table, of 256 MiB if no size is given
    #[arg(long, value_name = "MIB", num_args = 0..=1, default_missing_value = "256", value_parser = clap::value_parser!(u32).range(0..=MAX_HASH_MIB as i64))]
    hash: Option<u32>,
    /// Check the counts of an EPD file, with lines such as `FEN ;D1 44 ;D2 1920` (- is standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["divide", "source", "fen", "moves"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let position = *options.source.game()?.position();
    let table = Table::new(options.hash.unwrap_or(0))?;
    let depth = options.depth.unwrap_or(MAX_DEPTH);
    if let Some(path) = &options.suite {
        return check(path, depth, options.threads, &table, out);
    }
    let began = Instant::now();
    let mut nodes = 1;
    if let Some(depth) = depth.checked_sub(1) {
        let mut moves = position.playable_moves();
        moves.sort_by_key(|mv| mv.to_string());
        let children: Vec<_> = moves.iter().map(|mv| mv.after()).collect();
        let counts = count(&children, depth, options.threads, &table)?;
        nodes = counts.iter().sum();
        for (mv, count) in moves.as_slice().iter().zip(counts).filter(|_| options.divide) {
            writeln!(out, "{mv}: {count}")?;
        }
    }
    write_total(nodes, began, out)
}

fn check(
    path: &Path,
    deepest: u8,
    threads: u16,
    table: &Table,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut cases = suite::read(path).with_context(|| path.display().to_string())?;
    cases.retain(|case| case.depth <= deepest);
    ensure!(!cases.is_empty(), "{} has no count to check", path.display());
    let (began, mut total, mut wrong) = (Instant::now(), 0, 0);
    for suite::Case { line, position, depth, nodes } in &cases {
        let counted = count(&[*position], *depth, threads, table)?[0];
        total += counted;
        if counted != *nodes {
            wrong += 1;
            writeln!(
                out,
                "line {line}, depth {depth}: counted {counted}, not {nodes}, in {position}"
            )?;
        }
    }
    writeln!(out, "{} of {} counts are right", cases.len() - wrong, cases.len())?;
    write_total(total, began, out)?;
    ensure!(wrong == 0, "{} has wrong counts: {wrong}", path.display());
    Ok(())
}

fn write_total(nodes: u64, began: Instant, out: &mut impl Write) -> anyhow::Result<()> {
    let speed = nodes as f64 / began.elapsed().as_secs_f64().max(1e-6);
    Ok(writeln!(out, "{nodes} nodes {speed:.0} nps")?)
}

/// The perft of each of `roots`. Threads share out the positions one ply below, which are many
/// enough to keep them all busy to the end.
fn count(roots: &[Position], depth: u8, threads: u16, table: &Table) -> anyhow::Result<Vec<u64>> {
    let Some(depth) = depth.checked_sub(1) else { return Ok(vec![1; roots.len()]) };
    let counts: Vec<AtomicU64> = roots.iter().map(|_| AtomicU64::new(0)).collect();
    let mut tasks = Vec::new();
    for (root, count) in roots.iter().zip(&counts) {
        for mv in root.legal_moves() {
            tasks.push((root.after(mv)?, count));
        }
    }
    let progress = Progress::new("{percent}%, {eta} left")?;
    let report = progress.reporter();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((position, count)) = tasks.get(next.fetch_add(1, Relaxed)) {
            count.fetch_add(table.perft(position, depth), Relaxed);
            report(next.load(Relaxed).saturating_sub(threads.into()) as u64, tasks.len() as u64);
        }
    };
    thread::scope(|scope| {
        (0..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
    })?;
    Ok(counts.iter().map(|count| count.load(Relaxed)).collect())
}
