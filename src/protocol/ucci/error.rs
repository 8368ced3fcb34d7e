//! What can be wrong with a command.

use crate::protocol::input::{LineFault, quoted};
use crate::protocol::output::Output;
use crate::search::EngineError;
use crate::xiangqi::book::BookError;
use crate::xiangqi::tables::TableError;
use crate::xiangqi::{FenError, NetworkError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error(transparent)]
    Line(#[from] LineFault),
    #[error("unknown command {}", quoted(.0))]
    UnknownCommand(String),
    #[error("unknown word {} after {command}", quoted(.word))]
    UnknownWord { command: &'static str, word: String },
    #[error("{subject} needs {wanted}, but got {}", if .found.is_empty() { "nothing".into() } else { quoted(.found) })]
    Value { subject: String, wanted: String, found: String },
    #[error("invalid FEN: {0}")]
    Fen(#[from] FenError),
    #[error("malformed move {}: a move is two squares from {squares}", quoted(.text))]
    MalformedMove { text: String, squares: &'static str },
    #[error("illegal move {text} in {fen}")]
    IllegalMove { text: String, fen: String },
    #[error("there is no position, because the last one was refused")]
    NoPosition,
    #[error("cannot use the network {path:.300?}, so the last one stays: {cause}")]
    Network { path: String, cause: NetworkError },
    #[error("cannot use the book {path:.300?}, so the last ones stay: {cause}")]
    BookFile { path: String, cause: BookError },
    #[error("the engine does without a book here: {0}")]
    Book(BookError),
    #[error("cannot use these tables, so the last ones stay: {:.400}", .0.to_string())]
    TableFolder(TableError),
    #[error("the search does without a table: {0}")]
    Table(TableError),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Error {
    pub fn value(subject: &str, wanted: &str, found: &str) -> Error {
        Error::Value { subject: subject.into(), wanted: wanted.into(), found: found.into() }
    }

    pub fn report(&self, output: &Output) {
        output.line(format_args!("info string error: {self}"));
    }
}
