//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

/// Replaces the file at `path` by `contents`. On an error the old file stays as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref()).with_context(|| cannot_write(path))?;
    file.commit()
}

/// A file written beside its place, and moved there by [`commit`](AtomicFile::commit).
/// Dropped before that, it leaves nothing behind.
pub struct AtomicFile {
    file: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device or a pipe, which must be written to and not replaced.
    draft: Option<TempPath>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> anyhow::Result<AtomicFile> {
        AtomicFile::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(AtomicFile { file, path: path.to_owned(), draft: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // A symbolic link stays a link, and the file behind it is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(Path::new("."));
        let (file, draft) = tempfile::Builder::new()
            .prefix(".qipan-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(AtomicFile { file: BufWriter::new(file), path, draft: Some(draft) })
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let AtomicFile { mut file, path, draft } = self;
        let finish = || -> io::Result<()> {
            file.flush()?;
            let Some(draft) = draft else { return Ok(()) };
            file.get_ref().sync_all()?;
            drop(file);
            Ok(draft.persist(&path)?)
        };
        finish().with_context(|| cannot_write(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
