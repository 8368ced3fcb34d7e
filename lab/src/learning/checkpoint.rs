//! The state of a run after an epoch, from which the same command goes on.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::optimiser::Table;
use super::vectors::Matrix;

const MARK: &[u8] = b"qipan checkpoint 1\n";

/// Where the run that is to write `output` keeps its state.
pub fn beside(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

/// Writes beside `path` first, so that a kill leaves the old file or the new one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let written = File::create(&partial)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| std::fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// `run` identifies the settings and the data.
pub fn save(path: &Path, run: u32, [epochs, steps]: [u32; 2], tables: &[Table]) -> Result<()> {
    let mut bytes = MARK.to_vec();
    bytes.extend([run, epochs, steps].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(
        tables
            .iter()
            .flat_map(|table| &table.state)
            .flat_map(Matrix::cells)
            .flat_map(|value| value.to_le_bytes()),
    );
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// Puts the saved state into `tables`, and returns the epochs and steps done: none if there is no file.
pub fn restore(path: &Path, run: u32, tables: &mut [Table]) -> Result<[u32; 2]> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok([0; 2]),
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
    for value in tables.iter_mut().flat_map(|table| &mut table.state).flat_map(Matrix::cells_mut) {
        *value = f32::from_le_bytes(next()?);
    }
    tables.iter_mut().for_each(Table::compose);
    Ok([epochs, steps])
}
