//! What a stone would make: on one line, and on the four lines of a point together.

mod line;
mod line_table;
mod point_table;
mod shape;

pub(super) use line::Class;
pub(super) use line_table::LineTable;
pub(super) use point_table::{Code, PointTable, Tallies, Threat};
pub use shape::Shape;

/// The tables of one rule.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    pub lines: &'static LineTable,
    /// For black and for white.
    pub points: [&'static PointTable; 2],
}
