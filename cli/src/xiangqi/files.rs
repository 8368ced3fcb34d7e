//! Opening record files, and keeping them from being overwritten.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail};
use qipan::xiangqi::record::{Encoding, Format, ReadError, Reader, Record};

use crate::terminal;

/// Overrides for what is otherwise told from a file's bytes.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The format: pgn (also bare move lists), xqf, dhtmlxq, wxf, cbr, cbl, cbf, che or mxq
    /// [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The encoding: utf-8, gbk, big5, utf-16le, utf-16be or latin1 [default: detected]
    #[arg(long)]
    encoding: Option<Encoding>,
}

/// `-` is standard input.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

impl Reading {
    pub fn reader<R: Read>(&self, input: R, path: &Path) -> Reader<R> {
        Reader::new(input).name(name(path)).format(self.from).encoding(self.encoding)
    }

    /// Game `number` of the file, from 1, and whether more games follow it.
    pub fn game(&self, path: &Path, number: u32) -> anyhow::Result<(Record, bool)> {
        let mut games = self.reader(open(path)?, path);
        let last = games.by_ref().take(number as usize).zip(1..).last();
        match last {
            Some((game, count)) if count == number => {
                Ok((game.or_else(without_bad_variations)?, games.next().is_some()))
            }
            _ => {
                bail!("{} has no game {number}: it ends at {}", name(path), last.map_or(0, |l| l.1))
            }
        }
    }
}

fn without_bad_variations(error: ReadError) -> Result<Record, ReadError> {
    let Some(record) = error.pruned() else { return Err(error) };
    terminal::report("warning", format_args!("{error}; that variation is left out"));
    Ok(record.clone())
}

/// The files being read, under whatever name or link they are reached.
pub struct Inputs(HashSet<Identity>);

impl Inputs {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Inputs {
        let real = |path: &'a Path| if path == "-" { Path::new("/dev/stdin") } else { path };
        Inputs(paths.into_iter().map(real).filter_map(identity).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        identity(path).is_some_and(|identity| self.0.contains(&identity))
    }
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = std::path::PathBuf;

#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    fs::canonicalize(path).ok()
}
