//! A library's bytes, which may be too many to hold, read in order.

use std::io::{self, Read};

use crate::xiangqi::record::{Cause, MAX_GAME_BYTES, ReadError};

/// Each method takes the words for what it reads, to say what is missing.
pub(super) struct Stream<R> {
    input: R,
    offset: u64,
}

impl<R: Read> Stream<R> {
    pub fn new(input: R) -> Stream<R> {
        Stream { input, offset: 0 }
    }

    pub fn into_inner(self) -> R {
        self.input
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn fault(&self, cause: Cause) -> ReadError {
        ReadError::at_offset(self.offset, cause)
    }

    /// The next `length` bytes, or as many as are left.
    pub fn up_to(&mut self, length: u64) -> Result<Vec<u8>, ReadError> {
        if length > MAX_GAME_BYTES as u64 {
            return Err(self.fault(Cause::TooLarge));
        }
        let mut bytes = Vec::new();
        self.copy(length, &mut bytes).map(|_| bytes)
    }

    pub fn array<const N: usize>(&mut self, what: &'static str) -> Result<[u8; N], ReadError> {
        self.up_to(N as u64)?.try_into().map_err(|_| self.fault(Cause::Truncated(what)))
    }

    pub fn u32(&mut self, what: &'static str) -> Result<u32, ReadError> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub fn skip(&mut self, length: u64, what: &'static str) -> Result<(), ReadError> {
        let is_whole = self.copy(length, &mut io::sink())? == length;
        if is_whole { Ok(()) } else { Err(self.fault(Cause::Truncated(what))) }
    }

    fn copy(&mut self, length: u64, to: &mut impl io::Write) -> Result<u64, ReadError> {
        let mut part = self.input.by_ref().take(length);
        let outcome = io::copy(&mut part, to);
        let copied = length - part.limit();
        self.offset += copied;
        // The first two kinds are how the unpacker reports a cut and damage.
        match outcome.map_err(|error| (error.kind(), error)) {
            Ok(_) | Err((io::ErrorKind::UnexpectedEof, _)) => Ok(copied),
            Err((io::ErrorKind::InvalidInput, _)) => {
                Err(self.fault(Cause::Damaged("the compressed data")))
            }
            Err((_, error)) => Err(self.fault(Cause::Io(error))),
        }
    }
}
