//! `qipan serve`, driven over real sockets.

mod client;
mod durability;
mod engine;
mod guards;
mod lobby;
mod process;
mod records;
mod referee;
mod reference;
mod studies;
