//! Xiangqi (Chinese chess): positions, legal moves, the rules on repetition and an engine.
//!
//! A [`Position`] is a board and a side to move, always legal and cheap to copy. A [`Xiangqi`] adds
//! the history that the repetition rules and the move limit need.
//!
//! ```
//! use qipan::xiangqi::{Color, Position, Reason, Xiangqi};
//!
//! let position: Position = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w".parse()?;
//! let mut game = Xiangqi::from(position);
//! game.play("b0b9".parse()?)?;
//!
//! let outcome = game.outcome().expect("the game is over");
//! assert_eq!(outcome.winner(), Some(Color::Red));
//! assert_eq!(outcome.reason(), Reason::Checkmate);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod book;
mod diagram;
mod eval;
#[cfg(all(feature = "records", feature = "sqlite", not(target_family = "wasm")))]
pub mod explorer;
mod movegen;
mod notation;
mod opening;
#[cfg(feature = "records")]
pub mod record;
mod rules;
mod search;
pub mod tables;

pub use board::bitboard::{Bitboard, Squares};
pub use board::builder::{PositionBuilder, SetupError};
pub use board::fen::FenError;
pub use board::moves::{Move, MoveList, MoveListIntoIter, ParseMoveError};
pub use board::piece::{Color, ParseColorError, Piece, Role};
pub use board::position::Position;
pub use board::square::{ParseSquareError, Square};
pub use diagram::{ArrowColor, Diagram};
pub use eval::Evaluator;
pub use eval::chances::{Chances, expected_result};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::endings::teaching;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::hand::tuning;
pub use eval::incremental::IncrementalEvaluator;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::network::training;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::policy::coaching;
pub use movegen::legality::{IllegalMove, Undo, UndoError};
pub use movegen::playable::{PlayableMove, PlayableMoves};
pub use notation::{MoveText, Notation, NotationError, ParseNotationError};
pub use opening::Opening;
pub use rules::cycle::{Cycle, Offence};
pub use rules::game::Xiangqi;
pub use rules::outcome::{Outcome, Reason};
pub use rules::rule::{ParseRepetitionRuleError, RepetitionRule};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use search::margins::ALL as MARGINS;
pub use search::{Engine, Mate, MatingLine, Searcher};

pub use crate::network::file::NetworkError;
