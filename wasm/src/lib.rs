//! The module of the npm package. Doc comments become those of its TypeScript types.

#[cfg(feature = "full")]
mod engines;
mod gomoku;
mod nim;
#[cfg(feature = "full")]
mod records;
#[cfg(feature = "full")]
mod search;
#[cfg(feature = "full")]
mod solvers;
mod tictactoe;
mod values;
mod xiangqi;
