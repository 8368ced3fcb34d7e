//! The least common value that is no option, for a run of heaps.

use std::array::from_fn;

use super::classes::Classes;
use super::terms::{self, LANES, Term};
use crate::cpu;
use crate::nim::octal::Octal;

/// Sets of larger values no longer pay as vectors.
pub(super) const MAX_BOUND: usize = 512;
/// A vector load of values stored more recently than this would stall.
const NEAR: usize = 2 * LANES;

pub(super) struct Guesser {
    /// Terms that look at the last few heaps, and so are taken one heap at a time.
    near: Vec<Term>,
    far: Vec<Term>,
    /// The common values as a set of bits, at even heaps and at odd ones.
    common: [Vec<u32>; 2],
    /// For each value, the set that holds it alone.
    singletons: Vec<u32>,
}

impl Guesser {
    pub fn new(octal: &Octal, rare: &[(usize, u16)], classes: Classes, bound: usize) -> Self {
        let plain = octal.leaving_one.iter().map(|&taken| Term { back: taken as usize, value: 0 });
        let splits = octal.leaving_two.iter().flat_map(|&taken| {
            let back = taken as usize;
            rare.iter().map(move |&(part, value)| Term { back: back + part, value: value.into() })
        });
        let (near, far) = plain.chain(splits).partition(|term| term.back < NEAR);
        let words = bound / 32;
        let (mut common, mut singletons) =
            ([vec![0; words], vec![0; words]], vec![0; bound * words]);
        for value in 0..bound {
            singletons[value * words + value / 32] = 1 << (value % 32);
            for (side, set) in common.iter_mut().enumerate() {
                set[value / 32] |= u32::from(classes.is_common(side, value)) << (value % 32);
            }
        }
        Self { near, far, common, singletons }
    }

    /// Appends guesses up to `end`, or until one would pass the bound. Returns the steps taken.
    pub fn extend(&self, values: &mut Vec<u16>, end: usize) -> u64 {
        let (start, words) = (values.len(), self.common[0].len());
        values.resize(end, 0);
        let reached = match words {
            1 => self.fill::<1>(values, start),
            2 => self.fill::<2>(values, start),
            4 => self.fill::<4>(values, start),
            8 => self.fill::<8>(values, start),
            _ => self.fill::<{ MAX_BOUND / 32 }>(values, start),
        };
        values.truncate(reached);
        (reached - start) as u64 * (16 + self.near.len() + self.far.len() * words / 8) as u64
    }

    fn fill<const WORDS: usize>(&self, values: &mut [u16], start: usize) -> usize {
        let singletons = &self.singletons.as_chunks::<WORDS>().0[..32 * WORDS];
        let common: [[u32; WORDS]; 2] = from_fn(|side| from_fn(|word| self.common[side][word]));
        cpu::tuned(
            #[inline(always)]
            || {
                for first in (start..values.len()).step_by(LANES) {
                    let far = terms::options::<WORDS>(&self.far, values, first);
                    for (lane, heap) in (first..values.len()).take(LANES).enumerate() {
                        let mut seen = [0; WORDS];
                        for term in &self.near {
                            let option = u32::from(values[heap - term.back]) ^ term.value;
                            let single = &singletons[option as usize % (32 * WORDS)];
                            seen.iter_mut().zip(single).for_each(|(seen, bit)| *seen |= bit);
                        }
                        let mut least = u32::MAX;
                        for word in (0..WORDS).rev() {
                            let free = common[heap % 2][word] & !(seen[word] | far[word][lane]);
                            let here = 32 * word as u32 + free.trailing_zeros();
                            least = std::hint::select_unpredictable(free != 0, here, least);
                        }
                        let Ok(value) = u16::try_from(least) else { return heap };
                        values[heap] = value;
                    }
                }
                values.len()
            },
        )
    }
}
