//! Proof that a sequence of values repeats for ever.

use super::octal::Octal;

/// The proved repetition of a rule's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The least distance at which the values repeat.
    pub length: u64,
    /// The first heap from which they do.
    pub preperiod: u64,
}

impl Period {
    /// The smallest heap that the period gives the same value as `heap`.
    pub(super) fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.length)
    }

    /// The period that `values` prove, if any.
    ///
    /// With `t` the most tokens that a move takes, Guy and Smith's theorem asks for
    /// `G(n + p) = G(n)` on `n0 <= n < 2 * n0 + p + t`, for some `n0 >= 1`. That is, the values from
    /// `n0 + p = (len - t) / 2` on also occur `p` heaps earlier. Without splits a value depends on
    /// the last `t` alone, so it is enough that those recur.
    pub(super) fn prove(octal: &Octal, values: &[u16]) -> Option<Self> {
        if octal.unequal {
            return None;
        }
        let spare = values.len().checked_sub(octal.most_taken().max(1).try_into().ok()?)?;
        let start = if octal.leaving_two.is_empty() { spare } else { spare / 2 };
        let length = nearest_recurrence(values, start)?;
        let exception = (0..start - length).rfind(|&heap| values[heap] != values[heap + length]);
        Some(Self { length: length as u64, preperiod: exception.map_or(0, |heap| heap as u64 + 1) })
    }
}

/// The least shift at which `values[start..]` also occurs, not counting heap 0.
///
/// A rolling hash finds the candidates in linear time with no memory, and each is then compared.
fn nearest_recurrence(values: &[u16], start: usize) -> Option<usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let tail = &values[start..];
    let (wanted, weight) = tail.iter().rfold((0u64, 1u64), |(hash, weight), &value| {
        (hash.wrapping_mul(BASE).wrapping_add(value.into()), weight.wrapping_mul(BASE))
    });
    let mut hash = wanted;
    let found = (1..start).rfind(|&at| {
        let dropped = weight.wrapping_mul(values[at + tail.len()].into());
        hash = hash.wrapping_mul(BASE).wrapping_add(u64::from(values[at]).wrapping_sub(dropped));
        hash == wanted && values[at..].starts_with(tail)
    });
    found.map(|at| start - at)
}
