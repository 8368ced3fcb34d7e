//! `--library`: a collection of games, and its index.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use qipan::xiangqi::explorer::Explorer;

use super::files::{self, Warnings};
use crate::progress::Progress;

#[derive(clap::Args)]
#[group(skip)]
pub struct Library {
    /// Xiangqi games to explore: a record file or a folder of them; may be given again
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// Where to keep their index. Without --library it is used as it stands
    /// [default: in your cache folder]
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
}

impl Library {
    /// The index, brought up to date. `None` if neither option is given.
    pub fn open(&self) -> anyhow::Result<Option<Explorer>> {
        let Library { library, index } = self;
        ensure!(library.iter().all(|path| path != "-"), "--library takes files and folders, not -");
        let files = files::list(library).context("--library")?;
        let files: Vec<_> = files.into_iter().map(|source| source.path).collect();
        let path = match index {
            None if library.is_empty() => return Ok(None),
            None => cached_index(library)?,
            Some(path) => path.clone(),
        };
        ensure!(path.exists() || !library.is_empty(), "there is no index {}", path.display());
        let unusable = || format!("cannot use the index {}", path.display());
        let explorer = Explorer::open(&path).with_context(unusable)?;
        if !library.is_empty() {
            let (progress, mut warnings) =
                (Progress::new("indexing: {pos}/{len} files, {eta} left")?, Warnings::default());
            let report = progress.reporter();
            let summary = explorer.update_files(
                &files,
                |done| report(done as u64, files.len() as u64),
                |fault| progress.suspend(|| warnings.add(fault)),
            );
            ensure!(summary.with_context(unusable)?.games > 0, "--library: no game found");
        }
        Ok(Some(explorer))
    }
}

/// Each set of paths has an index of its own, so that one does not push another out.
fn cached_index(library: &[PathBuf]) -> anyhow::Result<PathBuf> {
    let folder = dirs::cache_dir().context("this account has no cache folder; give --index")?;
    let folder = folder.join("qipan");
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}; give --index", folder.display()))?;
    let mut paths = library.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    paths.sort();
    let names: Vec<_> = paths.iter().map(|path| path.as_os_str().as_encoded_bytes()).collect();
    Ok(folder.join(format!("explorer-{:08x}.sqlite3", crc32fast::hash(&names.join(&0)))))
}
