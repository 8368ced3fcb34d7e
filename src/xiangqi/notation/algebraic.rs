//! Reading moves that name squares: ICCS, and XBoard's `Che2`, `cxc4` and `E0a2`.

use super::NotationError;
use super::error::either;
use crate::xiangqi::{Move, Piece, Position, Role, Square};

/// What the text says of the from-square.
#[derive(Clone, Copy)]
struct Origin {
    file: Option<u8>,
    rank: Option<u8>,
}

pub(super) fn read(
    position: &Position,
    ascii: &[u8],
    first_rank: u8,
) -> Result<Move, NotationError> {
    let (before, to_text) = split_last_square(ascii);
    let Some(Origin { file: Some(file), rank: Some(rank) }) = origin(to_text, first_rank) else {
        return Err(NotationError::Unreadable);
    };
    let to = Square::new(file, rank).ok_or(NotationError::Unreadable)?;
    let before = match before {
        [before @ .., b'-' | b'x' | b'X' | b':'] => before,
        _ => before,
    };
    let by_role = |role: Role, origin: Origin| {
        let movers = position.pieces(position.side_to_move(), role).into_iter().filter(|from| {
            origin.file.is_none_or(|file| file == from.file())
                && origin.rank.is_none_or(|rank| rank == from.rank())
        });
        position.single_legal(movers.map(|from| Move::new(from, to)))
    };
    let with_letter = || {
        let (&letter, rest) = before.split_first()?;
        Some(by_role(Piece::from_char(letter.into())?.role(), origin(rest, first_rank)?))
    };
    let without_letter = || match origin(before, first_rank)? {
        Origin { file: Some(file), rank: Some(rank) } => {
            Some(position.single_legal([Move::new(Square::new(file, rank)?, to)].into_iter()))
        }
        Origin { file: None, rank: None } => {
            let ahead = by_role(Role::Pawn, Origin { file: Some(to.file()), rank: None });
            either(Some(ahead), || Some(by_role(Role::Pawn, Origin { file: None, rank: None })))
        }
        origin => Some(by_role(Role::Pawn, origin)),
    };
    // A, B, C, E and H are files as well as pieces. The letter case says which is meant first.
    let starts_high = before.first().is_some_and(u8::is_ascii_uppercase);
    let is_square = origin(before, first_rank).is_some_and(|at| at.file.and(at.rank).is_some());
    let reading = if starts_high && (!is_square || to_text[0].is_ascii_lowercase()) {
        either(with_letter(), without_letter)
    } else if is_square {
        without_letter()
    } else {
        either(without_letter(), with_letter)
    };
    reading.unwrap_or(Err(NotationError::Unreadable))
}

fn split_last_square(ascii: &[u8]) -> (&[u8], &[u8]) {
    ascii.split_at(ascii.iter().rposition(u8::is_ascii_alphabetic).unwrap_or(0))
}

/// A file, a rank, both or neither.
fn origin(ascii: &[u8], first_rank: u8) -> Option<Origin> {
    let (file, rest) = match ascii {
        [letter @ (b'a'..=b'i' | b'A'..=b'I'), rest @ ..] => {
            (Some(letter.to_ascii_lowercase() - b'a'), rest)
        }
        _ => (None, ascii),
    };
    let rank = match rest {
        [] => None,
        [digit @ b'0'..=b'9'] => Some((digit - b'0').checked_sub(first_rank)?),
        b"10" if first_rank == 1 => Some(9),
        _ => return None,
    };
    Some(Origin { file, rank })
}
