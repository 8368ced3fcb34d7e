//! The division of values into common and rare.

use crate::nim::octal::Octal;

/// A division under which two common parts always add up to a rare value.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    mask: usize,
    /// Whether the classes change places at even heaps, and at odd ones.
    swapped: [bool; 2],
}

impl Classes {
    pub const INITIAL: Self = Self { mask: 1, swapped: [false; 2] };

    #[inline(always)]
    pub fn is_common(self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != self.swapped[heap % 2]
    }

    /// The division that makes the fewest of `values` rare. All are below `bound`, a power of two.
    pub fn best(octal: &Octal, values: &[u16], bound: usize) -> Self {
        let mut balance = [vec![0i64; bound], vec![0i64; bound]];
        for (heap, &value) in values.iter().enumerate() {
            balance[heap % 2][usize::from(value)] += 1;
        }
        balance.iter_mut().for_each(|counts| walsh_hadamard(counts));

        // The heap's parity can take part only if all splitting moves change it alike.
        let mut swaps = vec![[false; 2]];
        for parity in [0, 1] {
            if !octal.unequal && octal.leaving_two.iter().all(|taken| taken % 2 == parity) {
                swaps.push([parity == 1, parity == 0]);
            }
        }
        let rare_less_common = |classes: &Self| -> i64 {
            let sign = |side: usize| if classes.swapped[side] { -1 } else { 1 };
            (0..2).map(|side| sign(side) * balance[side][classes.mask]).sum()
        };
        let with_masks = |swapped| (1..bound).map(move |mask| Self { mask, swapped });
        swaps.into_iter().flat_map(with_masks).min_by_key(rare_less_common).unwrap_or(Self::INITIAL)
    }
}

/// Turns counts by value into, for each mask, the count with even parity less that with odd.
fn walsh_hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for chunk in counts.chunks_mut(2 * half) {
            let (low, high) = chunk.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
