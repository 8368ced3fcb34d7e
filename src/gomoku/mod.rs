//! Gomoku, renju and caro: rules, line patterns, an engine and a threat solver.
//!
//! ```
//! use qipan::gomoku::{Gomoku, Rule, Shape, Size, Stone, parse_moves};
//!
//! let mut game = Gomoku::new(Size::square(15)?, Rule::Freestyle);
//! for point in parse_moves("h8a1i8a2j8")? {
//!     game.play(point)?;
//! }
//! assert_eq!(game.shapes("k8".parse()?, Stone::Black).unwrap()[0], Shape::OpenFour);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod board;
mod classic;
mod defence;
mod diagram;
mod eval;
mod game;
mod lines;
mod moves;
mod outcome;
mod patterns;
mod point;
mod point_set;
mod proof;
mod psq;
#[cfg(feature = "records")]
pub mod record;
mod renju;
mod rule;
mod search;
mod situation;
mod solver;
mod symmetry;
mod text;

pub use balance::{Balance, Balanced};
pub use diagram::Diagram;
pub use eval::Evaluator;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use eval::{hand::tuning, network::training};
pub use game::{Gomoku, IllegalMove};
pub use moves::{Move, parse_line};
pub use outcome::{Outcome, Reason};
pub use patterns::Shape;
pub use point::{ParsePointError, Point, Size, SizeError, parse_moves};
pub use psq::{Psq, PsqError};
pub use renju::Forbidden;
pub use rule::{ParseRuleError, ParseStoneError, Rule, Stone};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use search::margins::ALL as MARGINS;
pub use search::{Engine, Searcher};
pub use solver::Solution;
pub use symmetry::Symmetry;

pub use crate::network::file::NetworkError;
