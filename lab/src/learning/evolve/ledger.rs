//! The table of finished generations. Writing a row is what finishes one.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::learning::checkpoint::write_whole;
use crate::matches::stats::Pentanomial;
use crate::text;

const VERSION: &str = "# qipan generations 1";
const COLUMNS: &str = "# positions, window, loss, pairs with 0 to 2 points, core seconds, promoted";
pub const HEADING: &str =
    "generation  positions     window      loss  games          Elo  core-hours";

#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    /// From 1.
    pub number: usize,
    /// Those that it added.
    pub positions: u64,
    /// Those that its network was fitted to.
    pub window: u64,
    /// On the held-out games.
    pub loss: f64,
    /// Its network's results against the best before it.
    pub pairs: Pentanomial,
    /// Of this machine's processors, since the folder was empty.
    pub seconds: f64,
    pub is_promoted: bool,
}

pub fn read(path: &Path) -> Result<Vec<Generation>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let is_known = text::lines(&text::read(path)?).next().is_some_and(|(_, line)| line == VERSION);
    ensure!(is_known, "{} is not a table of generations of version 1", path.display());
    let mut number = 0;
    text::parse_file(path, |line| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [positions, window, loss, a, b, c, d, e, seconds, is_promoted] = fields[..] else {
            bail!("a generation has 10 fields");
        };
        number += 1;
        Ok(Generation {
            number,
            positions: positions.parse().context("positions")?,
            window: window.parse().context("window")?,
            loss: loss.parse().context("loss")?,
            pairs: Pentanomial([a.parse()?, b.parse()?, c.parse()?, d.parse()?, e.parse()?]),
            seconds: seconds.parse().context("core seconds")?,
            is_promoted: is_promoted.to_lowercase().parse().context("promoted")?,
        })
    })
}

pub fn write(path: &Path, generations: &[Generation]) -> Result<()> {
    let row = |generation: &Generation| {
        let Generation { positions, window, loss, pairs, seconds, is_promoted, .. } = generation;
        let pairs = pairs.0.map(|count| count.to_string()).join("\t");
        format!("{positions}\t{window}\t{loss:.6}\t{pairs}\t{seconds:.0}\t{is_promoted}\n")
    };
    let rows: String = generations.iter().map(row).collect();
    write_whole(path, format!("{VERSION}\n{COLUMNS}\n{rows}").as_bytes())
}

/// A row under [`HEADING`].
impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Generation { number, positions, window, loss, pairs, .. } = self;
        let elo = pairs.elo().map_or("-".into(), |(elo, error)| format!("{elo:+.0} ± {error:.0}"));
        let (games, hours) = (2 * pairs.pairs(), self.seconds / 3600.0);
        let verdict = if self.is_promoted { "promoted" } else { "rejected" };
        write!(
            f,
            "{number:>10} {positions:>10} {window:>10} {loss:>9.6} {games:>6} {elo:>12} {hours:>11.2}  {verdict}"
        )
    }
}
