//! Tic-tac-toe and the other m,n,k games of up to 64 cells, solved exactly.
//!
//! Cells count from 0, row by row. X is [`Side::First`](crate::game::Side::First).
//!
//! ```
//! use std::time::Duration;
//! use qipan::tictactoe::{Analysis, Position, Rules, Value, solve};
//!
//! let mut position = Position::default();
//! position.play(0)?;
//! assert_eq!(Analysis::of(&position)?.perfect_move(), Some(4));
//!
//! let larger = Position::new(Rules::new(4, 4, 3)?);
//! assert_eq!(solve(&larger, Duration::MAX).value(), Some(Value::Win));
//! # Ok::<(), qipan::tictactoe::Error>(())
//! ```

mod bits;
mod card;
mod error;
mod outcome;
mod player;
mod position;
mod rules;
mod solver;
mod table;
mod text;
mod value;

pub use card::{Card, Reply};
pub use error::Error;
pub use outcome::{Mark, Outcome, Reason};
pub use player::{choose_move, choose_move_until};
pub use position::Position;
pub use rules::Rules;
pub use solver::{Solution, solve, solve_until};
pub use table::Analysis;
pub use value::Value;
