//! Why a book cannot be used.

use std::io;

use super::MAX_BYTES;

/// Why a book cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file, or an encrypted book.
    #[error(
        "it is not a book in a known format (qipan, BOOK.DAT, .obk, .pfBook, .xqb), or it is encrypted"
    )]
    NotABook,
    /// It is in SQLite, which takes [`Book::open`](super::Book::open) and the feature `sqlite`.
    #[error("it is an SQLite book, which is read from a file by a qipan with the feature `sqlite`")]
    NeedsSqlite,
    /// It has a later version of its format.
    #[error("it has format version {0}, which needs a later qipan")]
    Version(u32),
    /// It has more than [`MAX_BYTES`].
    #[error("a book in this format has at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// It is cut short, or holds what no book can.
    #[error("it is damaged: {0}")]
    Damaged(String),
}
