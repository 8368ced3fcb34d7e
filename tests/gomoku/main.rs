//! Gomoku, renju and caro against slow, literal references.

mod classic;
mod corpus;
mod engine;
mod grid;
mod psq;
mod renju;
mod rules;
mod samples;
mod shapes;
mod solver;
mod text;
mod threats;
