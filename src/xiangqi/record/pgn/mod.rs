//! PGN, and the texts that are nearly PGN: `.wxf` files and bare lists of moves.

mod game;
mod header;
mod prose;
mod read;
mod tokens;
mod write;

pub(super) use header::{is_tag_line, is_wxf_landmark};
pub(super) use read::Games;

/// The marks of the glyphs 1 to 6.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
const GAME: &str = "Chinese Chess";
