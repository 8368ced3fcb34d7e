//! What the learning of every game shares.

pub mod adam;
pub mod shard;
pub mod tune;
pub mod vectors;
