//! Opening books: the built-in one, the files that players own, and new ones made from games.
//!
//! A [`Book`] reads qipan's own format and ElephantEye's `BOOK.DAT`, and with the feature `sqlite`
//! also `.obk`, `.pfBook` and `.xqb`. A [`Builder`] writes the first, or `.obk`. `docs/books.md`
//! describes each format.
//!
//! ```
//! use qipan::xiangqi::book::Book;
//! use qipan::xiangqi::{Position, Xiangqi};
//!
//! let book = Book::built_in();
//! assert!(book.moves(&Position::new())?.iter().any(|entry| entry.mv.to_string() == "h2e2"));
//!
//! let (mut game, seed) = (Xiangqi::new(), 7);
//! while let Some(mv) = book.choose(&game, seed)? {
//!     game.play(mv)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod database;
mod elephant_eye;
mod error;
pub(super) mod keys;
mod native;
mod tally;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod xqb;

use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use builder::Builder;
pub use error::BookError;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use native::of_moves;
pub use tally::Tally;

use super::{Move, Position, Xiangqi};
use crate::hash::Dice;

/// The largest book that is read into memory. Those in SQLite are read on demand, at any size.
pub const MAX_BYTES: usize = 256 << 20;

const SQLITE_MARK: &[u8] = b"SQLite format 3\0";

/// A move of a book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub mv: Move,
    /// How much the book likes it. SQLite books call this the score. Below 0 it is never chosen.
    pub weight: i32,
    /// How the games with this move went for the mover, if the book says.
    pub tally: Tally,
    /// The author's remark, or an empty text.
    pub note: String,
}

impl BookMove {
    fn weighted(mv: Move, weight: i32) -> BookMove {
        BookMove { mv, weight, tally: Tally::default(), note: String::new() }
    }
}

/// The rows of one format.
trait Pages: Send + Sync {
    /// What is stored for `position` and for its mirror image, legal or not, turned to fit it.
    fn look_up(&self, position: &Position) -> Result<Vec<BookMove>, BookError>;
}

/// An opening book. Clones are cheap, and any thread may use them.
#[derive(Clone)]
pub struct Book(Arc<dyn Pages>);

impl Book {
    /// Master play, without the lines that the engine refutes.
    pub fn built_in() -> Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let pages = native::Native::read(include_bytes!("masters.qbk").into());
            Book(Arc::new(pages.expect("the built-in book is sound")))
        });
        BOOK.clone()
    }

    /// Opens a book in any of the formats, which it tells from the bytes. It never writes to it.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
        file.by_ref().take(SQLITE_MARK.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SQLITE_MARK {
            #[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
            return Ok(Book(Arc::new(database::Database::open(path.as_ref())?)));
        } else if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(BookError::TooLarge);
        } else {
            file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        }
        Book::from_bytes(bytes)
    }

    /// Reads a book in qipan's or ElephantEye's format. The others need [`open`](Book::open).
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Book, BookError> {
        let bytes = bytes.into();
        Ok(Book(if bytes.len() > MAX_BYTES {
            return Err(BookError::TooLarge);
        } else if bytes.starts_with(SQLITE_MARK) {
            return Err(BookError::NeedsSqlite);
        } else if bytes.starts_with(native::MARK) {
            Arc::new(native::Native::read(bytes.into())?)
        } else {
            Arc::new(elephant_eye::ElephantEye::read(&bytes)?)
        }))
    }

    /// The legal moves that the book has for `position` or its mirror image, heaviest first.
    ///
    /// It fails only where a large SQLite book turns out to be damaged.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let mut moves = Vec::<BookMove>::new();
        for entry in self.0.look_up(position)? {
            if position.is_legal(entry.mv) && moves.iter().all(|known| known.mv != entry.mv) {
                moves.push(entry);
            }
        }
        moves.sort_by_key(|entry| (Reverse(entry.weight), entry.mv));
        Ok(moves)
    }

    /// A move drawn by weight, which repeats no position of the game. Those of weight 0 are drawn
    /// only if the book has none heavier here. Keep `seed` for a game, and change it for the next.
    pub fn choose(&self, game: &Xiangqi, seed: u64) -> Result<Option<Move>, BookError> {
        self.choose_among(game, seed, |_| true)
    }

    pub(crate) fn choose_among(
        &self,
        game: &Xiangqi,
        seed: u64,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Result<Option<Move>, BookError> {
        let position = game.position();
        let mut moves = self.moves(position)?;
        let least = moves.first().map_or(0, |heaviest| heaviest.weight.clamp(0, 1));
        moves.retain(|entry| {
            let key = position.key_after(entry.mv);
            let is_new = game.reversible_steps().iter().all(|step| step.key != key);
            entry.weight >= least && is_new && is_allowed(entry.mv)
        });
        let share = |entry: &BookMove| entry.weight.max(1) as u64;
        let total: u64 = moves.iter().map(share).sum();
        let mut lot = Dice::new(seed ^ position.key()).below(total.max(1));
        let is_drawn =
            |entry: &&BookMove| lot.checked_sub(share(entry)).map(|rest| lot = rest).is_none();
        Ok(moves.iter().find(is_drawn).map(|entry| entry.mv))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").finish_non_exhaustive()
    }
}

/// `mv` as it is in the other image of the board, if it `is_mirrored`.
pub(super) fn mirrored(mv: Move, is_mirrored: bool) -> Move {
    if is_mirrored { Move::new(mv.from().mirrored(), mv.to().mirrored()) } else { mv }
}
