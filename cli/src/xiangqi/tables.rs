//! `qipan xiangqi tables`, and the `--tables` of other commands.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use qipan::xiangqi::tables::{Generator, Material, Stage, Tables, Value};
use qipan::xiangqi::{Engine, Position};

use crate::progress::Progress;
use crate::terminal;

/// Far more than any FEN.
const MAX_LINE_BYTES: u64 = 4096;
const EXAMPLES: &str = "\
Examples:
  qipan xiangqi tables generate KRvKAABB KNPvKAABB --dir tables
  qipan xiangqi tables generate --starter --dir tables
  qipan xiangqi tables probe '4k4/4a4/9/9/9/9/9/9/9/1N1K5 w' --dir tables
  qipan xiangqi tables verify --dir tables";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Makes tables, and those that they depend on
    Generate {
        /// Material in FEN letters, such as KRvKAABB
        #[arg(required_unless_present = "starter")]
        material: Vec<Material>,
        /// Make the starter set of common endings
        #[arg(long)]
        starter: bool,
        #[command(flatten)]
        work: Work,
    },
    /// Checks every value of some tables against the move generator
    Verify {
        /// Material in FEN letters [default: every table in the folder]
        material: Vec<Material>,
        #[command(flatten)]
        work: Work,
    },
    /// Prints the value of a position and of each move
    Probe {
        /// A FEN, or - to read one a line and print only its value
        fen: String,
        /// The folder of the tables; may be given again
        #[arg(long, required = true)]
        dir: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Work {
    /// The folder of the tables
    #[arg(long)]
    dir: PathBuf,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The memory that the work may take [default: what is free]
    #[arg(long, value_name = "MIB")]
    memory: Option<u64>,
}

impl Work {
    fn generator(&self) -> Generator {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let generator = Generator::new(&self.dir).threads(self.threads.map_or(cores, usize::from));
        self.memory.into_iter().fold(generator, Generator::memory_mib)
    }
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    match &options.command {
        Command::Generate { material, starter, work } => {
            let starter = if *starter { Material::starter_set() } else { Vec::new() };
            generate(&[material.clone(), starter].concat(), work, out)
        }
        Command::Verify { material, work } => verify(material, work, out),
        Command::Probe { fen, dir } if fen == "-" => probe_lines(&Tables::open(dir)?, out),
        Command::Probe { fen, dir } => probe(&Tables::open(dir)?, fen, out),
    }
}

fn generate(wanted: &[Material], work: &Work, out: &mut impl Write) -> anyhow::Result<()> {
    for material in wanted.iter().filter(|material| material.is_dead()) {
        terminal::report("note", format_args!("{material} is drawn by rule, and needs no table"));
    }
    let bar = Progress::new("{percent}%")?;
    let (advance, start) = (bar.reporter(), Instant::now());
    let (mut begun, mut made, mut found) = (start, 0, 0);
    work.generator().generate(wanted, |progress| {
        advance(progress.done, progress.total);
        let news = match progress.stage {
            Stage::Written(bytes) => {
                made += 1;
                format!("{bytes:>11} bytes {:7.1} s", begun.elapsed().as_secs_f64())
            }
            Stage::Damaged => "is damaged, and will be made again".into(),
            Stage::Waiting => "is being made by another process".into(),
            stage => {
                found += usize::from(stage == Stage::Found);
                begun = Instant::now();
                return;
            }
        };
        let percent = 100 * progress.done / progress.total.max(1);
        // The tables are still wanted if nobody reads of them.
        let _ = bar.suspend(|| writeln!(out, "{percent:3}% {:<14} {news}", progress.material));
    })?;
    drop(bar);
    let seconds = start.elapsed().as_secs_f64();
    Ok(writeln!(out, "tables made: {made}, already there: {found}, in {seconds:.1} s")?)
}

fn verify(chosen: &[Material], work: &Work, out: &mut impl Write) -> anyhow::Result<()> {
    let all: Vec<Material> = Tables::open([&work.dir])?.materials().collect();
    let materials = if chosen.is_empty() { &all } else { chosen };
    ensure!(!materials.is_empty(), "there are no tables in {}", work.dir.display());
    let (generator, mut failures) = (work.generator(), 0);
    for &material in materials {
        match generator.verify(material) {
            Ok(census) => writeln!(
                out,
                "{material:<14} ok: {} mates (longest {}), {} by rule, {} draws, {} unknown",
                census.mates, census.longest_mate, census.by_rule, census.draws, census.doubtful
            )?,
            Err(error) => {
                failures += 1;
                terminal::report(&material.to_string(), error);
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} tables failed", materials.len());
    Ok(())
}

fn text(value: Option<Value>) -> String {
    value.map_or("unknown".into(), |value| value.to_string())
}

fn probe(tables: &Tables, fen: &str, out: &mut impl Write) -> anyhow::Result<()> {
    let position: Position = fen.parse().context("bad FEN")?;
    let (value, moves) = (tables.probe(&position)?, tables.probe_moves(&position)?);
    writeln!(out, "{}", text(value))?;
    moves.into_iter().try_for_each(|(mv, value)| Ok(writeln!(out, "{mv} {}", text(value))?))
}

fn probe_lines(tables: &Tables, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), String::new());
    for number in 1.. {
        line.clear();
        let place = || format!("line {number}");
        match input.by_ref().take(MAX_LINE_BYTES).read_line(&mut line).with_context(place)? as u64 {
            0 => break,
            MAX_LINE_BYTES => bail!("line {number} is too long for a FEN"),
            _ => {}
        }
        let fen = line.trim_start_matches('\u{feff}').trim();
        if !fen.is_empty() {
            let position = fen.parse().context("bad FEN").with_context(place)?;
            writeln!(out, "{}", text(tables.probe(&position)?))?;
        }
    }
    Ok(())
}

/// The tables that a command's engine probes.
#[derive(clap::Args)]
pub struct Folders {
    /// A folder of endgame tables; may be given again
    #[arg(long, value_name = "DIR")]
    tables: Vec<PathBuf>,
}

impl Folders {
    pub fn open(&self) -> anyhow::Result<Tables> {
        Tables::open(&self.tables).context("--tables")
    }

    /// Gives `engine` the tables. Keep the result for as long as it searches.
    pub fn give_to(&self, engine: &mut Engine) -> anyhow::Result<FaultWarning> {
        engine.set_tables(self.open()?);
        Ok(FaultWarning(engine.tables().clone()))
    }
}

/// When dropped, names the tables that searches could not read.
#[must_use]
pub struct FaultWarning(Tables);

impl Drop for FaultWarning {
    fn drop(&mut self) {
        self.0.take_faults().into_iter().for_each(|fault| terminal::report("warning", fault));
    }
}
