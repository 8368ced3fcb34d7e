//! Reading the fields of a binary file, none of them past its end.

use super::{Cause, Place, ReadError};

/// The unread bytes. Each method takes the words for what it reads, to say what is missing.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    rest: &'a [u8],
    offset: u64,
}

impl<'a> Bytes<'a> {
    /// `offset` is where `bytes` lie in their file.
    pub fn new(bytes: &'a [u8], offset: u64) -> Bytes<'a> {
        Bytes { rest: bytes, offset }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn place(&self) -> Place {
        Place::Offset(self.offset)
    }

    pub fn fault(&self, cause: Cause) -> ReadError {
        ReadError::new(self.place(), cause)
    }

    pub fn take(&mut self, length: usize, what: &'static str) -> Result<&'a [u8], ReadError> {
        let taken =
            self.rest.split_off(..length).ok_or_else(|| self.fault(Cause::Truncated(what)))?;
        self.offset += length as u64;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self, what: &'static str) -> Result<[u8; N], ReadError> {
        self.take(N, what).map(|taken| std::array::from_fn(|at| taken[at]))
    }

    pub fn u32(&mut self, what: &'static str) -> Result<u32, ReadError> {
        self.array(what).map(u32::from_le_bytes)
    }

    /// As many bytes as the `u32` before them says.
    pub fn counted(&mut self, what: &'static str) -> Result<&'a [u8], ReadError> {
        let length = self.u32(what)?;
        self.take(length as usize, what)
    }
}
