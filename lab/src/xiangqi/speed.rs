//! `lab speed`: our speed over a peer's, measured in turns so that both meet the same load.

use std::hint::black_box;
use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::Position;

use super::client::Client;
use crate::text;

const PATIENCE: Duration = Duration::from_secs(300);

const POSITIONS: [(&str, &str); 4] = [
    ("start", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"),
    ("early", "r2akab2/9/1cn1b1n2/p3p1p1p/2p4r1/6P2/P1P1P2cP/N1C1C1N2/4A4/1RB1KABR1 w"),
    ("middle", "2bakab2/3r5/2n1c1n2/p1R1p3p/6p2/2P6/P3P1c1P/2N1BCN2/4A4/2BAK4 b"),
    ("late", "3akab2/9/4b1n2/p3R3p/2r3p2/5N3/P3P3P/1c2B1C2/4A4/2BAK4 w"),
];

#[derive(clap::Args)]
pub struct Settings {
    /// A UCI engine with ranks 0-9 and `go perft`
    #[arg(long, value_name = "PATH")]
    peer: PathBuf,
    /// Our engine [default: the `ucci` beside this program]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Each figure is the best of this many
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// The depth of perft
    #[arg(long, default_value = "5")]
    depth: NonZeroU8,
    /// Seconds for each search
    #[arg(long, default_value = "0.5", value_parser = text::seconds)]
    time: Duration,
}

/// Millions of nodes a second. The pairs are ours and the peer's.
#[derive(Default)]
struct Speeds {
    perft: [f64; 2],
    listed: f64,
    search: [f64; 2],
}

impl Speeds {
    fn ratios(&self) -> [f64; 3] {
        [
            self.perft[0] / self.perft[1],
            self.listed / self.perft[1],
            self.search[0] / self.search[1],
        ]
    }
}

pub fn run(settings: &Settings) -> Result<()> {
    let beside =
        std::env::current_exe()?.with_file_name(format!("ucci{}", std::env::consts::EXE_SUFFIX));
    let start = |path: &Path| Client::start(&path.to_owned().into(), PATIENCE);
    let ours = start(settings.engine.as_ref().unwrap_or(&beside))
        .context("our engine did not start; `cargo build --release` builds it")?;
    let mut engines = [ours, start(&settings.peer)?];
    if cfg!(debug_assertions) {
        eprintln!("this is a debug build, so listed perft is slow");
    }
    say!("million nodes a second, best of {}", settings.rounds);
    say!("position   perft  listed    peer  search    peer |   perft  listed  search");
    let columns =
        |values: &[f64]| values.iter().map(|value| format!("{value:8.2}")).collect::<String>();
    let mut means = [1.0; 3];
    for (name, fen) in POSITIONS {
        let best = measure(settings, &mut engines, fen).with_context(|| format!("in {fen}"))?;
        let speeds = [best.perft[0], best.listed, best.perft[1], best.search[0], best.search[1]];
        say!("{name:8}{} |{}", columns(&speeds), columns(&best.ratios()));
        for (mean, ratio) in means.iter_mut().zip(best.ratios()) {
            *mean *= ratio.powf(1.0 / POSITIONS.len() as f64);
        }
    }
    say!("{:48} |{}", "geometric mean of the ratios", columns(&means));
    Ok(())
}

fn measure(settings: &Settings, engines: &mut [Client; 2], fen: &str) -> Result<Speeds> {
    let keep_best = |best: &mut f64, nodes: u64, elapsed: Duration| {
        *best = best.max(nodes as f64 / elapsed.as_secs_f64() / 1e6);
    };
    let (position, depth) = (fen.parse()?, settings.depth.get());
    let go = format!("position fen {fen}\ngo movetime {}", settings.time.as_millis().max(1));
    let mut best = Speeds::default();
    for _ in 0..settings.rounds.get() {
        let start = Instant::now();
        let leaves = listed_perft(&position, depth);
        keep_best(&mut best.listed, leaves, start.elapsed());
        for (index, name) in ["our engine", "the peer"].into_iter().enumerate() {
            let engine = &mut engines[index];
            let (count, elapsed) = engine.perft(fen, depth).context(name)?;
            ensure!(
                count == leaves,
                "{name} counts {count} at depth {depth}, the library {leaves}"
            );
            keep_best(&mut best.perft[index], count, elapsed);
            engine.new_game().context(name)?;
            let reply = engine.search(&go, Some(settings.time)).context(name)?;
            let nodes = reply.nodes.with_context(|| format!("{name} reports no nodes"))?;
            // The last count can be that of the last iteration, so it goes with its own time.
            keep_best(&mut best.search[index], nodes, reply.reported_time.unwrap_or(reply.elapsed));
        }
    }
    Ok(best)
}

/// Perft through the public API, with every leaf move written to a list.
fn listed_perft(position: &Position, depth: u8) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return black_box(&moves).len() as u64;
    }
    let children = moves.iter().map(|&mv| position.after(mv).expect("a listed move is legal"));
    children.map(|child| listed_perft(&child, depth - 1)).sum()
}
