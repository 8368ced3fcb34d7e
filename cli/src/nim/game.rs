//! The options that every `qipan nim` command shares.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use qipan::nim::{Rule, Solver};

/// Quicker runs show no bar.
const PATIENCE: Duration = Duration::from_millis(300);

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
    /// A solver, and its progress bar, which is drawn only on a terminal.
    pub fn solver(&self) -> anyhow::Result<(Solver, Progress)> {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} heaps")?;
        let bar = ProgressBar::no_length().with_style(style);
        let progress = Progress(bar.clone());
        let report = move |done, total| {
            if bar.elapsed() >= PATIENCE && !bar.is_finished() {
                bar.set_length(total);
                bar.set_position(done);
            }
        };
        Ok((Solver::new(self.rule.clone()).limit(self.limit).on_progress(report), progress))
    }
}

/// Clears the bar when dropped.
pub struct Progress(ProgressBar);

impl Drop for Progress {
    fn drop(&mut self) {
        if self.0.length().is_some() {
            self.0.finish_and_clear();
        }
    }
}

pub fn number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}
