//! Game records: a tree of moves with tags and comments, in the files that players exchange.
//!
//! A [`Reader`] yields the games of a file in any [`Format`], or of a bare move list, and tells the
//! format and the encoding from the bytes. A [`Record`] writes itself as PGN, XQF or DhtmlXQ, and
//! lists what that format could not hold. `docs/records.md` describes each format.
//!
//! ```
//! use qipan::xiangqi::Notation;
//! use qipan::xiangqi::record::Reader;
//!
//! let file = "[Red \"许银川\"]\n1. 炮二平五 马８进７ (1... 炮８平５ {顺炮}) 1-0";
//! for record in Reader::new(file.as_bytes()) {
//!     let record = record?;
//!     assert_eq!(record.tag("Red"), Some("许银川"));
//!     assert_eq!(record.main_line().count(), 2);
//!     assert!(record.to_pgn(Notation::Wxf).data.contains("(1... C8=5 {顺炮})"));
//! }
//! # Ok::<(), qipan::xiangqi::record::ReadError>(())
//! ```

mod bytes;
mod ccbridge;
mod che;
mod detect;
mod dhtmlxq;
mod draft;
mod editor;
mod encoding;
mod error;
mod format;
mod lines;
mod loss;
mod mxq;
mod pgn;
mod reader;
mod settings;
mod slots;
mod steps;
mod tags;
mod tree;
mod xqf;

pub use editor::Editor;
pub use encoding::{Encoding, ParseEncodingError};
pub use error::{Cause, Place, ReadError};
pub use format::{Format, ParseFormatError};
pub use loss::{Loss, Written};
pub use reader::Reader;
pub use tree::{Node, Record};

/// The most bytes in one game, and in one line of text. A file may hold any number of games.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The most moves in one game, variations included.
pub const MAX_MOVES: usize = 500_000;
/// The most variations, one inside the other.
pub const MAX_NESTING: usize = 1_000;
/// The most tags in one game.
pub const MAX_TAGS: usize = 256;
