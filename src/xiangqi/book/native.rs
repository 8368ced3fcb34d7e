//! qipan's own format. `docs/books.md` lays it out.

use std::borrow::Cow;

use super::keys::OWN;
use super::{BookError, BookMove, Pages, Tally};
use crate::xiangqi::{Move, Position, Square};

pub const MARK: &[u8] = b"QIPANBOK";
const VERSION: u16 = 1;
/// The mark, the version and the length of the file.
const HEADER_BYTES: usize = MARK.len() + 2 + 4;

pub struct Native {
    bytes: Cow<'static, [u8]>,
    /// Where each position begins.
    offsets: Vec<u32>,
}

/// The rest of a file. `None` is a value that cannot be read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }

    fn key(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    /// In LEB128.
    fn number(&mut self) -> Option<u32> {
        let mut number = 0u64;
        for shift in [0, 7, 14, 21, 28] {
            let [byte] = self.bytes()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    /// Those of one position, which follow its key.
    fn moves(&mut self, mut visit: impl FnMut(BookMove)) -> Option<()> {
        let [count] = self.bytes()?;
        for _ in 0..count {
            let [from, to] = self.bytes()?.map(|at| Square::ALL.get(usize::from(at)).copied());
            let entry = BookMove::weighted(Move::new(from?, to?), self.number()?.try_into().ok()?);
            let counts = [self.number()?, self.number()?, self.number()?, self.number()?];
            visit(BookMove { tally: Tally::of_counts(counts), ..entry });
        }
        Some(())
    }
}

impl Native {
    pub fn read(bytes: Cow<'static, [u8]>) -> Result<Native, BookError> {
        let damaged = |cause: &str| BookError::Damaged(cause.into());
        let mut header = Cursor(&bytes[MARK.len()..]);
        let cut_short = || damaged("its header is cut short");
        let version = u16::from_le_bytes(header.bytes().ok_or_else(cut_short)?);
        if version != VERSION {
            return Err(BookError::Version(version.into()));
        }
        let length = u32::from_le_bytes(header.bytes().ok_or_else(cut_short)?);
        if bytes.len() != length as usize {
            return Err(damaged(&format!(
                "it has {} bytes, and should have {length}",
                bytes.len()
            )));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        let body = content.get(HEADER_BYTES..).ok_or_else(cut_short)?;
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(damaged("its checksum is wrong"));
        }
        let (mut cursor, mut offsets, mut last_key) = (Cursor(body), Vec::new(), None);
        while !cursor.0.is_empty() {
            let (offset, key) = (content.len() - cursor.0.len(), cursor.key());
            if key <= last_key || cursor.moves(drop).is_none() {
                return Err(damaged(&format!("the position at offset {offset} is malformed")));
            }
            last_key = key;
            offsets.push(offset as u32);
        }
        Ok(Native { bytes, offsets })
    }
}

impl Pages for Native {
    fn look_up(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let (images, mut moves) = (OWN.of(position), Vec::new());
        let at = |offset: u32| Cursor(&self.bytes[offset as usize..]);
        let wanted = Some(images.shared());
        if let Ok(found) = self.offsets.binary_search_by_key(&wanted, |&offset| at(offset).key()) {
            let mut cursor = at(self.offsets[found]);
            cursor.key();
            cursor.moves(|entry| moves.push(BookMove { mv: images.turn(entry.mv), ..entry }));
        }
        Ok(moves)
    }
}

/// A file of `rows`, which are in the order of their shared keys, with moves as they are filed.
pub fn write(rows: impl IntoIterator<Item = (u64, BookMove)>) -> Result<Vec<u8>, BookError> {
    let mut file = [MARK, &VERSION.to_le_bytes(), &[0; 4]].concat();
    let (mut last_key, mut count_at) = (None, 0);
    for (key, entry) in rows {
        if last_key.replace(key) != Some(key) {
            file.extend(key.to_le_bytes());
            count_at = file.len();
            file.push(0);
        }
        file[count_at] += 1;
        file.extend([entry.mv.from(), entry.mv.to()].map(|square| square.index() as u8));
        for mut number in [entry.weight.max(0) as u32].into_iter().chain(entry.tally.counts()) {
            while number >= 0x80 {
                file.push(number as u8 | 0x80);
                number >>= 7;
            }
            file.push(number as u8);
        }
        if file.len() + 4 > super::MAX_BYTES {
            return Err(BookError::TooLarge);
        }
    }
    let length = file.len() as u32 + 4;
    file[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

/// A file with just these moves. Of one that is given twice, in either image, the first counts.
#[cfg(feature = "internals")]
pub fn of_moves(
    moves: impl IntoIterator<Item = (Position, BookMove)>,
) -> Result<Vec<u8>, BookError> {
    let mut rows = std::collections::BTreeMap::new();
    for (position, entry) in moves {
        let images = OWN.of(&position);
        let mv = images.turn(entry.mv);
        rows.entry((images.shared(), mv)).or_insert(BookMove { mv, ..entry });
    }
    write(rows.into_iter().map(|((key, _), entry)| (key, entry)))
}
