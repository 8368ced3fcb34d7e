//! What can go wrong with tables.

use std::io;
use std::path::{Path, PathBuf};

use super::Material;

/// Why a table could not be made, read or verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The system refused a file or a folder.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is not as it was written.
    #[error("{} is damaged: {cause}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A file is in a format that this release does not read.
    #[error("{} has format version {version}, which this release cannot read", path.display())]
    Version {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: u32,
    },
    /// The work needs a table that is not there.
    #[error("there is no table {0}")]
    Missing(Material),
    /// The work does not fit in memory.
    #[error("{material} needs {} of memory, and {} is available", size(*needed), size(*available))]
    TooLarge {
        /// The table.
        material: Material,
        /// In bytes.
        needed: u128,
        /// In bytes.
        available: u128,
    },
    /// A win is longer than the format can say.
    #[error("{0} has wins too long for the format")]
    TooDeep(Material),
    /// A stored value does not follow from the values after the position's moves.
    #[error("{material} is wrong about {fen}")]
    Wrong {
        /// The table.
        material: Material,
        /// The position.
        fen: String,
    },
}

impl TableError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> TableError {
        move |cause| TableError::Io { path: path.into(), cause }
    }
}

fn size(bytes: u128) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        mib @ ..1024.0 => format!("{mib:.0} MiB"),
        mib @ ..1e9 => format!("{:.1} GiB", mib / 1024.0),
        mib => format!("{:.1e} GiB", mib / 1024.0),
    }
}
