//! The state of a run after an epoch, from which the same command goes on.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::learner::Learner;
use crate::learning::vectors::Matrix;

const MARK: &[u8] = b"qipan checkpoint 1\n";

/// Writes beside `path` first, so that a kill leaves the old file or the new one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let written = std::fs::write(&partial, bytes).and_then(|()| std::fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// `run` identifies the settings and the data.
pub fn save(path: &Path, run: u32, epochs: u32, learner: &Learner) -> Result<()> {
    let mut bytes = MARK.to_vec();
    bytes.extend([run, epochs, learner.steps].into_iter().flat_map(u32::to_le_bytes));
    bytes
        .extend(learner.state.iter().flat_map(Matrix::cells).flat_map(|value| value.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// Puts the saved state into `learner`, and returns the epochs done: 0 if there is no file.
pub fn restore(path: &Path, run: u32, learner: &mut Learner) -> Result<u32> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        read => read?,
    };
    ensure!(bytes.starts_with(MARK), "it is not a checkpoint of version 1");
    let (content, checksum) = bytes.split_at(bytes.len() - 4);
    ensure!(crc32fast::hash(content).to_le_bytes() == checksum, "it is damaged");
    let mut words = content.get(MARK.len()..).unwrap_or_default().as_chunks().0.iter().copied();
    let mut next = || words.next().context("it is cut short");
    let [saved_run, epochs, steps] = [next()?, next()?, next()?].map(u32::from_le_bytes);
    ensure!(
        saved_run == run,
        "it is from other settings or other games; remove it to start afresh"
    );
    for value in learner.state.iter_mut().flat_map(Matrix::cells_mut) {
        *value = f32::from_le_bytes(next()?);
    }
    learner.steps = steps;
    learner.compose();
    Ok(epochs)
}
