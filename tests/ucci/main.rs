//! The `ucci` binary, run as its clients run it.
#![cfg(feature = "protocol")]

mod bad_input;
mod book;
mod client;
mod command_line;
#[path = "../common/mod.rs"]
mod common;
mod contempt;
mod dialects;
mod guis;
mod network;
mod ordering;
mod searching;
mod tables;
