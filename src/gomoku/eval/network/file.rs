//! The network's file. `docs/gomoku-network.md` gives the layout.

use super::Network;
use super::head::HEAD_ROWS;
use super::inputs::{ROLE_COUNT, ROWS};
use crate::network::file::{Fields, NetworkError};
use crate::network::vector::Block;

const MARK: &[u8; 8] = b"qipan-gn";
const VERSION: u16 = 1;
/// More than a network takes.
pub const MAX_FILE_BYTES: usize = 3 << 20;
pub(super) const BLOCK_COUNTS: [usize; 2] = [ROWS / 2, 2 * ROLE_COUNT * HEAD_ROWS];

impl Network {
    /// Reads and checks a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (_, mut fields) = Fields::open(bytes, MARK, VERSION)?;
        fields.expect(size_of::<Block>() * BLOCK_COUNTS.iter().sum::<usize>())?;
        let [rows, heads] = BLOCK_COUNTS.map(|count| fields.blocks(count));
        Ok(Network { rows, heads })
    }

    /// The file's bytes.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [&MARK[..], &VERSION.to_le_bytes()].concat();
        crate::network::file::seal(header, self.rows.iter().chain(&self.heads))
    }
}
