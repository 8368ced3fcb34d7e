//! Game files.

pub mod export;
pub mod import;
mod json;
pub mod tree;
