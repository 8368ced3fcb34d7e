#![doc = include_str!("../README.md")]

mod cpu;
pub mod game;
mod hash;
pub mod search;
pub mod xiangqi;

pub use game::Game;
pub use search::{Limits, Score};
