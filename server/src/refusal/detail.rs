//! The particulars of a refusal as data, so that a client can word them in its own language.

use std::fmt::Display;

use qipan::gomoku::{self, Size};
use qipan::xiangqi::record::{self, Cause, Place, ReadError};
use qipan::xiangqi::{Color, FenError, IllegalMove, NotationError, Piece, SetupError};
use serde::Serialize;

use crate::games::Side;

/// A `piece` is a FEN letter.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Detail {
    AtLine {
        line: u64,
    },
    AtOffset {
        offset: u64,
    },
    AtMove {
        ply: usize,
        text: String,
    },
    AtStart,

    FenEmpty,
    FenRankCount {
        ranks: usize,
    },
    FenRankWidth {
        rank: u8,
    },
    FenCharacter {
        text: String,
    },
    FenSideToMove {
        text: String,
    },
    FenCounter {
        text: String,
    },
    FenTrailing {
        text: String,
    },
    MissingKing {
        #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
        side: Side,
    },
    TooManyPieces {
        piece: char,
    },
    MisplacedPiece {
        piece: char,
        square: String,
    },
    KingsFacing,
    WaitingSideInCheck {
        #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
        side: Side,
    },

    UnreadableMove,
    NoPieceFits,
    MoveOffBoard,
    AmbiguousMove {
        moves: Vec<String>,
    },
    NoPiece {
        square: String,
    },
    WrongTurn {
        #[cfg_attr(test, ts(as = "crate::typescript::Side"))]
        side: Side,
    },
    OwnPiece {
        square: String,
    },
    OutOfReach {
        piece: char,
        square: String,
    },
    KingInCheck,
    OffBoard {
        point: String,
    },
    Occupied {
        point: String,
    },
    ForbiddenPoint {
        point: String,
    },
    GameEnded,

    NoGame,
    NoSuchGame {
        number: usize,
        games: usize,
    },
    Malformed,
    UnknownVersion {
        version: u32,
    },
    Truncated,
    TooManyBytes {
        most: usize,
    },
    TooManyMoves {
        most: usize,
    },
    LineTooLong {
        most: usize,
    },
    NestedTooDeep {
        most: usize,
    },
    TooManyTags {
        most: usize,
    },

    BoardSize {
        least: u8,
        most: u8,
    },
    GomokuRule,
    NimHeaps {
        heaps: usize,
        tokens: u64,
    },
    NimRule,
    NimRuleLength {
        most: usize,
    },
    MisereTokens {
        most: u64,
    },
    ClockRange {
        seconds: u32,
        increment: u32,
    },
    LevelRange {
        most: u8,
    },
}

/// An error of the library. A cause that the server does not know yet has no details.
pub trait Explained: Display {
    fn details(&self) -> Vec<Detail>;
}

impl Explained for FenError {
    fn details(&self) -> Vec<Detail> {
        vec![match self {
            FenError::Empty => Detail::FenEmpty,
            &FenError::RankCount(ranks) => Detail::FenRankCount { ranks },
            &FenError::RankWidth(rank) => Detail::FenRankWidth { rank },
            FenError::Character(letter) => Detail::FenCharacter { text: letter.to_string() },
            FenError::SideToMove(text) => Detail::FenSideToMove { text: text.clone() },
            FenError::Counter(text) => Detail::FenCounter { text: text.clone() },
            FenError::Trailing(text) => Detail::FenTrailing { text: text.clone() },
            FenError::Setup(fault) => return fault.details(),
            _ => return Vec::new(),
        }]
    }
}

impl Explained for SetupError {
    fn details(&self) -> Vec<Detail> {
        vec![match *self {
            SetupError::MissingKing(color) => Detail::MissingKing { side: Side::from(color) },
            SetupError::TooMany(piece) => Detail::TooManyPieces { piece: piece.to_char() },
            SetupError::Misplaced(piece, square) => {
                Detail::MisplacedPiece { piece: piece.to_char(), square: square.to_string() }
            }
            SetupError::FacingKings => Detail::KingsFacing,
            SetupError::WaitingSideInCheck(color) => {
                Detail::WaitingSideInCheck { side: Side::from(color) }
            }
            _ => return Vec::new(),
        }]
    }
}

