//! Why a game cannot be read, and where.

use std::{fmt, io};

use super::{Format, MAX_FILE_BYTES, MAX_MOVES, MAX_PLIES, Place, Record};
use crate::gomoku::{IllegalMove, PsqError, SizeError};

/// What is wrong with a game or a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input failed.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// The whole file holds nothing that reads as a game.
    #[error("no game found: expected SGF, RenLib, .pos, .psq, RIF XML or lists of moves")]
    NoGame,
    /// The board has a size that is not supported.
    #[error("{0}")]
    Size(SizeError),
    /// The stone cannot go there.
    #[error("{0}")]
    Move(IllegalMove),
    /// This text stands where a point of the board should.
    #[error("{0:?} is not a point of the board")]
    NoPoint(String),
    /// Stones are set up or cleared after a move or a fork, which a record cannot hold.
    #[error("stones can be set up only before the first move and the first fork")]
    LateSetUp,
    /// The file breaks a rule of its format, which the text explains.
    #[error("{0}")]
    Malformed(String),
    /// The file is cut short: this is missing.
    #[error("truncated: the file ends before {0}")]
    Truncated(&'static str),
    /// The file is over [`MAX_FILE_BYTES`].
    #[error("too large: the limit for a file is {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    /// The game is over this many bytes.
    #[error("too large: the limit for a game in this format is {} MiB", .0 >> 20)]
    TooLarge(usize),
    /// The game is over [`MAX_MOVES`].
    #[error("too many moves: the limit for a game is {MAX_MOVES}")]
    TooManyMoves,
    /// A line is over [`MAX_PLIES`].
    #[error("too many moves: the limit for a line is {MAX_PLIES}")]
    TooLong,
    /// The file is in this version of this format.
    #[error("version {1} of {0} is unknown")]
    UnknownVersion(Format, u32),
}

/// A broken game. It displays as file, game, place, move and cause.
///
/// A bad move is cut from the tree with all that follows it, and reading goes on. The error is the
/// fault that cost the most.
#[derive(Debug)]
pub struct ReadError(pub(super) Box<Details>);

#[derive(Debug)]
pub(super) struct Details {
    pub file: Option<String>,
    pub game: u64,
    place: Place,
    cause: Cause,
    /// That of the move at fault.
    pub ply: Option<usize>,
    pub is_in_variation: bool,
    pub partial: Option<Record>,
    pub spares_main_line: bool,
    pub other_faults: usize,
}

impl ReadError {
    #[cold]
    pub(super) fn new(place: Place, cause: Cause) -> ReadError {
        ReadError(Box::new(Details {
            file: None,
            game: 0,
            place,
            cause,
            ply: None,
            is_in_variation: false,
            partial: None,
            spares_main_line: false,
            other_faults: 0,
        }))
    }

    /// The name that the [`Reader`](super::Reader) was given.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The number of the game in its file, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// Where the fault is.
    pub fn place(&self) -> Place {
        self.0.place
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// What could be read. `None` if there is not even a board.
    pub fn partial(&self) -> Option<&Record> {
        self.0.partial.as_ref()
    }

    /// The [`partial`](ReadError::partial) game, if it lacks nothing but bad variations.
    pub fn pruned(&self) -> Option<&Record> {
        self.partial().filter(|_| self.0.spares_main_line)
    }
}

impl From<PsqError> for ReadError {
    fn from(error: PsqError) -> ReadError {
        ReadError::new(Place::Line(error.line() as u64), Cause::Malformed(error.fault_text()))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, game, place, cause, ply, is_in_variation, other_faults, .. } = &*self.0;
        file.iter().try_for_each(|file| write!(f, "{file}: "))?;
        if *game > 1 {
            write!(f, "game {game}, ")?;
        }
        if !matches!(cause, Cause::NoGame | Cause::Io(_) | Cause::FileTooLarge) {
            write!(f, "{place}: ")?;
        }
        let line = if *is_in_variation { " in a variation" } else { "" };
        ply.iter().try_for_each(|ply| write!(f, "move {ply}{line}: "))?;
        match other_faults {
            0 => write!(f, "{cause}"),
            1 => write!(f, "{cause}; the game has 1 more fault"),
            _ => write!(f, "{cause}; the game has {other_faults} more faults"),
        }
    }
}

impl std::error::Error for ReadError {}
