//! The gomoku side of the lab.

mod client;
mod coach;
pub mod course;
pub mod games;
mod openings;
pub mod ordering;
pub mod puzzles;
pub mod referee;
mod shard;
pub mod train;
pub mod tune;
