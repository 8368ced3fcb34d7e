//! A network's architecture, and which of its weights a side uses in a position.

use super::inputs::{INPUTS, SEEN, force_class};
use super::relations::RELATIONS;
use crate::network::vector::LANES;
use crate::xiangqi::{Color, Position};

/// The most hidden units for a side.
pub const MAX_WIDTH: usize = 1024;
/// The most of them that also see the relations.
pub const MAX_RELATED: usize = 128;
/// The most sets of hidden weights.
pub const MAX_SETS: usize = 16;
/// The units of the second layer.
pub const SECOND_UNITS: usize = LANES / 2;
/// The output layers, of which the two sides' officers choose one.
pub const BUCKETS: usize = 16;

/// All that says how many weights a network has, and what they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The hidden units of one side.
    pub width: usize,
    /// How many of them, counted from the last, also see the relations.
    pub related: usize,
    /// Whether those feed a second layer too.
    pub has_second_layer: bool,
    /// Whether a side sees the board mirrored while its king is on the f-file.
    pub mirrors: bool,
    /// A side's set of hidden weights, by its king's square as it sees it (d0, e0 … f2), then by
    /// the opponent's force.
    pub sets: [[u8; 4]; 9],
}

/// How one side sees a position. While that stays the same, its units can be updated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    set: u8,
    /// The row of [`SEEN`].
    orientation: u8,
}

impl View {
    /// Where the hidden weights of `input` are.
    #[inline(always)]
    pub fn row(self, input: u16) -> usize {
        let seen = SEEN[usize::from(self.orientation) % 4][usize::from(input)];
        INPUTS * usize::from(self.set) + usize::from(seen)
    }

    /// Below four times the number of sets.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(4 * self.set + self.orientation)
    }
}

impl Shape {
    /// One set of weights, and nothing else: the shape of every file of version 1.
    pub const fn plain(width: usize) -> Shape {
        Shape { width, related: 0, has_second_layer: false, mirrors: false, sets: [[0; 4]; 9] }
    }

    /// The number of sets of hidden weights.
    pub fn set_count(&self) -> usize {
        self.sets.as_flattened().iter().fold(0, |most, &set| most.max(usize::from(set))) + 1
    }

    /// Why no network can have this shape.
    pub fn fault(&self) -> Option<&'static str> {
        if !(LANES..=MAX_WIDTH).contains(&self.width) || !self.width.is_multiple_of(LANES) {
            Some("its width is not a multiple of 32 up to 1024")
        } else if self.related > self.width.min(MAX_RELATED) || !self.related.is_multiple_of(LANES)
        {
            Some("its related units are not a multiple of 32 up to 128 and up to its width")
        } else if self.has_second_layer && self.related == 0 {
            Some("it has a second layer without related units")
        } else if self.set_count() > MAX_SETS {
            Some("it has more than 16 sets of weights")
        } else {
            None
        }
    }

    /// The blocks of hidden, output, relation and second-layer weights.
    pub(super) fn block_counts(&self) -> [usize; 4] {
        let side = self.width / LANES;
        [
            self.set_count() * INPUTS * side,
            BUCKETS * 2 * side,
            RELATIONS * (self.related / LANES),
            usize::from(self.has_second_layer) * (self.related + BUCKETS),
        ]
    }

    /// How `color` sees `position`.
    #[inline(always)]
    pub fn view(&self, position: &Position, color: Color) -> View {
        let king = position.king(color);
        let (file, rank) = (king.file() - 3, king.rank().min(9 - king.rank()));
        let is_mirrored = self.mirrors && file == 2;
        let square = usize::from(3 * rank + if is_mirrored { 0 } else { file });
        View {
            set: self.sets[square][force_class(position, !color)],
            orientation: 2 * u8::from(is_mirrored) + color as u8,
        }
    }
}
