//! The xiangqi board and rules, through the public API.

mod corpus;
mod fen;
mod mailbox;
mod mates;
mod movegen;
mod notation;
mod outcomes;
mod position;
mod repetition;
mod samples;
mod tables;
mod wxf;
