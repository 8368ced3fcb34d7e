//! The files that the arguments stand for.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use walkdir::{DirEntry, WalkDir};

pub struct Source {
    pub path: PathBuf,
    /// Its place in an output folder.
    pub relative: PathBuf,
    pub size: u64,
    /// Whether holding no game is no error.
    pub is_optional: bool,
    /// Whether it is an argument itself, and not in a folder that is.
    pub is_named: bool,
}

pub struct Listing {
    /// In order.
    pub sources: Vec<Source>,
    pub unreadable: Vec<anyhow::Error>,
    /// How many files in folders have no record's extension.
    pub skipped: u64,
}

/// In folders, files with the extensions of `records` are read, and of `maybe_records` are tried.
pub fn list(inputs: &[PathBuf], records: &[&str], maybe_records: &[&str]) -> Listing {
    let (mut sources, mut unreadable, mut skipped) = (Vec::new(), Vec::new(), 0);
    let source = |path: &Path, relative: &Path, is_optional| Source {
        path: path.to_owned(),
        relative: relative.to_owned(),
        size: path.metadata().map_or(0, |file| file.len()),
        is_optional,
        is_named: false,
    };
    for input in inputs {
        if input == "-" || !input.is_dir() {
            let name = input.file_name().filter(|&name| name != "-").unwrap_or("game".as_ref());
            sources.push(Source { is_named: true, ..source(input, Path::new(name), false) });
            continue;
        }
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(input).sort_by_file_name().into_iter().filter_entry(is_shown) {
            match entry.as_ref().map(DirEntry::path) {
                Ok(path) if path.is_file() => {
                    let is_optional = has_extension(path, maybe_records);
                    if is_optional || has_extension(path, records) {
                        sources.push(source(
                            path,
                            path.strip_prefix(input).unwrap_or(path),
                            is_optional,
                        ));
                    } else {
                        skipped += 1;
                    }
                }
                Ok(_) => {}
                Err(error) => unreadable.push(anyhow!("{error}")),
            }
        }
    }
    Listing { sources, unreadable, skipped }
}

/// Like [`list`], for a command that should not start with an input missing.
pub fn list_whole(
    inputs: &[PathBuf],
    records: &[&str],
    maybe_records: &[&str],
) -> anyhow::Result<Vec<Source>> {
    for input in inputs.iter().filter(|&input| input != "-") {
        input.metadata().with_context(|| format!("cannot read {}", input.display()))?;
    }
    let listing = list(inputs, records, maybe_records);
    listing.unreadable.into_iter().next().map_or(Ok(listing.sources), Err)
}

fn has_extension(path: &Path, listed: &[&str]) -> bool {
    path.extension().is_some_and(|own| listed.iter().any(|name| own.eq_ignore_ascii_case(name)))
}
