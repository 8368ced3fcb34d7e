//! A move in a sum of heaps.

use std::fmt;

/// What a move leaves of a heap, the larger part first. A part of 0 is no heap.
pub(super) type Leaves = [u64; 2];

/// A lazy list, since a huge heap has billions of moves.
pub(super) type Lazy<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// The replacement of one heap by at most two smaller ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The place of the heap in the position, from 0.
    pub index: usize,
    /// The size of that heap.
    pub heap: u64,
    /// What is left of it, the larger part first. The second is 0 unless the heap is split.
    pub leaves: [u64; 2],
}

impl Move {
    /// The number of tokens removed.
    pub fn taken(&self) -> u64 {
        self.heap.saturating_sub(self.leaves[0]).saturating_sub(self.leaves[1])
    }

    /// The heap from 1, the tokens taken, and the smaller part of a split: `2:3` or `2:3:1`.
    pub fn short(&self) -> String {
        let (number, taken) = (self.index.saturating_add(1), self.taken());
        match self.leaves[1] {
            0 => format!("{number}:{taken}"),
            part => format!("{number}:{taken}:{part}"),
        }
    }

    /// The position after the move, or `None` if `heaps` does not have its heap.
    ///
    /// An emptied heap stays as 0, and the smaller part of a split follows the larger.
    pub fn applied_to(&self, heaps: &[u64]) -> Option<Vec<u64>> {
        heaps.get(self.index).filter(|&&heap| heap == self.heap)?;
        let mut after = heaps.to_vec();
        after[self.index] = self.leaves[0];
        if self.leaves[1] > 0 {
            after.insert(self.index + 1, self.leaves[1]);
        }
        Some(after)
    }
}

/// As in `heap 1: 7 -> 4 + 2 (take 1)`, with heaps counted from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "heap {}: {} -> {}", self.index.saturating_add(1), self.heap, self.leaves[0])?;
        if self.leaves[1] > 0 {
            write!(f, " + {}", self.leaves[1])?;
        }
        write!(f, " (take {})", self.taken())
    }
}
