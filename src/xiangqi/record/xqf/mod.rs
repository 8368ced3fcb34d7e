//! XQF: a header of 1,024 bytes, then the tree, depth first.

mod read;
mod write;

pub(super) use read::{has_signature, read};

const HEADER: usize = 1024;
const VERSION: usize = 0x02;
const PIECES: usize = 0x10;
const SIDE_TO_MOVE: usize = 0x32;
const RESULT: usize = 0x33;
const KIND: usize = 0x40;
/// The last version without keys.
const PLAIN_VERSION: u8 = 10;
const FROM_BIAS: u8 = 24;
const TO_BIAS: u8 = 32;

/// Tag, offset and size. The first byte of a field is the length of its text.
const STRINGS: [(&str, usize, usize); 12] = [
    ("Title", 0x050, 64),
    ("Subtitle", 0x090, 64),
    ("Event", 0x0d0, 64),
    ("Date", 0x110, 16),
    ("Site", 0x120, 16),
    ("Red", 0x130, 16),
    ("Black", 0x140, 16),
    ("TimeControl", 0x150, 64),
    ("RedTime", 0x190, 16),
    ("BlackTime", 0x1a0, 16),
    ("Annotator", 0x1d0, 16),
    ("Author", 0x1e0, 16),
];
