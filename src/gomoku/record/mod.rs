//! Game records: set-up stones and a tree of moves, with a rule, a result, tags and comments.
//!
//! A [`Reader`] yields the games of a file in any [`Format`]. A [`Record`] writes itself as SGF, as a
//! RenLib library or as `.psq`, and lists what that format could not hold. `docs/gomoku-records.md`
//! describes each format.
//!
//! ```
//! use qipan::gomoku::Rule;
//! use qipan::gomoku::record::Reader;
//!
//! let file = "(;GM[4]SZ[15]RU[renju]PB[Ando];B[hh](;W[ig]C[indirect])(;W[hg]))";
//! for record in Reader::new(file.as_bytes()) {
//!     let record = record?;
//!     assert_eq!((record.tag("Black"), record.rule()), (Some("Ando"), Some(Rule::Renju)));
//!     assert_eq!(record.to_moves(), "15\th8i9");
//!     assert_eq!(record.nodes().count(), 4);
//! }
//! # Ok::<(), qipan::gomoku::record::ReadError>(())
//! ```

mod draft;
mod editor;
mod encoding;
mod error;
mod format;
mod list;
mod loss;
mod piskvork;
mod reader;
mod renlib;
mod rif;
mod sgf;
mod tags;
mod tree;

pub use editor::Editor;
pub use encoding::{Encoding, ParseEncodingError};
pub use error::{Cause, ReadError};
pub use format::{Format, ParseFormatError};
pub use loss::{Loss, WriteError, Written};
pub use reader::Reader;
pub use tree::{Node, Record, ReplayError};

pub use crate::record::Place;

/// The most bytes in a file.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most bytes in one game.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The most moves in one game, variations included.
pub const MAX_MOVES: usize = 500_000;
/// The most moves in one line. Only passes make a line longer than the board has points.
pub const MAX_PLIES: usize = 1_000;
