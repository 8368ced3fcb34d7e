//! The command line of a match, as far as it is the same for every game.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::stats::Sprt;
use crate::text::seconds;

#[derive(clap::Args)]
pub struct Settings {
    /// The engine under test: PATH[,KEY=VALUE]...
    ///
    /// The keys are name, dialect (uci, ucci, ucci-seconds, ucci-ms, fairy, cyclone), arg,
    /// option.NAME, and one of tc, nodes, depth and movetime. A gomoku engine needs no dialect,
    /// and gets its options as INFO lines.
    first: EngineSpec,
    /// Its opponent, in the same form
    second: EngineSpec,
    /// Seconds for the game and for each move, as in 5+0.05
    #[arg(long, group = "limit", value_parser = |text: &str| Limit::parse("tc", text))]
    tc: Option<Limit>,
    /// Nodes for each move
    #[arg(long, group = "limit", value_parser = |text: &str| Limit::parse("nodes", text))]
    nodes: Option<Limit>,
    /// Depth for each move
    #[arg(long, group = "limit", value_parser = |text: &str| Limit::parse("depth", text))]
    depth: Option<Limit>,
    /// Seconds for each move
    #[arg(long, group = "limit", value_parser = |text: &str| Limit::parse("movetime", text))]
    movetime: Option<Limit>,
    /// Games to play, rounded up to whole pairs [default: 100, or no limit with --sprt]
    #[arg(long)]
    games: Option<NonZeroUsize>,
    /// Games played at once
    #[arg(long, short = 'j', default_value = "1")]
    pub concurrency: NonZeroUsize,
    /// Stop once the games favour one of two Elo differences, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Append each game to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Start positions, one a line [default: the start position]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Use only these openings, counted from 0 without the end, as in 0..400 or 400..
    #[arg(long, value_name = "FROM..TO", requires = "openings", value_parser = parse_range)]
    pub range: Option<Range<usize>>,
    /// Random plies to play after each opening
    #[arg(long, default_value_t = 0)]
    pub random_plies: u8,
    /// Decides the order of the openings and the random plies
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Seconds by which an engine may overstep its clock
    #[arg(long, default_value = "0", value_parser = seconds)]
    pub margin: Duration,
    /// Seconds to wait for an answer, beyond any time limit, before calling it a hang
    #[arg(long, default_value = "30", value_parser = seconds)]
    pub patience: Duration,
    /// End a game once both engines have seen one side ahead by SCORE for 4 moves each
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(i32).range(1..))]
    pub adjudicate_win: Option<i32>,
    /// Draw a game after ply 80 once both scores have stayed within SCORE for 8 moves each
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(i32).range(0..))]
    pub adjudicate_draw: Option<i32>,
}

impl Settings {
    pub fn engines(&self) -> [&EngineSpec; 2] {
        [&self.first, &self.second]
    }

    /// The limit of each engine.
    pub fn limits(&self) -> Result<[Limit; 2]> {
        let shared = self.tc.or(self.nodes).or(self.depth).or(self.movetime);
        let limits = self.first.limit.or(shared).zip(self.second.limit.or(shared));
        limits.map(Into::into).context("give one of --tc, --nodes, --depth and --movetime")
    }

    pub fn game_count(&self) -> usize {
        let default = if self.sprt.is_some() { usize::MAX } else { 100 };
        self.games.map_or(default, NonZeroUsize::get).saturating_add(1) & !1
    }
}

fn parse_range(text: &str) -> Result<Range<usize>> {
    let (from, to) = text.split_once("..").context("a range is FROM..TO")?;
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    Ok(bound(from, 0)?..bound(to, usize::MAX)?)
}

/// How long an engine may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Clock { base: Duration, increment: Duration },
    Nodes(NonZeroU64),
    Depth(NonZeroU64),
    MoveTime(Duration),
}

impl Limit {
    fn parse(key: &str, value: &str) -> Result<Limit> {
        let count = || value.parse().with_context(|| format!("{value:?} is not a count above 0"));
        let time = |text| {
            let time = seconds(text)?;
            ensure!(time >= Duration::from_millis(1), "the time must be at least 0.001 seconds");
            Ok(time)
        };
        Ok(match key {
            "tc" => {
                let (base, increment) = value.split_once('+').unwrap_or((value, "0"));
                Limit::Clock { base: time(base)?, increment: seconds(increment)? }
            }
            "nodes" => Limit::Nodes(count()?),
            "depth" => Limit::Depth(count()?),
            "movetime" => Limit::MoveTime(time(value)?),
            _ => bail!("unknown key {key:?}; an engine's own option is written option.{key}"),
        })
    }
}

/// How to run one engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineSpec {
    pub program: PathBuf,
    pub name: String,
    pub dialect: Option<String>,
    pub args: Vec<String>,
    pub options: Vec<(String, String)>,
    limit: Option<Limit>,
}

impl From<PathBuf> for EngineSpec {
    fn from(program: PathBuf) -> EngineSpec {
        EngineSpec { name: program.display().to_string(), program, ..EngineSpec::default() }
    }
}

impl FromStr for EngineSpec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<EngineSpec> {
        let mut parts = text.split(',').map(str::trim);
        let program = parts.next().filter(|path| !path.is_empty()).context("the path is empty")?;
        let mut spec = EngineSpec::from(PathBuf::from(program));
        for part in parts {
            let (key, value) =
                part.split_once('=').with_context(|| format!("{part:?} is not KEY=VALUE"))?;
            match (key, key.strip_prefix("option.")) {
                (_, Some(name)) => spec.options.push((name.into(), value.into())),
                ("name", _) => spec.name = value.into(),
                ("dialect", _) => spec.dialect = Some(value.into()),
                ("arg", _) => spec.args.push(value.into()),
                _ => {
                    let earlier = spec.limit.replace(Limit::parse(key, value)?);
                    ensure!(earlier.is_none(), "give only one of tc, nodes, depth and movetime");
                }
            }
        }
        Ok(spec)
    }
}
