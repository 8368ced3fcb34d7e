//! Gomoku, renju and caro against slow, literal references.

mod classic;
mod corpus;
mod engine;
mod games;
mod grid;
mod positions;
mod psq;
#[cfg(feature = "records")]
mod records;
mod renju;
mod rules;
mod samples;
mod shapes;
mod solver;
mod text;
mod threats;
