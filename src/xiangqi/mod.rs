//! Xiangqi (Chinese chess): positions, legal moves, the WXF rules and an engine.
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

mod attacks;
mod bitboard;
mod builder;
mod chances;
mod diagram;
mod endings;
mod eval;
mod evaluator;
mod exchange;
mod fen;
mod game;
mod history;
mod king_safety;
mod legality;
mod movegen;
mod moves;
mod network;
mod notation;
mod outcome;
mod perft;
mod piece;
mod placing;
mod position;
#[cfg(feature = "records")]
pub mod record;
mod repetition;
mod search;
mod square;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use builder::{PositionBuilder, SetupError};
pub use chances::{Chances, expected_result};
pub use diagram::{ArrowColor, Diagram};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::tuning;
pub use evaluator::Evaluator;
pub use fen::FenError;
pub use game::Xiangqi;
pub use legality::{IllegalMove, Undo, UndoError};
pub use moves::{Move, MoveList, MoveListIntoIter, ParseMoveError};
pub use network::NetworkError;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use network::training;
pub use notation::{MoveText, Notation, NotationError, ParseNotationError};
pub use outcome::{Outcome, Reason};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use search::{Engine, Searcher};
pub use square::{ParseSquareError, Square};
