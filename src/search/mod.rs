//! What the search of every game shares: limits, scores, reports, the table and the threads.
//!
//! An [`Engine`] runs one [`Strategy`]. Use it as [`xiangqi::Engine`](crate::xiangqi::Engine), or as
//! [`GenericEngine`] for a [`Game`](crate::Game) of your own.

mod alpha_beta;
mod budget;
mod context;
mod deepening;
mod engine;
pub(crate) mod history;
mod level;
mod limits;
pub(crate) mod margin;
pub(crate) mod memory;
mod pool;
mod randomness;
pub(crate) mod reduction;
mod report;
mod review;
pub(crate) mod score;
mod stop;
pub(crate) mod table;
mod timing;
mod vote;
mod worker;

pub use alpha_beta::{AlphaBeta, GenericEngine};
pub use engine::{Engine, EngineBuilder, EngineError, MAX_HASH_MIB, MAX_THREADS};
pub use level::{Level, ParseLevelError};
pub use limits::{Clock, Limits, MAX_DEPTH, Request};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use margin::Margin;
pub use report::{Line, Report, TableEntry};
pub use review::{Fault, Judgement};
pub use score::Score;
pub use stop::{StopGuard, StopHandle};
pub use worker::Strategy;

pub(crate) use budget::Budget;
pub(crate) use context::Context;
pub(crate) use timing::Pacing;
pub(crate) use worker::{Proof, PvTable, Window, Worker};
