//! Why a game cannot be read, and where.

use std::{fmt, io};

use super::{Editor, MAX_GAME_BYTES, MAX_MOVES, MAX_NESTING, MAX_TAGS, Record};
use crate::xiangqi::{FenError, Move, NotationError, Position};

/// What is wrong with a game or a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The input failed. Nothing more is read.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// The whole file holds nothing that reads as a game.
    #[error("no game found: expected PGN, XQF, DhtmlXQ, WXF or a list of moves")]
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
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A line of text, from 1.
    Line(u64),
    /// A byte of a binary file, from 0.
    Offset(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Line(line) => write!(f, "line {line}"),
            Place::Offset(offset) => write!(f, "offset {offset}"),
        }
    }
}

/// A broken game. It displays as file, game, place, move and cause.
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
        let details = Details { file: None, game: 0, place, culprit: None, cause, partial: None };
        ReadError(Box::new(details))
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

    pub(super) fn located(mut self, file: Option<&str>, game: u64) -> ReadError {
        (self.0.file, self.0.game) = (file.map(str::to_owned), game);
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

    /// What was read before the fault. `None` if there is not even a start position.
    pub fn partial(&self) -> Option<&Record> {
        self.0.partial.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, game, place, culprit, cause, .. } = &*self.0;
        if let Some(file) = file {
            write!(f, "{file}: ")?;
        }
        if !matches!(cause, Cause::NoGame) {
            write!(f, "game {game}, {place}: ")?;
        }
        let Some(Culprit { text, ply, is_in_variation, position }) = culprit else {
            return write!(f, "{cause}");
        };
        let line = if *is_in_variation { " in a variation" } else { "" };
        write!(f, "ply {ply} ({text}){line}: {cause} (position {position})")
    }
}

impl std::error::Error for ReadError {}

/// The start of `text`, short and harmless enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// Adds a move that a file gives as two points.
pub(super) fn add_checked(editor: &mut Editor, mv: Move, place: Place) -> Result<(), ReadError> {
    let checked = editor.position().after(mv).map_err(NotationError::Illegal).map_err(Cause::Move);
    let added = checked.and_then(|_| editor.add_read(mv));
    added.map_err(|cause| ReadError::of_move(place, cause, &mv.to_string(), editor))
}
