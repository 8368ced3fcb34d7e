//! Why a game cannot be read, and where.

use std::{fmt, io};

use super::{Editor, Format, MAX_GAME_BYTES, MAX_MOVES, MAX_NESTING, MAX_TAGS, Record};
pub use crate::record::Place;
pub(super) use crate::record::excerpt;
use crate::xiangqi::{FenError, NotationError, Position};

/// What is wrong with a game or a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input failed. Nothing more is read.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// The whole file holds nothing that reads as a game.
    #[error(
        "no game found: expected PGN, XQF, DhtmlXQ, WXF, CBR, CBL, CBF, CHE, MXQ or a list of moves"
    )]
    NoGame,
    /// The start position is malformed or impossible.
    #[error("bad start position: {0}")]
    Start(FenError),
    /// The move is unreadable, illegal or ambiguous.
    #[error("{0}")]
    Move(NotationError),
    /// The file breaks a rule of its format, which the text explains.
    #[error("{0}")]
    Malformed(String),
    /// The file is cut short: this is missing.
    #[error("truncated: the file ends before {0}")]
    Truncated(&'static str),
    /// The game or a line is over [`MAX_GAME_BYTES`].
    #[error("too large: the limit for a game or a line is {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    /// The game is over [`MAX_MOVES`].
    #[error("too many moves: the limit for a game is {MAX_MOVES}")]
    TooManyMoves,
    /// The game is over [`MAX_NESTING`].
    #[error("variations are nested too deep: the limit is {MAX_NESTING}")]
    TooDeep,
    /// The game is over [`MAX_TAGS`].
    #[error("too many tags: the limit for a game is {MAX_TAGS}")]
    TooManyTags,
    /// The file was to be read in this format, and lacks its signature.
    #[error("it is no {0} file")]
    WrongFormat(Format),
    /// The file is in this version of this format.
    #[error("version {1} of {0} is unknown")]
    UnknownVersion(Format, u32),
    /// This part of the file holds a value that its format does not allow.
    #[error("damaged: {0} is not valid")]
    Damaged(&'static str),
    /// The move names a point that the board does not have.
    #[error("it is illegal: a point is off the board")]
    OffBoard,
}

/// A broken game. It displays as file, game, place, move and cause.
///
/// A bad move is cut from the tree with all that follows it, and reading goes on. So a game can
/// have [more faults](ReadError::others) than one.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    file: Option<String>,
    game: u64,
    place: Place,
    culprit: Option<Culprit>,
    cause: Cause,
    partial: Option<Record>,
    others: Vec<ReadError>,
    /// It counts those that `others` has no room for, too.
    other_count: usize,
    spares_main_line: bool,
}

#[derive(Debug)]
struct Culprit {
    text: String,
    ply: usize,
    is_in_variation: bool,
    position: Position,
}

impl ReadError {
    #[cold]
    pub(super) fn new(place: Place, cause: Cause) -> ReadError {
        let details = Details {
            file: None,
            game: 0,
            place,
            culprit: None,
            cause,
            partial: None,
            others: Vec::new(),
            other_count: 0,
            spares_main_line: false,
        };
        ReadError(Box::new(details))
    }

    #[cold]
    pub(super) fn at_offset(offset: u64, cause: Cause) -> ReadError {
        ReadError::new(Place::Offset(offset), cause)
    }

    /// For the move `text`, which was to be added at the editor's place.
    #[cold]
    pub(super) fn of_move(place: Place, cause: Cause, text: &str, editor: &Editor) -> ReadError {
        let mut error = ReadError::new(place, cause);
        error.0.culprit = Some(Culprit {
            text: excerpt(text),
            ply: editor.ply() + 1,
            is_in_variation: editor.would_branch(),
            position: *editor.position(),
        });
        error
    }

    pub(super) fn with_partial(mut self, record: Record) -> ReadError {
        self.0.partial = Some(record);
        self
    }

    /// With whatever was made of a game that is known to be incomplete.
    pub(super) fn with_partial_of(mut self, game: Result<Record, ReadError>) -> ReadError {
        self.0.partial = game.map_or_else(|error| error.0.partial, Some);
        self
    }

    pub(super) fn with_others(mut self, others: Vec<ReadError>, count: usize) -> ReadError {
        (self.0.others, self.0.other_count) = (others, count);
        self
    }

    pub(super) fn sparing_main_line(mut self) -> ReadError {
        self.0.spares_main_line = true;
        self
    }

    pub(super) fn located(mut self, file: Option<&str>, game: u64) -> ReadError {
        (self.0.file, self.0.game) = (file.map(str::to_owned), game);
        self.0.others = self.0.others.drain(..).map(|other| other.located(file, game)).collect();
        self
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

    /// The move at fault: its ply, from 1, and the start of its text.
    pub fn faulty_move(&self) -> Option<(usize, &str)> {
        self.0.culprit.as_ref().map(|culprit| (culprit.ply, culprit.text.as_str()))
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// What could be read. `None` if there is not even a start position.
    pub fn partial(&self) -> Option<&Record> {
        self.0.partial.as_ref()
    }

    /// The [`partial`](ReadError::partial) game, if it lacks nothing but bad variations.
    pub fn pruned(&self) -> Option<&Record> {
        self.partial().filter(|_| self.0.spares_main_line)
    }

    /// The game's other faults, up to a hundred. Each has cost a variation.
    pub fn others(&self) -> &[ReadError] {
        &self.0.others
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, game, place, culprit, cause, other_count, .. } = &*self.0;
        if let Some(file) = file {
            write!(f, "{file}: ")?;
        }
        if !matches!(cause, Cause::NoGame) {
            write!(f, "game {game}, {place}: ")?;
        }
        match culprit {
            Some(Culprit { text, ply, is_in_variation, position }) => {
                let line = if *is_in_variation { " in a variation" } else { "" };
                write!(f, "ply {ply} ({text}){line}: {cause} (position {position})")?;
            }
            None => write!(f, "{cause}")?,
        }
        match other_count {
            0 => Ok(()),
            1 => f.write_str("; the game has 1 more fault"),
            _ => write!(f, "; the game has {other_count} more faults"),
        }
    }
}

impl std::error::Error for ReadError {}
