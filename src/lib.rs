#![doc = include_str!("../README.md")]

mod cpu;
pub mod game;
pub mod gomoku;
mod hash;
mod network;
pub mod nim;
#[cfg(feature = "protocol")]
pub mod protocol;
#[cfg(feature = "records")]
mod record;
pub mod search;
#[cfg(feature = "serde")]
mod serde;
mod text;
pub mod tictactoe;
pub mod xiangqi;

pub use game::Game;
pub use search::{Level, Limits, Score};
