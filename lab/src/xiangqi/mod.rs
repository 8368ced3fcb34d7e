//! The xiangqi side of the lab.

pub mod book;
mod client;
pub mod course;
mod dialect;
pub mod endings;
pub mod games;
pub mod mates;
mod openings;
mod pgn;
pub mod policy;
pub mod referee;
pub mod selfplay;
pub mod shard;
pub mod speed;
pub mod survey;
pub mod train;
pub mod tune;
