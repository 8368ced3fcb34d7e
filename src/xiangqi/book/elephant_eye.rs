//! ElephantEye's `BOOK.DAT`: records of a key, a move and a weight, in the order of their keys.

use super::keys::{ELEPHANT_EYE, foreign_move};
use super::{BookError, BookMove, Pages, mirrored};
use crate::xiangqi::{Move, Position};

const RECORD_BYTES: usize = 8;
/// The file has no header. One whose first records make sense is taken to be a book.
const TELLING_RECORDS: usize = 4;

pub struct ElephantEye(Vec<(u32, Move, u16)>);

impl ElephantEye {
    pub fn read(bytes: &[u8]) -> Result<ElephantEye, BookError> {
        let (whole, rest) = bytes.as_chunks::<RECORD_BYTES>();
        let mut records = Vec::<(u32, Move, u16)>::with_capacity(whole.len());
        let refusal = |sound: usize, fault: &str| match sound {
            0..TELLING_RECORDS => BookError::NotABook,
            _ => {
                BookError::Damaged(format!("the record at offset {} {fault}", sound * RECORD_BYTES))
            }
        };
        for &[a, b, c, d, from, to, low, high] in whole {
            let key = u32::from_le_bytes([a, b, c, d]);
            let mv = foreign_move([from, to]);
            let mv = mv.ok_or_else(|| refusal(records.len(), "has a move off the board"))?;
            if records.last().is_some_and(|last| last.0 > key) {
                return Err(refusal(records.len(), "is out of order"));
            }
            records.push((key, mv, u16::from_le_bytes([low, high])));
        }
        if records.is_empty() || !rest.is_empty() {
            return Err(refusal(records.len(), "is cut short"));
        }
        Ok(ElephantEye(records))
    }
}

impl Pages for ElephantEye {
    /// As in ElephantEye, the mirror image counts only if the position itself is absent.
    fn look_up(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let under = |(key, is_mirrored): (u64, bool)| {
            let first = self.0.partition_point(|record| u64::from(record.0) < key);
            let records = self.0[first..].iter().take_while(|record| u64::from(record.0) == key);
            let entry = |&(_, mv, weight): &(u32, Move, u16)| {
                BookMove::weighted(mirrored(mv, is_mirrored), weight.into())
            };
            records.map(entry).collect::<Vec<_>>()
        };
        let images = ELEPHANT_EYE.of(position).0.into_iter().zip([false, true]);
        Ok(images.map(under).find(|moves| !moves.is_empty()).unwrap_or_default())
    }
}
