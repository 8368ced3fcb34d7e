//! Record files as the sources of an index.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;
use std::path::{Path, absolute};
use std::time::UNIX_EPOCH;

use super::{Explorer, ExplorerError, Source, Summary};
use crate::xiangqi::record::{Cause, ReadError, Reader};

impl Explorer {
    /// Makes the index hold just the games of these record files. It reads those that are new, or
    /// whose size or time has changed.
    ///
    /// `progress` is told how many files are done. `warn` is told of each file that cannot be
    /// opened, and of each broken game, which is left out unless it lacks only a variation. A file
    /// with no game at all is passed over in silence, since a folder often has some.
    pub fn update_files(
        &self,
        files: &[impl AsRef<Path>],
        mut progress: impl FnMut(usize),
        warn: impl FnMut(&dyn Display),
    ) -> Result<Summary, ExplorerError> {
        let warn = &RefCell::new(warn);
        let unreadable = |path: &Path, cause: io::Error| {
            warn.borrow_mut()(&format_args!("cannot read {}: {cause}", path.display()));
        };
        let usable = |error: ReadError| {
            if !matches!(error.cause(), Cause::NoGame) {
                warn.borrow_mut()(&error);
            }
            error.pruned().cloned()
        };
        let (paths, sources): (Vec<&Path>, Vec<Source>) = (files.iter().map(AsRef::as_ref))
            .filter_map(|path| {
                Some((path, source(path).map_err(|why| unreadable(path, why)).ok()?))
            })
            .unzip();
        self.update(sources, |place| {
            progress(place);
            let reader = Reader::open(paths[place]).map_err(|why| unreadable(paths[place], why));
            reader.into_iter().flatten().filter_map(move |game| game.map_or_else(usable, Some))
        })
    }
}

/// The permissions count, so that a file which could not be opened is tried again once it can.
fn source(path: &Path) -> io::Result<Source> {
    let file = path.metadata()?;
    let time = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    #[cfg(unix)]
    let time = format!("{time} {:o}", std::os::unix::fs::MetadataExt::mode(&file));
    Ok(Source::new(absolute(path)?.to_string_lossy(), format!("{} {time}", file.len())))
}
