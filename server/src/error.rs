//! Why the server cannot start or go on.

use std::io;
use std::path::{Path, PathBuf};

/// Why the server cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Error {
    /// The address is unknown, taken or not this machine's.
    #[error("cannot listen on {address}")]
    #[non_exhaustive]
    Listen { address: String, source: io::Error },
    /// The data folder cannot be made or written.
    #[error("cannot use the folder {}", path.display())]
    #[non_exhaustive]
    Folder { path: PathBuf, source: io::Error },
    /// Another server has the data folder.
    #[error("another server is using the folder {}", path.display())]
    #[non_exhaustive]
    InUse { path: PathBuf },
    /// The database is damaged, or is not ours.
    #[error("cannot open the database {}", path.display())]
    #[non_exhaustive]
    Database { path: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
    /// A later release wrote the database. It is left as it was.
    #[error("the database {} has version {version}, which needs a later qipan", path.display())]
    #[non_exhaustive]
    NewerDatabase { path: PathBuf, version: i64 },
    /// The system refused a thread or the like.
    #[error("cannot start the server's threads")]
    Threads(#[source] io::Error),
    /// The thread that referees the games has failed. All that it acknowledged is stored.
    #[error("the referee has stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn database(path: &Path, cause: rusqlite::Error) -> Error {
        Error::Database { path: path.to_owned(), source: cause.to_string().into() }
    }
}
