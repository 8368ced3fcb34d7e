//! FEN, in and out.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::xiangqi::{Color, Piece, Position, PositionBuilder, SetupError, Square};

/// Why a text is not the FEN of a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// The board has this many ranks.
    #[error("the board needs 10 ranks but has {0}")]
    RankCount(usize),
    /// This rank does not have nine points.
    #[error("rank {0} does not have 9 points")]
    RankWidth(u8),
    /// The board holds this character.
    #[error("{0:?} is not a piece letter or a digit from 1 to 9")]
    Character(char),
    /// The second field is this.
    #[error("the side to move is {0:?}, not w, r or b")]
    SideToMove(String),
    /// A move counter is this.
    #[error("the move counter {0:?} is not a number from 0 to 65535")]
    Counter(String),
    /// This follows the last field.
    #[error("unexpected {0:?} after the move number")]
    Trailing(String),
    /// The FEN is well formed, but the position is not legal.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// The start of a field, short enough for an error message.
fn excerpt(field: &str) -> String {
    field.chars().take(24).collect()
}

fn parse_board(board: &str) -> Result<PositionBuilder, FenError> {
    // Some programs append an empty list of pieces in hand.
    let board = board.strip_suffix("[]").unwrap_or(board);
    let ranks = board.split('/').count();
    if ranks != 10 {
        return Err(FenError::RankCount(ranks));
    }
    let mut builder = Position::builder();
    for (rank, row) in (0..10).rev().zip(board.split('/')) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file += gap as u8;
            } else {
                let piece = Piece::from_char(letter).ok_or(FenError::Character(letter))?;
                let square = Square::new(file, rank).ok_or(FenError::RankWidth(rank))?;
                builder = builder.put(square, piece);
                file += 1;
            }
            if file > 9 {
                break;
            }
        }
        if file != 9 {
            return Err(FenError::RankWidth(rank));
        }
    }
    Ok(builder)
}

/// Reads a FEN. Everything after the board may be missing, `r` is Red as `w` is, and `H` and `E`
/// stand for `N` and `B`.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        let mut fields = fen.trim_start_matches('\u{feff}').split_whitespace().peekable();
        let builder = parse_board(fields.next().ok_or(FenError::Empty)?)?;
        let side_to_move = match fields.next() {
            None | Some("w" | "W" | "r" | "R") => Color::Red,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(FenError::SideToMove(excerpt(other))),
        };
        // Chess's castling and en passant fields, which xboard leaves out.
        for _ in 0..2 {
            fields.next_if_eq(&"-");
        }
        let mut counter = || match fields.next() {
            None | Some("-") => Ok(0),
            Some(field) => field.parse().map_err(|_| FenError::Counter(excerpt(field))),
        };
        let builder = builder.halfmove_clock(counter()?).fullmove_number(counter()?);
        match fields.next() {
            Some(extra) => Err(FenError::Trailing(excerpt(extra))),
            None => Ok(builder.side_to_move(side_to_move).build()?),
        }
    }
}

/// Writes the FEN with all six fields.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, squares) in Square::ALL.rchunks(9).enumerate() {
            if row > 0 {
                f.write_char('/')?;
            }
            let is_empty = |square: &Square| self.piece_at(*square).is_none();
            for run in squares.chunk_by(|a, b| is_empty(a) && is_empty(b)) {
                match self.piece_at(run[0]) {
                    Some(piece) => f.write_char(piece.to_char())?,
                    None => write!(f, "{}", run.len())?,
                }
            }
        }
        let side = if self.side_to_move() == Color::Red { 'w' } else { 'b' };
        write!(f, " {side} - - {} {}", self.halfmove_clock(), self.fullmove_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
