//! A game with its history: how it ends, and the repetition rules.

pub(super) mod asian;
pub(super) mod cycle;
pub(super) mod game;
pub(super) mod history;
mod mainland;
pub(super) mod outcome;
pub(super) mod rule;
mod text;
