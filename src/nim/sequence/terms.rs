//! The options that the rare heaps give, for several heaps at once.
//!
//! Written with intrinsics because compilers turn the portable form into shuffles.
#![allow(unsafe_code)]

pub(super) const LANES: usize = 8;

/// An option of every heap `n`, with the value `G(n - back) ^ value`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub back: usize,
    pub value: u32,
}

/// The options of the heaps from `first` as sets of bits, by word and then by lane.
#[inline(always)]
pub(super) fn options<const WORDS: usize>(
    terms: &[Term],
    values: &[u16],
    first: usize,
) -> [[u32; LANES]; WORDS] {
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::is_tuned() {
        // SAFETY: AVX2 was just detected.
        return unsafe { avx2(terms, values, first) };
    }
    portable(terms, values, first)
}

fn portable<const WORDS: usize>(
    terms: &[Term],
    values: &[u16],
    first: usize,
) -> [[u32; LANES]; WORDS] {
    let mut seen = [[0; LANES]; WORDS];
    for term in terms {
        for (lane, &part) in values[first - term.back..][..LANES].iter().enumerate() {
            let option = u32::from(part) ^ term.value;
            seen[option as usize / 32 % WORDS][lane] |= 1 << (option % 32);
        }
    }
    seen
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2<const WORDS: usize>(terms: &[Term], values: &[u16], first: usize) -> [[u32; LANES]; WORDS] {
    use std::arch::x86_64::*;
    let mut seen = [_mm256_setzero_si256(); WORDS];
    for term in terms {
        let parts = &values[first - term.back..][..LANES];
        // SAFETY: `parts` is 16 bytes long, and the load needs no alignment.
        let parts = _mm256_cvtepu16_epi32(unsafe { _mm_loadu_si128(parts.as_ptr().cast()) });
        let options = _mm256_xor_si256(parts, _mm256_set1_epi32(term.value as i32));
        for (word, seen) in seen.iter_mut().enumerate() {
            // A shift by 32 or more gives 0, which drops the options of other words.
            let shifts = _mm256_xor_si256(options, _mm256_set1_epi32(32 * word as i32));
            *seen = _mm256_or_si256(*seen, _mm256_sllv_epi32(_mm256_set1_epi32(1), shifts));
        }
    }
    // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
    seen.map(|seen| unsafe { std::mem::transmute::<__m256i, [u32; LANES]>(seen) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::split_mix;

    #[test]
    fn the_portable_code_gives_the_same_sets() {
        let values: Vec<_> = (0..200).map(|at| split_mix(at) as u16 % 128).collect();
        let terms: Vec<_> = (LANES..60).map(|back| Term { back, value: 2 * back as u32 }).collect();
        for first in 60..200 {
            let sets = portable::<4>(&terms, &values, first);
            assert_eq!(options::<4>(&terms, &values, first), sets);
            let option = usize::from(values[first - LANES]) ^ (2 * LANES);
            assert_eq!(sets[option / 32][0] >> (option % 32) & 1, 1);
        }
    }
}
