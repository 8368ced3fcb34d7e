//! The network's file. `docs/network.md` gives the layout.

use std::io;

use super::inputs::{BUCKETS, INPUTS};
use super::kernel::{Block, LANES, MAX_OUTPUT_WEIGHT};
use super::{Head, Network};

const MARK: &[u8; 8] = b"qipan-nn";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 16;
/// The most hidden units for a side.
pub const MAX_WIDTH: usize = 1024;
pub const MAX_FILE_BYTES: usize = file_bytes(MAX_WIDTH);

const fn file_bytes(width: usize) -> usize {
    HEADER_BYTES + 4 * BUCKETS + 2 * width * (INPUTS + 2 * BUCKETS) + 4
}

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

impl Network {
    /// Reads and checks a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let header = bytes.strip_prefix(MARK).and_then(<[u8]>::first_chunk::<8>);
        let &[v0, v1, w0, w1, scale @ ..] = header.ok_or(NetworkError::NotANetwork)?;
        let (version, width) =
            (u16::from_le_bytes([v0, v1]), usize::from(u16::from_le_bytes([w0, w1])));
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        if !(LANES..=MAX_WIDTH).contains(&width) || width % LANES != 0 {
            return Err(NetworkError::Damaged("its width is not a multiple of 32 up to 1024"));
        }
        if bytes.len() != file_bytes(width) {
            return Err(NetworkError::Length(file_bytes(width)));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }

        let (heads, weights) = content[HEADER_BYTES..].split_at(4 * BUCKETS);
        let heads: [Head; BUCKETS] = std::array::from_fn(|bucket| {
            let [b0, b1, d0, d1] = heads.as_chunks().0[bucket];
            Head { bias: i16::from_le_bytes([b0, b1]), draws: u16::from_le_bytes([d0, d1]) }
        });
        let (hidden, output) = weights.split_at(2 * width * INPUTS);
        let (hidden, output) = (read_blocks(hidden), read_blocks(output));
        let is_allowed = |weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(&weight);
        if !output.iter().flat_map(|block| block.0).all(is_allowed)
            || heads.iter().any(|head| head.draws >= 1000)
        {
            return Err(NetworkError::Damaged("a value is out of range"));
        }
        Ok(Network {
            blocks: width / LANES,
            hidden,
            output,
            scale: u32::from_le_bytes(scale),
            heads,
        })
    }

    /// The file's bytes.
    #[cfg(feature = "internals")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MARK.to_vec();
        bytes
            .extend([VERSION, (self.blocks * LANES) as u16].into_iter().flat_map(u16::to_le_bytes));
        bytes.extend(self.scale.to_le_bytes());
        bytes.extend(
            self.heads
                .iter()
                .flat_map(|head| [head.bias.to_le_bytes(), head.draws.to_le_bytes()])
                .flatten(),
        );
        let weights = self.hidden.iter().chain(&self.output).flat_map(|block| block.0);
        bytes.extend(weights.flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn read_blocks(bytes: &[u8]) -> Vec<Block> {
    let pairs = bytes.as_chunks::<2>().0.as_chunks::<LANES>().0;
    pairs.iter().map(|block| Block(block.map(i16::from_le_bytes))).collect()
}
