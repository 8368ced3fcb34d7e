//! Pairing strategies: disjoint pairs of cells, one in each of the attacker's lines. The defender
//! answers a move in a pair with the other cell, so no line is ever made.

use arrayvec::ArrayVec;

use crate::tictactoe::bits::{cells, has_several};

/// The cells of a pairing for `lines`, if one is found. Some pairings are missed.
///
/// Neighbouring lines that overlap in two cells form a group and share a pair. Giving each group
/// two of its common cells is then a bipartite matching.
#[inline(always)]
pub(super) fn find(lines: impl Iterator<Item = u64>) -> Option<u64> {
    let mut groups = ArrayVec::<u64, 32>::new();
    for line in lines {
        match groups.last_mut() {
            Some(common) if has_several(*common & line) => *common &= line,
            _ => groups.try_push(line).ok()?,
        }
    }
    let usable = groups.iter().fold(0, |set, group| set | group);
    if (usable.count_ones() as usize) < 2 * groups.len() {
        return None;
    }
    let mut matching = Matching { choices: [0; 64], taken: 0, visited: 0 };
    for &group in &groups {
        for _ in 0..2 {
            matching.visited = 0;
            if !matching.take_free(group) && !matching.take_from_another(group) {
                return None;
            }
        }
    }
    Some(matching.taken)
}

struct Matching {
    /// For a taken cell, all the cells that its group could use.
    choices: [u64; 64],
    taken: u64,
    visited: u64,
}

impl Matching {
    #[inline(always)]
    fn take_free(&mut self, group: u64) -> bool {
        let Some(cell) = cells(group & !self.taken).next() else { return false };
        self.taken |= 1 << cell;
        self.choices[cell] = group;
        true
    }

    /// Looks for an augmenting path.
    fn take_from_another(&mut self, group: u64) -> bool {
        let fresh = group & !self.visited;
        self.visited |= fresh;
        let cell = cells(fresh)
            .find(|&cell| self.take_free(self.choices[cell]))
            .or_else(|| cells(fresh).find(|&cell| self.take_from_another(self.choices[cell])));
        cell.inspect(|&cell| self.choices[cell] = group).is_some()
    }
}
