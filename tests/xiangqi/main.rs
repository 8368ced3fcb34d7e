//! The xiangqi board and rules, through the public API.

mod corpus;
mod fen;
mod games;
mod mailbox;
mod mates;
mod movegen;
mod notation;
mod outcomes;
mod position;
mod primitives;
mod repetition;
mod rule_sets;
mod samples;
mod tables;
mod wxf;
