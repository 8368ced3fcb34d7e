//! `.pos`: a count, and a byte for each move.

use super::{SIDE, point};
use crate::gomoku::record::draft::Draft;
use crate::gomoku::record::{Cause, Place, ReadError, Record};
use crate::gomoku::{Move, Size};

const PASS: u8 = 0xf0;

fn decode(byte: u8) -> Result<Move, Cause> {
    match point(byte % SIDE, byte / SIDE) {
        Some(point) => Ok(point.into()),
        None if byte == PASS => Ok(Move::Pass),
        None => Err(Cause::NoPoint(format!("{byte:#04x}"))),
    }
}

/// There is no signature. But a text of the right length has the same byte twice, and a game not.
pub(in crate::gomoku::record) fn is_position(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&count| bytes.len() == usize::from(count) + 1)
        && read_position(bytes).is_ok()
}

pub(in crate::gomoku::record) fn read_position(bytes: &[u8]) -> Result<Record, ReadError> {
    let (count, moves) = bytes.split_first().map_or((0, bytes), |(&n, rest)| (n.into(), rest));
    let mut draft = Draft::new(Record::new(Size::default()));
    let mut ending = (1..)
        .zip(moves.iter().take(count))
        .try_for_each(|(offset, &byte)| draft.add(decode(byte), Place::Offset(offset)));
    let end = Place::Offset(1 + count.min(moves.len()) as u64);
    if moves.len() < count {
        ending = Err(ReadError::new(end, Cause::Truncated("the last move")));
    } else if moves[count..].iter().any(|&byte| byte != 0) {
        let surplus = format!("the file goes on after the {count} moves that it announces");
        ending = Err(ReadError::new(end, Cause::Malformed(surplus)));
    }
    draft.finish(ending)
}
