//! Nim and other heap games, solved exactly: subtraction games, octal games, Grundy's game, and
//! rules of your own.
//!
//! ```
//! use qipan::nim::{Outcome, Solver};
//!
//! let mut kayles = Solver::new("octal:0.77".parse()?);
//! assert_eq!(kayles.period()?.length, 12);
//!
//! let mut heaps = vec![u64::MAX, 5];
//! let winning = kayles.winning_moves(&heaps)?.next().unwrap();
//! heaps = winning.applied_to(&heaps).unwrap();
//! assert_eq!(kayles.outcome(&heaps)?, Outcome::Loss);
//! # Ok::<(), qipan::nim::Error>(())
//! ```

mod error;
mod game;
mod misere;
mod moves;
mod octal;
mod period;
mod primes;
mod rule;
mod sequence;
mod solver;
mod text;
mod winning;

pub use error::Error;
pub use game::{Ending, IllegalMove, Nim, Reason};
pub use moves::Move;
pub use period::Period;
pub use rule::{HeapRule, Rule};
pub use solver::{Outcome, Solver};

/// The opening position of the default game.
pub const OPENING: [u64; 3] = [7, 7, 7];
