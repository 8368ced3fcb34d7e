//! The layout of the weights.

use crate::gomoku::patterns::{Class, Threat};

/// A point has a weight for each of its four classes, and one for its best two together.
pub const POINT_TERMS: usize = Class::COUNT + Class::COUNT * (Class::COUNT + 1) / 2;
/// For each counted threat: one point of it, two, more. Then having the move.
pub const THREAT_TERMS: usize = 3 * Threat::COUNTED.len() + 1;
/// By the columns and the rows from an earlier move, the larger first, each cut off at 5.
pub const NEARNESS_TERMS: usize = 21;

/// The place of an unordered pair in a triangular table.
#[inline(always)]
fn pair(larger: usize, smaller: usize) -> usize {
    larger * (larger + 1) / 2 + smaller
}

/// The terms of a point whose `classes` are sorted, strongest first.
pub(super) fn point_terms(classes: [Class; 4]) -> [usize; 5] {
    let [a, b, c, d] = classes.map(|class| class as usize);
    [a, b, c, d, Class::COUNT + pair(a, b)]
}

/// Lone stones are so many that their weights would only add noise to the evaluation.
#[cfg(feature = "internals")]
pub(super) fn has_value(term: usize) -> bool {
    let least = Class::ClosedTwo as usize;
    (least..Class::COUNT).contains(&term) || term >= Class::COUNT + pair(least, 0)
}

#[inline(always)]
pub(super) fn threat_term(threat: Threat, count: i16) -> Option<usize> {
    (count > 0).then(|| 3 * threat as usize + count.min(3) as usize - 1)
}

#[inline(always)]
pub(super) fn nearness_term(columns: u8, rows: u8) -> usize {
    pair(columns.max(rows).min(5).into(), columns.min(rows).min(5).into())
}
