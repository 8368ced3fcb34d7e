//! What the networks of every game share: their arithmetic, and the framing of their files.

pub(crate) mod file;
pub(crate) mod kernel;
pub(crate) mod vector;
