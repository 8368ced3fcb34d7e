//! `qipan xiangqi perft`.

use std::io::Write;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use qipan::search::MAX_THREADS;
use qipan::xiangqi::Position;

use super::position::Source;
use crate::progress::Progress;

/// Years of work from the start position; much deeper, and the count would overflow.
const MAX_DEPTH: i64 = 12;
const NOTES: &str = "\
The last line is `N nodes M nps`. Repetition and the move limit are ignored.

Examples:
  qipan xiangqi perft 5
  qipan xiangqi perft 6 --threads 8
  qipan xiangqi perft 3 '3k5/R8/9/9/9/9/9/9/9/1R2K4 w' --divide";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The length of the sequences in plies, from 0 to 12
    #[arg(value_parser = clap::value_parser!(u8).range(0..=MAX_DEPTH))]
    depth: u8,
    /// First list each legal move with its share of the count
    #[arg(long)]
    divide: bool,
    /// Counting threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let position = *options.source.game()?.position();
    let began = Instant::now();
    let mut nodes = 1;
    if let Some(depth) = options.depth.checked_sub(1) {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(ToString::to_string);
        let children: Result<Vec<_>, _> = moves.iter().map(|&mv| position.after(mv)).collect();
        let counts = count(&children?, depth, options.threads)?;
        nodes = counts.iter().sum();
        if options.divide {
            moves.iter().zip(counts).try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
        }
    }
    let speed = nodes as f64 / began.elapsed().as_secs_f64().max(1e-6);
    Ok(writeln!(out, "{nodes} nodes {speed:.0} nps")?)
}

/// The perft of each of `roots`. Threads share out the positions one ply below, which are many
/// enough to keep them all busy to the end.
fn count(roots: &[Position], depth: u8, threads: u16) -> anyhow::Result<Vec<u64>> {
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
            count.fetch_add(position.perft(depth), Relaxed);
            report(next.load(Relaxed).saturating_sub(threads.into()) as u64, tasks.len() as u64);
        }
    };
    thread::scope(|scope| {
        (0..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
    })?;
    Ok(counts.iter().map(|count| count.load(Relaxed)).collect())
}
