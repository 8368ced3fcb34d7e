//! The network's file. `docs/network.md` gives the layout.

use super::shape::{BUCKETS, Shape};
use super::{Head, Network};
use crate::network::file::{Fields, NetworkError};
use crate::network::kernel::MAX_OUTPUT_WEIGHT;
use crate::network::vector::Block;

const MARK: &[u8; 8] = b"qipan-nn";
const VERSION: u16 = 2;
/// More than the largest shape takes.
pub const MAX_FILE_BYTES: usize = 32 << 20;
const MIRRORS: u16 = 1;
const SECOND_LAYER: u16 = 2;
const OUT_OF_RANGE: NetworkError = NetworkError::Damaged("a value is out of range");

impl Network {
    /// Reads and checks a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (version, mut fields) = Fields::open(bytes, MARK, VERSION)?;
        let mut shape = Shape::plain(u16::from_le_bytes(fields.bytes()?).into());
        let scale = u32::from_le_bytes(fields.bytes()?);
        if version >= 2 {
            shape.related = u16::from_le_bytes(fields.bytes()?).into();
            let flags = u16::from_le_bytes(fields.bytes()?);
            if flags > MIRRORS | SECOND_LAYER {
                return Err(OUT_OF_RANGE);
            }
            shape.mirrors = flags & MIRRORS != 0;
            shape.has_second_layer = flags & SECOND_LAYER != 0;
            for sets in &mut shape.sets {
                *sets = fields.bytes()?;
            }
        }
        if let Some(fault) = shape.fault() {
            return Err(NetworkError::Damaged(fault));
        }
        let counts = shape.block_counts();
        fields.expect(4 * BUCKETS + size_of::<Block>() * counts.iter().sum::<usize>())?;

        let mut heads = [Head::default(); BUCKETS];
        for head in &mut heads {
            head.bias = i16::from_le_bytes(fields.bytes()?);
            head.draws = u16::from_le_bytes(fields.bytes()?);
        }
        let [hidden, output, relations, second] = counts.map(|count| fields.blocks(count));
        let is_allowed = |weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(&weight);
        if !output.iter().flat_map(|block| block.0).all(is_allowed)
            || heads.iter().any(|head| head.draws >= 1000)
        {
            return Err(OUT_OF_RANGE);
        }
        Ok(Network { shape, hidden, output, relations, second, scale, heads })
    }

    /// The file's bytes.
    #[cfg(any(test, feature = "internals"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = &self.shape;
        let flags =
            MIRRORS * u16::from(shape.mirrors) + SECOND_LAYER * u16::from(shape.has_second_layer);
        let mut header = MARK.to_vec();
        header.extend([VERSION, shape.width as u16].into_iter().flat_map(u16::to_le_bytes));
        header.extend(self.scale.to_le_bytes());
        header.extend([shape.related as u16, flags].into_iter().flat_map(u16::to_le_bytes));
        header.extend(shape.sets.as_flattened());
        for head in self.heads {
            header.extend(head.bias.to_le_bytes());
            header.extend(head.draws.to_le_bytes());
        }
        let weights = [&self.hidden, &self.output, &self.relations, &self.second];
        crate::network::file::seal(header, weights.into_iter().flatten())
    }
}
