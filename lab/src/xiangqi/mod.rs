//! The xiangqi side of the lab.

mod client;
mod dialect;
pub mod games;
mod openings;
pub mod referee;
