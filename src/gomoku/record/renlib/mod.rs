//! The files of RenLib: libraries, and the single lines of `.pos`.

mod position;
mod read;
mod write;

pub(super) use position::{is_position, read_position};
pub(super) use read::read;

use crate::gomoku::Point;

const SIDE: u8 = 15;
const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const MAJOR_VERSION: u8 = 3;
const CENTRE: u8 = 0x78;

const HAS_ALTERNATIVE: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const IS_EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const HAS_LABEL: u8 = 0x01;
/// The flags for a marked move and for the position to show first, and their SGF properties.
const MARKS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "START")];
/// Parts the first line of a comment from the rest.
const TITLE_END: char = '\u{8}';

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Rows count from the top.
fn point(column: u8, row: u8) -> Option<Point> {
    Point::new(column, (SIDE - 1).checked_sub(row)?).filter(|_| column < SIDE)
}
