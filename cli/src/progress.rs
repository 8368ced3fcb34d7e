//! A progress bar on standard error, for work that turns out to be long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Quicker runs show no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Shown only on a terminal, and cleared when dropped.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// `template` is indicatif's, for the text after the bar.
    pub fn new(template: &str) -> anyhow::Result<Progress> {
        let style = ProgressStyle::with_template(&format!("{{wide_bar}} {template}"))?;
        Ok(Progress { bar: ProgressBar::no_length().with_style(style) })
    }

    /// A function to call with the work done and the work in all.
    pub fn reporter(&self) -> impl Fn(u64, u64) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |done, total| {
            if bar.elapsed() >= PATIENCE && !bar.is_finished() {
                bar.update(|state| {
                    state.set_len(total);
                    state.set_pos(done);
                });
            }
        }
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.bar.length().is_some() { self.bar.suspend(print) } else { print() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.bar.length().is_some() {
            self.bar.finish_and_clear();
        } else {
            self.bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
    }
}
