//! What a format could not hold.

use std::collections::BTreeSet;
use std::fmt;

use super::Record;
use crate::gomoku::{Move, Size, Stone};

/// A record in some format, and what did not fit into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Written<T> {
    /// The contents of the file.
    pub data: T,
    /// Each kind of loss once. If there is none, reading `data` in its encoding gives an equal
    /// record.
    pub losses: Vec<Loss>,
}

/// Something that was left out or changed in writing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The start position was written as moves from the empty board.
    SetUp,
    /// The format has only a main line.
    Variations,
    /// The format has no rule.
    Rule,
    /// The format has no result.
    Result,
    /// The format has no comments.
    Comments,
    /// The format has no labels, or has them only on the points of moves.
    Labels,
    /// Characters that the format or the encoding lacks were replaced.
    Characters,
    /// The tag with this name was left out or changed.
    Tag(String),
    /// The format has no place for the SGF property with this name.
    Property(String),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Loss::SetUp => f.write_str("the start position is written as moves"),
            Loss::Variations => f.write_str("variations are left out"),
            Loss::Rule => f.write_str("the rule is left out"),
            Loss::Result => f.write_str("the result is left out"),
            Loss::Comments => f.write_str("comments are left out"),
            Loss::Labels => f.write_str("labels are left out"),
            Loss::Characters => f.write_str("characters that cannot be written are replaced"),
            Loss::Tag(name) => write!(f, "the tag {name} is left out or changed"),
            Loss::Property(name) => write!(f, "the property {name} is left out"),
        }
    }
}

/// The format cannot hold the game at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// RenLib has no board of this size.
    #[error("a RenLib library has a board of 15x15, not {0}")]
    Size(Size),
    /// In a `.psq` record black begins, and the colours alternate.
    #[error("a .psq record has no passes, and no position that would take one to reach")]
    Pass,
}

#[derive(Default)]
pub(super) struct Losses(BTreeSet<Loss>);

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        self.0.insert(loss);
    }

    pub fn add_if(&mut self, is_lost: bool, loss: Loss) {
        self.0.extend(is_lost.then_some(loss));
    }

    /// The moves and passes that lead from the empty board to the start of `record`.
    pub fn set_up_as_moves(&mut self, record: &Record) -> Vec<Move> {
        let mut waiting = Stone::ALL.map(|colour| {
            let own = record.set_up().filter(|&(_, stone)| stone == colour);
            own.map(|(point, _)| Move::Place(point)).collect::<Vec<_>>()
        });
        let mut moves = Vec::new();
        while waiting.iter().any(|own| !own.is_empty())
            || Stone::ALL[moves.len() % 2] != record.first_mover
        {
            moves.push(waiting[moves.len() % 2].pop().unwrap_or(Move::Pass));
        }
        self.add_if(!moves.is_empty(), Loss::SetUp);
        moves
    }

    pub fn of<T>(self, data: T) -> Written<T> {
        Written { data, losses: self.0.into_iter().collect() }
    }
}
