//! Text files as people save them, and numbers as people type them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

/// Reads UTF-8, or UTF-16 with a byte order mark, and ends every line with `\n`.
pub fn read(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The trimmed lines that are not blank, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joining files leaves byte order marks in the middle.
    let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// Parses each line that is not blank or a `#` comment. An error names the file and the line.
pub fn parse_file<T>(path: &Path, mut parse: impl FnMut(&str) -> Result<T>) -> Result<Vec<T>> {
    lines(&read(path)?)
        .filter(|(_, line)| !line.starts_with('#'))
        .map(|(number, line)| {
            parse(line).with_context(|| format!("{}, line {number}", path.display()))
        })
        .collect()
}

/// Parses a number of seconds, such as `0.05`.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .with_context(|| format!("{text:?} is not a number of seconds from 0 to 1000000"))
}
