//! What a format could not hold.

use std::fmt;

use super::Record;

/// A record in some format, and what did not fit into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Written<T> {
    /// The contents of the file.
    pub data: T,
    /// Each kind of loss once. If there is none, reading `data` gives an equal record.
    pub losses: Vec<Loss>,
}

/// Something that was left out or changed in writing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The format has no place for the tag with this name.
    Tag(String),
    /// The value of the tag with this name was cut or changed.
    TagValue(String),
    /// Text in a comment that the format would take for markup was replaced by a look-alike.
    CommentText,
    /// Characters that the encoding lacks became `?`.
    Characters,
    /// The format has no marks such as `!` and `?`.
    Glyphs,
    /// The format has no move number or count of plies since a capture for its start position.
    MoveCounters,
    /// The format can say that Black is to move only by a move.
    SideToMove,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Loss::Tag(name) => write!(f, "the tag {name} is left out"),
            Loss::TagValue(name) => write!(f, "the tag {name} is cut or changed to fit"),
            Loss::CommentText => f.write_str("markup in a comment is replaced by a look-alike"),
            Loss::Characters => f.write_str("characters that the encoding lacks become ?"),
            Loss::Glyphs => f.write_str("marks such as ! and ? are left out"),
            Loss::MoveCounters => f.write_str("the start position's move counters are left out"),
            Loss::SideToMove => f.write_str("that Black is to move is left out"),
        }
    }
}

#[derive(Default)]
pub(super) struct Losses(Vec<Loss>);

impl Losses {
    /// The losses of a format that holds only pieces, moves and text, and only these tags.
    pub fn of_plain_format(record: &Record, holds_tag: impl Fn(&str) -> bool) -> Losses {
        let dropped = record.tags().filter(|(name, _)| !holds_tag(name));
        let mut losses = Losses(dropped.map(|(name, _)| Loss::Tag(name.to_owned())).collect());
        if record.counters() != (0, 1) {
            losses.add(Loss::MoveCounters);
        }
        if record.notes.values().any(|notes| !notes.glyphs.is_empty()) {
            losses.add(Loss::Glyphs);
        }
        losses
    }

    pub fn add(&mut self, loss: Loss) {
        if !self.0.contains(&loss) {
            self.0.push(loss);
        }
    }

    pub fn of<T>(self, data: T) -> Written<T> {
        Written { data, losses: self.0 }
    }
}
