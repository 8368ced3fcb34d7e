//! The framing of a network's file: a mark, a version, numbers, and a checksum.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::vector::{Block, LANES};

/// Why a file is no usable network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file, such as another engine's network.
    #[error("it is not a qipan network")]
    NotANetwork,
    /// A later release wrote it.
    #[error("it has format version {0}, which needs a later qipan")]
    Version(u16),
    /// It is not as long as its header says, which is this many bytes.
    #[error("it is cut short or has been added to: it should have {0} bytes")]
    Length(usize),
    /// Its checksum is wrong, or it holds a value that no network can.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

pub const CHECKSUM_BYTES: usize = 4;

/// A file's bytes. Of one that has over `most`, just enough to show that.
pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file's little-endian numbers in order.
pub struct Fields<'a> {
    file: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Fields<'a> {
    /// The file's version, which is from 1 to `latest`, and the fields after it.
    pub fn open(file: &'a [u8], mark: &[u8], latest: u16) -> Result<(u16, Self), NetworkError> {
        let rest = file.strip_prefix(mark).ok_or(NetworkError::NotANetwork)?;
        let mut fields = Fields { file, rest };
        match u16::from_le_bytes(fields.bytes()?) {
            version if (1..=latest).contains(&version) => Ok((version, fields)),
            version => Err(NetworkError::Version(version)),
        }
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], NetworkError> {
        let split = self.rest.split_first_chunk();
        let (bytes, rest) = split.ok_or(NetworkError::Damaged("its header is cut short"))?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Checks that just `length` bytes and the right checksum are left.
    pub fn expect(&self, length: usize) -> Result<(), NetworkError> {
        let content = self.file.len() - self.rest.len() + length;
        if self.file.len() != content + CHECKSUM_BYTES {
            return Err(NetworkError::Length(content + CHECKSUM_BYTES));
        }
        let (content, checksum) = self.file.split_at(content);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        Ok(())
    }

    /// Of those that [`expect`](Fields::expect) has found.
    pub fn blocks(&mut self, count: usize) -> Vec<Block> {
        let bytes;
        (bytes, self.rest) = self.rest.split_at(count * size_of::<Block>());
        let pairs = bytes.as_chunks::<2>().0.as_chunks::<LANES>().0;
        pairs.iter().map(|block| Block(block.map(i16::from_le_bytes))).collect()
    }
}

/// A whole file: the `header`, from the mark on, then the `blocks` and the checksum.
#[cfg(any(test, feature = "internals"))]
pub fn seal<'a>(mut header: Vec<u8>, blocks: impl IntoIterator<Item = &'a Block>) -> Vec<u8> {
    header.extend(blocks.into_iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes));
    header.extend(crc32fast::hash(&header).to_le_bytes());
    header
}
