//! Reading XQF of every version.

use super::{FROM_BIAS, HEADER, PIECES, PLAIN_VERSION, RESULT, SIDE_TO_MOVE};
use super::{STRINGS, TO_BIAS, VERSION};
use crate::xiangqi::record::bytes::Bytes;
use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::steps::{Step, Steps};
use crate::xiangqi::record::{Cause, Encoding, Place, ReadError, Record, encoding, slots, tags};
use crate::xiangqi::{Color, Move, Square};

const LATEST_VERSION: u8 = 18;

/// A text can begin with `XQ` too, but has no NUL.
pub(in crate::xiangqi::record) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(b"XQ") && start.iter().take(HEADER).any(|&byte| byte == 0)
}

fn fault(offset: usize, cause: Cause) -> ReadError {
    ReadError::at_offset(offset as u64, cause)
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
    let mut body = Body { bytes: Bytes::new(body, HEADER as u64), keys: &keys, is_plain, encoding };

    let mut slots = [None; 32];
    let turn = if header[VERSION] >= 12 { usize::from(keys.pieces) + 1 } else { 0 };
    for (stored, byte) in header[PIECES..][..32].iter().enumerate() {
        slots[(stored + turn) % 32] = point(byte.wrapping_sub(keys.pieces));
    }
    let stated = if header[SIDE_TO_MOVE] == 1 { Color::Black } else { Color::Red };
    let mover = slots::mover(&slots, body.first_move());
    let start = slots::board(&slots).and_then(|board| slots::position(board, mover, stated));
    let mut record = Record::new(start.map_err(|cause| fault(PIECES, cause))?);
    record.set_result(tags::RESULTS.get(usize::from(header[RESULT])).copied().flatten());
    read_tags(header, encoding, &mut record);

    let mut draft = Draft::new(record);
    let ending = body.read_into(&mut draft);
    draft.finish(ending)
}

fn read_tags(header: &[u8], encoding: Encoding, record: &mut Record) {
    let [(_, title, title_size), (_, _, subtitle_size), ..] = STRINGS;
    let text = |offset: usize, size: usize| {
        &header[offset + 1..][..usize::from(header[offset]).min(size - 1)]
    };
    // Some programs let the title run on into the subtitle's field, over its length byte.
    let long_title = text(title, title_size + subtitle_size);
    let runs_on =
        long_title.get(..title_size).is_some_and(|own| own.iter().all(|&byte| byte >= b' '));
    for (name, offset, size) in STRINGS {
        let text = match name {
            "Title" if runs_on => long_title,
            "Subtitle" if runs_on => continue,
            _ => text(offset, size),
        };
        record.set_tag(name, &encoding::decode_field(encoding.codec(), text));
    }
}

fn check_header(bytes: &[u8]) -> Result<(), ReadError> {
    let malformed = |offset, text: String| Err(fault(offset, Cause::Malformed(text)));
    if !bytes.starts_with(b"XQ") {
        return malformed(0, "an XQF file begins with XQ, and this does not".into());
    }
    if bytes.len() < HEADER {
        return Err(fault(bytes.len(), Cause::Truncated("the end of its header")));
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
    bytes: Bytes<'a>,
    keys: &'a Keys,
    is_plain: bool,
    encoding: Encoding,
}

impl<'a> Steps<'a> for Body<'a> {
    // Programs that save only a position promise a move all the same.
    const MAY_LACK_MOVES: bool = true;

    fn next(&mut self) -> Result<Option<Step<'a>>, ReadError> {
        if self.bytes.rest().is_empty() {
            return Ok(None);
        }
        let [from, to, flags, _] = self.bytes.array("a move that it promises")?;
        let (reply, alternative) = if self.is_plain { (0xf0, 0x0f) } else { (0x80, 0x40) };
        let mut length = 0;
        if self.is_plain || flags & 0x20 != 0 {
            length =
                self.bytes.u32("the length of a comment")?.wrapping_sub(self.keys.comment_length);
        }
        let mut comment = self.bytes.take(length as usize, "the end of a comment")?;
        while let [unpadded @ .., 0] = comment {
            comment = unpadded;
        }
        let from = point(from.wrapping_sub(FROM_BIAS).wrapping_sub(self.keys.from));
        let to = point(to.wrapping_sub(TO_BIAS).wrapping_sub(self.keys.to));
        Ok(Some(Step {
            mv: from.zip(to).map(|(from, to)| Move::new(from, to)),
            has_reply: flags & reply != 0,
            has_alternative: flags & alternative != 0,
            comment: self.encoding.decode(comment),
        }))
    }

    fn place(&self) -> Place {
        self.bytes.place()
    }
}
