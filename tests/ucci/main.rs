//! The `ucci` binary, run as its clients run it.
#![cfg(feature = "protocol")]

mod bad_input;
mod client;
mod command_line;
mod dialects;
mod ordering;
mod searching;
