//! The command line of a match, as far as it is the same for every game.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::text::seconds;

#[derive(Clone, clap::Args)]
pub struct Settings {
    #[arg(skip)]
    engines: [EngineSpec; 2],
    /// The clock, in seconds: `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, as in 5+0.05, 1:00+0.6 or 40/60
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
    pub games: Option<NonZeroUsize>,
    /// Games played at once
    #[arg(long, short = 'j', default_value = "1")]
    pub concurrency: NonZeroUsize,
    /// Append every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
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
    /// The same for these engines, if each has a limit.
    pub fn between(&self, engines: [EngineSpec; 2]) -> Result<Settings> {
        let settings = Settings { engines, ..self.clone() };
        settings.limits()?;
        Ok(settings)
    }

    pub fn engines(&self) -> [&EngineSpec; 2] {
        self.engines.each_ref()
    }

    /// The limit of each engine.
    pub fn limits(&self) -> Result<[Limit; 2]> {
        let shared = self.tc.or(self.nodes).or(self.depth).or(self.movetime);
        let limits = self.engines[0].limit.or(shared).zip(self.engines[1].limit.or(shared));
        limits.map(Into::into).context("give one of --tc, --nodes, --depth and --movetime")
    }

    pub fn game_count(&self) -> usize {
        self.games.map_or(100, NonZeroUsize::get).saturating_add(1) & !1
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
    Clock {
        base: Duration,
        increment: Duration,
    },
    /// A clock that gets its time anew after so many moves. `made` counts towards those.
    Control {
        base: Duration,
        increment: Duration,
        refill: Duration,
        moves: NonZeroU32,
        made: u32,
    },
    Nodes(NonZeroU64),
    Depth(NonZeroU64),
    MoveTime(Duration),
}

impl Limit {
    pub(super) fn parse(key: &str, value: &str) -> Result<Limit> {
        let count = || value.parse().with_context(|| format!("{value:?} is not a count above 0"));
        let time = |time| {
            ensure!(time >= Duration::from_millis(1), "the time must be at least 0.001 seconds");
            Ok(time)
        };
        Ok(match key {
            "tc" => {
                let (moves, clock) =
                    value.split_once('/').map_or((None, value), |(m, c)| (Some(m), c));
                let (base, increment) = clock.split_once('+').unwrap_or((clock, "0"));
                let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
                let base = time(60 * seconds(minutes)? + seconds(base)?)?;
                let increment = seconds(increment)?;
                match moves.map(str::parse).transpose().context("the moves are a count above 0")? {
                    Some(moves) => Limit::Control { base, increment, refill: base, moves, made: 0 },
                    None => Limit::Clock { base, increment },
                }
            }
            "nodes" => Limit::Nodes(count()?),
            "depth" => Limit::Depth(count()?),
            "movetime" => Limit::MoveTime(time(seconds(value)?)?),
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
