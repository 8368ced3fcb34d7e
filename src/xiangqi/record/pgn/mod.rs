//! PGN, and the texts that are nearly PGN: `.wxf` files, dpxq.com's text and bare lists.

mod doubt;
mod dpxq;
mod game;
mod header;
mod movetext;
mod prose;
mod read;
mod seen;
mod tokens;
mod write;

pub(super) use header::{is_tag_line, is_wxf_landmark};
pub(super) use read::Games;

/// The marks of the glyphs 1 to 6.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
const GAME: &str = "Chinese Chess";
