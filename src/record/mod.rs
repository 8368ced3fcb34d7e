//! What the records of every game share.

mod place;
mod tags;
mod tree;

pub use place::Place;
pub(crate) use place::excerpt;
pub(crate) use tags::Tags;
pub(crate) use tree::{ROOT, Tree};
