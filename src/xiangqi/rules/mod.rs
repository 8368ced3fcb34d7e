//! A game with its history: how it ends, and the repetition rules.

pub(super) mod game;
pub(super) mod history;
pub(super) mod outcome;
pub(super) mod repetition;
