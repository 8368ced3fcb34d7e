//! The options that every `qipan nim` command shares.

use qipan::nim::{Rule, Solver};

use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Game {
    /// any, prime (take 1 or a prime), take:1,3,4, octal:0.77 or grundy
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The largest heap to compute; larger ones need a closed form or a period
    #[arg(long, value_name = "HEAP", default_value_t = Solver::DEFAULT_LIMIT, value_parser = number)]
    limit: u64,
}

impl Game {
    /// A solver, and its progress bar, which is cleared when dropped.
    pub fn solver(&self) -> anyhow::Result<(Solver, Progress)> {
        let progress = Progress::new("{human_pos}/{human_len} heaps")?;
        let solver = Solver::new(self.rule.clone()).limit(self.limit);
        Ok((solver.on_progress(progress.reporter()), progress))
    }
}

pub fn number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}
