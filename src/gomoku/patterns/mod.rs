//! What a stone would make: on one line, and on the four lines of a point together.

mod line;
mod line_table;
mod point_table;
mod shape;

use std::sync::OnceLock;

pub(super) use line::Class;
pub(super) use line_table::LineTable;
pub(super) use point_table::{Code, PointTable, Tallies, Threat};
pub use shape::Shape;

use super::{Rule, Stone};

/// The tables of one rule, built on first use.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    pub lines: &'static LineTable,
    /// For black and for white.
    pub points: [&'static PointTable; 2],
}

impl Tables {
    pub fn of(rule: Rule) -> Tables {
        static LINES: [OnceLock<LineTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        static POINTS: [OnceLock<PointTable>; 2] = [const { OnceLock::new() }; _];
        Tables {
            lines: LINES[rule as usize].get_or_init(|| LineTable::new(rule)),
            points: Stone::ALL.map(|stone| {
                let restricted = rule.restricts(stone);
                POINTS[usize::from(restricted)].get_or_init(|| PointTable::new(restricted))
            }),
        }
    }
}
