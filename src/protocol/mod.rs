//! The text protocols through which GUIs and referees drive an engine.

mod input;
mod output;
pub mod ucci;
