//! The gomoku side of the lab.

mod client;
pub mod games;
mod openings;
pub mod ordering;
pub mod puzzles;
pub mod referee;
pub mod tune;
