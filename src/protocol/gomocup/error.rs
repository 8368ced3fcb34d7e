//! Why a command is refused. Each error displays as the whole line of the answer.

use super::grid::Coordinates;
use crate::gomoku::{NetworkError, Size, SizeError};
use crate::protocol::input::LineFault;
use crate::search::EngineError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("UNKNOWN command {0}")]
    Unknown(String),
    #[error("UNKNOWN command {0}: there is no database, saved table or blocked path")]
    Unsupported(String),
    #[error("ERROR the game ends before it can be balanced")]
    NoBalance,
    #[error("ERROR {0}")]
    Line(#[from] LineFault),
    #[error("ERROR expected {expected}, but found {found}")]
    Malformed { expected: &'static str, found: String },
    #[error("ERROR {0}")]
    Size(#[from] SizeError),
    #[error("ERROR there is no board yet: send START first")]
    NotStarted,
    #[error("ERROR {0} is off the {1} board")]
    OffBoard(Coordinates, Size),
    #[error("ERROR {0} is occupied")]
    Occupied(Coordinates),
    #[error("ERROR there is no stone on {0}")]
    NoStone(Coordinates),
    #[error("ERROR BEGIN needs an empty board")]
    NotEmpty,
    #[error("ERROR the board is full")]
    Full,
    #[error("ERROR the list has more points than the largest board")]
    TooManyPoints,
    #[error("ERROR the list ended without DONE")]
    Unfinished,
    #[error("ERROR field 3 belongs to continuous games: add 2 to INFO rule")]
    Continuous,
    #[error("ERROR SWAP2BOARD takes 0, 3 or 5 stones, not {0}")]
    Swap2Count(usize),
    #[error("ERROR INFO {0} needs a whole number, not {1}")]
    NotANumber(&'static str, String),
    #[error(
        "ERROR unsupported rule {0}: the rules are 0, 1, 4, 8 and 9, with 2 added for a continuous game"
    )]
    Rule(i64),
    #[error("ERROR max_memory is too small: at least {0} bytes are needed")]
    Memory(u64),
    #[error("ERROR cannot use the network {0}: {1}")]
    Network(String, NetworkError),
    #[error("ERROR {0}")]
    Engine(#[from] EngineError),
}
