//! Game files.

pub mod export;
pub mod import;