impl Explained for IllegalMove {
    fn details(&self) -> Vec<Detail> {
        vec![match *self {
            IllegalMove::NoPiece(square) => Detail::NoPiece { square: square.to_string() },
            IllegalMove::WrongTurn(color) => Detail::WrongTurn { side: Side::from(color) },
            IllegalMove::OwnPiece(square) => Detail::OwnPiece { square: square.to_string() },
            IllegalMove::OutOfReach(role, square) => Detail::OutOfReach {
                piece: Piece::new(Color::Red, role).to_char(),
                square: square.to_string(),
            },
            IllegalMove::KingInCheck => Detail::KingInCheck,
            IllegalMove::FacingKings => Detail::KingsFacing,
            _ => return Vec::new(),
        }]
    }
}

impl Explained for NotationError {
    fn details(&self) -> Vec<Detail> {
        vec![match self {
            NotationError::Unreadable => Detail::UnreadableMove,
            NotationError::NoPieceFits => Detail::NoPieceFits,
            NotationError::Illegal(fault) => return fault.details(),
            NotationError::Ambiguous { candidates, .. } => Detail::AmbiguousMove {
                moves: candidates.iter().map(ToString::to_string).collect(),
            },
            _ => return Vec::new(),
        }]
    }
}

impl Explained for Cause {
    fn details(&self) -> Vec<Detail> {
        vec![match self {
            Cause::NoGame => Detail::NoGame,
            Cause::Start(fault) => return [vec![Detail::AtStart], fault.details()].concat(),
            Cause::Move(fault) => return fault.details(),
            Cause::Truncated(_) => Detail::Truncated,
            Cause::TooLarge => Detail::TooManyBytes { most: record::MAX_GAME_BYTES },
            Cause::TooManyMoves => Detail::TooManyMoves { most: record::MAX_MOVES },
            Cause::TooDeep => Detail::NestedTooDeep { most: record::MAX_NESTING },
            Cause::TooManyTags => Detail::TooManyTags { most: record::MAX_TAGS },
            &Cause::UnknownVersion(_, version) => Detail::UnknownVersion { version },
            Cause::OffBoard => Detail::MoveOffBoard,
            _ => Detail::Malformed,
        }]
    }
}

impl Explained for ReadError {
    fn details(&self) -> Vec<Detail> {
        let place = match self.place() {
            _ if matches!(self.cause(), Cause::NoGame) => None,
            Place::Line(line) => Some(Detail::AtLine { line }),
            Place::Offset(offset) => Some(Detail::AtOffset { offset }),
        };
        let culprit =
            self.faulty_move().map(|(ply, text)| Detail::AtMove { ply, text: text.into() });
        place.into_iter().chain(culprit).chain(self.cause().details()).collect()
    }
}

impl Explained for gomoku::IllegalMove {
    fn details(&self) -> Vec<Detail> {
        vec![match self {
            Self::OffBoard(point, _) => Detail::OffBoard { point: point.to_string() },
            Self::Occupied(point) => Detail::Occupied { point: point.to_string() },
            Self::GameOver(_) => Detail::GameEnded,
            _ => return Vec::new(),
        }]
    }
}

impl Explained for gomoku::record::ReadError {
    fn details(&self) -> Vec<Detail> {
        use gomoku::record::{Cause, MAX_MOVES, MAX_PLIES};
        let cause = match self.cause() {
            Cause::NoGame => return vec![Detail::NoGame],
            Cause::Size(fault) => fault.details(),
            Cause::Move(fault) => fault.details(),
            Cause::NoPoint(_) => vec![Detail::MoveOffBoard],
            Cause::Truncated(_) => vec![Detail::Truncated],
            &Cause::TooLarge(most) => vec![Detail::TooManyBytes { most }],
            Cause::TooManyMoves => vec![Detail::TooManyMoves { most: MAX_MOVES }],
            Cause::TooLong => vec![Detail::LineTooLong { most: MAX_PLIES }],
            &Cause::UnknownVersion(_, version) => vec![Detail::UnknownVersion { version }],
            _ => vec![Detail::Malformed],
        };
        let place = match self.place() {
            Place::Line(line) => Detail::AtLine { line },
            Place::Offset(offset) => Detail::AtOffset { offset },
        };
        [vec![place], cause].concat()
    }
}

impl Explained for gomoku::SizeError {
    fn details(&self) -> Vec<Detail> {
        vec![Detail::BoardSize { least: Size::MIN_SIDE, most: Size::MAX_SIDE }]
    }
}

impl Explained for gomoku::ParseRuleError {
    fn details(&self) -> Vec<Detail> {
        vec![Detail::GomokuRule]
    }
}
