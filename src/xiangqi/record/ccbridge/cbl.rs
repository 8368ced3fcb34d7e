//! CBL. Version 3 is an index and then CBR records in blocks; version 2 is packed.

use std::collections::VecDeque;
use std::io::Read;

use super::cbr::Cbr;
use super::packed::Packed;
use super::stream::Stream;
use crate::xiangqi::record::{Cause, Encoding, Format, MAX_GAME_BYTES, ReadError, Record};

const SIGNATURE: &[u8] = b"CCBridgeLibrary\0";
const PACKED_SIGNATURE: &[u8] = b"CCBridge\x15\0\0\0";
const SLOT_COUNT: u64 = 60;
const INDEX: u64 = 66_624;
const SLOT_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;

const FREE: u8 = 0;
const DELETED: u8 = 5;

pub(in crate::xiangqi::record) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE) || start.starts_with(PACKED_SIGNATURE)
}

pub(in crate::xiangqi::record) struct Library<R>(Version<R>);

enum Version<R> {
    Packed(Packed<R>),
    Indexed(Indexed<R>),
}

impl<R: Read> Library<R> {
    /// `encoding` is that of a packed library's text.
    pub fn open(input: R, encoding: Encoding) -> Result<Library<R>, ReadError> {
        let mut stream = Stream::new(input);
        let mut start = stream.up_to(PACKED_SIGNATURE.len() as u64)?;
        if start == PACKED_SIGNATURE {
            return Ok(Library(Version::Packed(Packed::open(stream, encoding)?)));
        }
        start.extend(stream.up_to((SIGNATURE.len() - PACKED_SIGNATURE.len()) as u64)?);
        if start != SIGNATURE {
            return Err(ReadError::at_offset(0, Cause::WrongFormat(Format::Cbl)));
        }
        Ok(Library(Version::Indexed(Indexed::open(stream)?)))
    }

    pub fn next(&mut self) -> Result<Option<Record>, ReadError> {
        match &mut self.0 {
            Version::Packed(library) => library.next(),
            Version::Indexed(library) => library.next(),
        }
    }
}

struct Indexed<R> {
    stream: Stream<R>,
    /// Those that hold a game, and are still to be read.
    slots: VecDeque<Slot>,
}

struct Slot {
    offset: u64,
    room: u64,
    used: u64,
}

impl<R: Read> Indexed<R> {
    fn open(mut stream: Stream<R>) -> Result<Indexed<R>, ReadError> {
        stream.skip(SLOT_COUNT - stream.offset(), "the end of its header")?;
        let count = stream.u32("the end of its header")?;
        stream.skip(INDEX - stream.offset(), "its index")?;
        let (mut slots, mut offset) =
            (VecDeque::new(), INDEX + u64::from(count) * SLOT_BYTES as u64);
        for _ in 0..count {
            let entry: [u8; SLOT_BYTES] = stream.array("the end of its index")?;
            let field = |at: usize| u64::from(u32::from_le_bytes(entry.as_chunks().0[at]));
            let (room, used) = (field(2) * BLOCK_BYTES, field(3));
            if ![FREE, DELETED].contains(&entry[0]) {
                slots.push_back(Slot { offset, room, used: used.min(room) });
            }
            offset = offset.saturating_add(room);
        }
        Ok(Indexed { stream, slots })
    }

    fn next(&mut self) -> Result<Option<Record>, ReadError> {
        while let Some(Slot { offset, room, used }) = self.slots.pop_front() {
            if room > MAX_GAME_BYTES as u64 {
                return Err(ReadError::at_offset(offset, Cause::TooLarge));
            }
            let skipped = self.stream.skip(offset - self.stream.offset(), "a game that it lists");
            let bytes = skipped.and_then(|()| self.stream.up_to(room));
            let bytes = bytes.inspect_err(|_| self.slots.clear())?;
            if (bytes.len() as u64) < used {
                self.slots.clear();
                let error = self.stream.fault(Cause::Truncated("the end of a game"));
                return Err(error.with_partial_of(super::cbr::read(&bytes, offset)));
            }
            let cbr = Cbr::new(&bytes, offset)?;
            if !cbr.is_heading() {
                return cbr.record().map(Some);
            }
        }
        Ok(None)
    }
}
