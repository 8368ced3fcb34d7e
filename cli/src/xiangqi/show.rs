//! `qipan xiangqi show`.

use std::io::Write;
use std::path::PathBuf;

use qipan::xiangqi::Position;

use super::board::Board;
use crate::{atomic, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// The position
    fen: Option<Position>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Write to this file
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let position = &options.fen.unwrap_or_default();
    let colour = options.output.is_none() && terminal::has_colour();
    let board = Board { position, last_move: None, flip: options.flip, colour };
    match &options.output {
        Some(path) => atomic::write(path, format!("{board}\n")),
        None => Ok(writeln!(out, "{board}")?),
    }
}
