//! Opening record files, and keeping them from being overwritten.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail};

use crate::convert::Broken;
use crate::convert::sources::Source;
use crate::terminal;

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

/// Game `number`, from 1, of the `games` of a file, and whether more follow it.
pub fn pick<R: Clone, E: Broken<R> + Into<anyhow::Error>>(
    mut games: impl Iterator<Item = Result<R, E>>,
    path: &Path,
    number: u32,
) -> anyhow::Result<(R, bool)> {
    let record = match games.by_ref().take(number as usize).zip(1..).last() {
        Some((Ok(record), count)) if count == number => record,
        Some((Err(error), count)) if count == number => {
            let Some(record) = error.pruned() else { return Err(error.into()) };
            terminal::report("warning", format_args!("{error}; that variation is left out"));
            record.clone()
        }
        last => {
            bail!("{} has no game {number}: it ends at {}", name(path), last.map_or(0, |l| l.1))
        }
    };
    Ok((record, games.next().is_some()))
}

/// Shows `visit` each of the `games` of `source` with its number. A broken one goes to `warn`, and
/// is left out unless it lacks only a variation.
pub fn each_game<R, E: Broken<R> + Into<anyhow::Error>>(
    games: impl Iterator<Item = Result<R, E>>,
    source: &Source,
    mut warn: impl FnMut(&E),
    mut visit: impl FnMut(&R, u32),
) -> anyhow::Result<()> {
    for (game, number) in games.zip(1..) {
        match game {
            Ok(record) => visit(&record, number),
            Err(error) if error.is_no_game() && source.is_optional => {}
            Err(error) if error.is_no_game() && source.is_named => return Err(error.into()),
            Err(error) => {
                warn(&error);
                error.pruned().into_iter().for_each(|record| visit(record, number));
            }
        }
    }
    Ok(())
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
