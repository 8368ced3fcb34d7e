//! The options that every game's search shares.

use std::time::Duration;

use qipan::Limits;
use qipan::search::{Engine, MAX_DEPTH, Strategy};

/// How long to search, and with what.
#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// Stop after this time, such as 0.5
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop at this depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    hash: usize,
}

impl SearchOptions {
    pub fn engine<S: Strategy>(&self) -> anyhow::Result<Engine<S>> {
        Ok(Engine::builder().hash_mib(self.hash).threads(self.threads).build()?)
    }

    /// The limits given, or `default_time` if there are none.
    pub fn limits(&self, default_time: Duration) -> Limits {
        let is_unlimited = self.nodes.is_none() && self.depth.is_none();
        let time = self.time.or(is_unlimited.then_some(default_time));
        let limits = time.into_iter().fold(Limits::new(), Limits::time);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.depth.into_iter().fold(limits, Limits::depth)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.ok_or("expected a number of seconds from 0, such as 2 or 0.5")
}
