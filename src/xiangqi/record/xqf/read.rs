//! Reading XQF of every version.

use super::{FROM_BIAS, HEADER, PIECES, PLAIN_VERSION, RESULT, SIDE_TO_MOVE};
use super::{STRINGS, TO_BIAS, VERSION};
use crate::xiangqi::record::error::add_checked;
use crate::xiangqi::record::{Cause, Editor, Encoding, MAX_GAME_BYTES, Place, ReadError, Record};
use crate::xiangqi::record::{slots, tags};
use crate::xiangqi::{Color, Move, Square};

const LATEST_VERSION: u8 = 18;

/// A text can begin with `XQ` too, but has no NUL.
pub(in crate::xiangqi::record) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(b"XQ") && start.iter().take(HEADER).any(|&byte| byte == 0)
}

fn fault(offset: usize, cause: Cause) -> ReadError {
    ReadError::new(Place::Offset(offset as u64), cause)
}

pub(in crate::xiangqi::record) fn read(
    mut bytes: Vec<u8>,
    encoding: Encoding,
) -> Result<Record, ReadError> {
    check_header(&bytes)?;
    let (header, body) = bytes.split_at_mut(HEADER);
    let keys = Keys::of(header);
    for (byte, mask) in body.iter_mut().zip(keys.mask.iter().cycle()) {
        *byte = byte.wrapping_sub(*mask);
    }
    let is_plain = header[VERSION] <= PLAIN_VERSION;
    let body = Body { bytes: body, at: 0, keys: &keys, is_plain, encoding };

    let mut slots = [None; 32];
    let turn = if header[VERSION] >= 12 { usize::from(keys.pieces) + 1 } else { 0 };
    for (stored, byte) in header[PIECES..][..32].iter().enumerate() {
        slots[(stored + turn) % 32] = point(byte.wrapping_sub(keys.pieces));
    }
    let stated = if header[SIDE_TO_MOVE] == 1 { Color::Black } else { Color::Red };
    let start = slots::position(&slots, body.first_move(), stated);
    let mut record = Record::new(start.map_err(|cause| fault(PIECES, cause))?);
    record.set_result(tags::RESULTS.get(usize::from(header[RESULT])).copied().flatten());
    for (name, offset, size) in STRINGS {
        let text = &header[offset + 1..][..usize::from(header[offset]).min(size - 1)];
        record.set_tag(name, encoding.decode(text).trim_end_matches('\0'));
    }

    let mut editor = record.edit();
    match body.read_tree(&mut editor) {
        Ok(()) => Ok(editor.finish()),
        Err(error) => Err(error.with_partial(editor.finish())),
    }
}

fn check_header(bytes: &[u8]) -> Result<(), ReadError> {
    let malformed = |offset, text: String| Err(fault(offset, Cause::Malformed(text)));
    if !bytes.starts_with(b"XQ") {
        return malformed(0, "an XQF file begins with XQ, and this does not".into());
    }
    match bytes.len() {
        ..HEADER => return Err(fault(bytes.len(), Cause::Truncated("the end of its header"))),
        HEADER..=MAX_GAME_BYTES => {}
        _ => return Err(fault(MAX_GAME_BYTES, Cause::TooLarge)),
    }
    let checksum = bytes[12..16].iter().fold(0u8, |sum, &seed| sum.wrapping_add(seed));
    match bytes[VERSION] {
        version if version > LATEST_VERSION => malformed(
            VERSION,
            format!("XQF version {version} is unknown: {LATEST_VERSION} is the latest"),
        ),
        version if version > PLAIN_VERSION && checksum != 0 => {
            malformed(12, "the header is damaged: its keys fail their checksum".into())
        }
        _ => Ok(()),
    }
}

fn point(code: u8) -> Option<Square> {
    Square::new(code / 10, code % 10)
}

/// What was added to each kind of value to hide it.
#[derive(Default)]
struct Keys {
    pieces: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    mask: [u8; 32],
}

impl Keys {
    fn of(header: &[u8]) -> Keys {
        const MASK_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
        if header[VERSION] <= PLAIN_VERSION {
            return Keys::default();
        }
        let (selector, extras, seeds) = (header[3], &header[8..12], &header[12..16]);
        let chain = |seed: u8, factor: u8| {
            seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor)
        };
        let pieces = chain(seeds[1], seeds[1]);
        let from = chain(seeds[2], pieces);
        Keys {
            pieces,
            from,
            to: chain(seeds[3], from),
            comment_length: u32::from(u16::from_be_bytes([seeds[0], seeds[1]])) % 32_000 + 767,
            mask: std::array::from_fn(|i| (seeds[i % 4] & selector | extras[i % 4]) & MASK_TEXT[i]),
        }
    }
}

/// The unmasked move records.
#[derive(Clone, Copy)]
struct Body<'a> {
    bytes: &'a [u8],
    at: usize,
    keys: &'a Keys,
    is_plain: bool,
    encoding: Encoding,
}

struct Stored<'a> {
    /// `None` if a point is off the board.
    mv: Option<Move>,
    has_reply: bool,
    has_alternative: bool,
    comment: &'a [u8],
}

impl<'a> Body<'a> {
    fn take(&mut self, length: usize, what: &'static str) -> Result<&'a [u8], ReadError> {
        let taken = self.bytes[self.at..].get(..length);
        let taken = taken.ok_or_else(|| fault(HEADER + self.at, Cause::Truncated(what)))?;
        self.at += length;
        Ok(taken)
    }

    fn next(&mut self) -> Result<Stored<'a>, ReadError> {
        let head = self.take(4, "a move that it promises")?;
        let (reply, alternative) = if self.is_plain { (0xf0, 0x0f) } else { (0x80, 0x40) };
        let mut length = 0;
        if self.is_plain || head[2] & 0x20 != 0 {
            let stored = self.take(4, "the length of a comment")?;
            let stored = u32::from_le_bytes([stored[0], stored[1], stored[2], stored[3]]);
            length = stored.wrapping_sub(self.keys.comment_length) as usize;
        }
        let from = point(head[0].wrapping_sub(FROM_BIAS).wrapping_sub(self.keys.from));
        let to = point(head[1].wrapping_sub(TO_BIAS).wrapping_sub(self.keys.to));
        Ok(Stored {
            mv: from.zip(to).map(|(from, to)| Move::new(from, to)),
            has_reply: head[2] & reply != 0,
            has_alternative: head[2] & alternative != 0,
            comment: self.take(length, "the end of a comment")?,
        })
    }

    fn first_move(mut self) -> Option<Move> {
        self.next().ok().filter(|root| root.has_reply)?;
        self.next().ok()?.mv
    }

    fn read_tree(mut self, editor: &mut Editor) -> Result<(), ReadError> {
        // The plies at which an alternative is still to come.
        let mut forks = Vec::new();
        let mut stored = self.next()?;
        loop {
            editor.add_comment(self.encoding.decode(stored.comment).trim_end_matches('\0'));
            if !stored.has_reply {
                let Some(ply) = forks.pop() else { return Ok(()) };
                editor.back_to(ply);
            }
            let place = Place::Offset((HEADER + self.at) as u64);
            stored = self.next()?;
            if stored.has_alternative {
                forks.push(editor.ply());
            }
            let Some(mv) = stored.mv else {
                let cause = Cause::Malformed("it is illegal: a point is off the board".into());
                return Err(ReadError::of_move(place, cause, "?", editor));
            };
            add_checked(editor, mv, place)?;
        }
    }
}
