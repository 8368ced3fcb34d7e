//! The text protocols through which GUIs and referees drive an engine.

pub mod gomocup;
mod input;
mod output;
pub mod ucci;

/// The search recurses, and some systems give a thread as little as 1 MiB.
const STACK_BYTES: usize = 16 << 20;
