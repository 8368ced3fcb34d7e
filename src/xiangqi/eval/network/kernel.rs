//! The network's arithmetic. It wraps, so every path gives the same result for any weights.
#![allow(unsafe_code)]

/// Hidden units in a block.
pub const LANES: usize = 32;
/// The value of a fully active unit.
pub const ONE: i16 = 255;
/// The largest output weight, so that its product with [`ONE`] fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

/// One cache line of hidden units, or of their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// `to = from + on - off…`. The compiler vectorises it for whichever processor it is inlined for.
#[inline(always)]
pub(super) fn switch<const OFF: usize>(
    to: &mut [Block],
    from: &[Block],
    on: &[Block],
    off: [&[Block]; OFF],
) {
    for (place, to) in to.iter_mut().enumerate() {
        let mut sum = from[place].0;
        for (sum, on) in sum.iter_mut().zip(&on[place].0) {
            *sum = sum.wrapping_add(*on);
        }
        for row in off {
            for (sum, off) in sum.iter_mut().zip(&row[place].0) {
                *sum = sum.wrapping_sub(*off);
            }
        }
        to.0 = sum;
    }
}

/// The sum over both halves of weight × (unit clipped to 0..=`ONE`)².
#[inline(always)]
pub(super) fn output(units: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::is_tuned() {
        // SAFETY: AVX2 was detected.
        return unsafe { avx2_output(units, weights) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    // SAFETY: the target has NEON.
    return unsafe { neon_output(units, weights) };
    #[allow(unreachable_code)]
    portable_output(units, weights)
}

#[inline(never)]
fn portable_output(units: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let mut sums = [0_i32; LANES];
    for (units, weights) in units[0].iter().zip(weights[0]).chain(units[1].iter().zip(weights[1])) {
        for ((sum, unit), weight) in sums.iter_mut().zip(units.0).zip(weights.0) {
            let unit = unit.clamp(0, ONE);
            *sum = sum.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
        }
    }
    sums.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2_output(units: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
    let mut sum = zero;
    for half in 0..2 {
        for (&units, &weights) in units[half].iter().zip(weights[half]) {
            // SAFETY: the sizes are equal, and any bits make a vector.
            let [units, weights] =
                unsafe { transmute::<[Block; 2], [[__m256i; 2]; 2]>([units, weights]) };
            for part in 0..2 {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(units[part], zero), one);
                let weighted = _mm256_mullo_epi16(clipped, weights[part]);
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(weighted, clipped));
            }
        }
    }
    // SAFETY: the sizes are equal, and any bits make integers.
    unsafe { transmute::<__m256i, [i32; 8]>(sum) }.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[inline]
#[target_feature(enable = "neon")]
fn neon_output(units: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::aarch64::*;

    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ONE));
    let mut sums = [vdupq_n_s32(0); 4];
    for half in 0..2 {
        for (&units, &weights) in units[half].iter().zip(weights[half]) {
            // SAFETY: the sizes are equal, and any bits make a vector.
            let [units, weights] =
                unsafe { std::mem::transmute::<[Block; 2], [[int16x8_t; 4]; 2]>([units, weights]) };
            for (part, sum) in sums.iter_mut().enumerate() {
                let clipped = vminq_s16(vmaxq_s16(units[part], zero), one);
                let weighted = vmulq_s16(clipped, weights[part]);
                *sum = vmlal_s16(*sum, vget_low_s16(weighted), vget_low_s16(clipped));
                *sum = vmlal_high_s16(*sum, weighted, clipped);
            }
        }
    }
    vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::Dice;

    #[test]
    fn every_path_gives_the_obvious_sum() {
        let mut dice = Dice::new(1);
        for (blocks, spread) in [(1, 300), (4, 600), (32, 65_536)] {
            let mut random = |range: u64| -> Vec<Block> {
                let mut lane = |_| (dice.below(range) as i64 - range as i64 / 2) as i16;
                (0..2 * blocks).map(|_| Block(std::array::from_fn(&mut lane))).collect()
            };
            let (units, weights) = (random(spread), random(255));
            let pairs = units
                .iter()
                .zip(&weights)
                .flat_map(|(units, weights)| units.0.into_iter().zip(weights.0));
            let expected: i64 = pairs
                .map(|(unit, weight)| i64::from(unit).clamp(0, 255).pow(2) * i64::from(weight))
                .sum();
            let [units, weights] = [&units, &weights].map(|all| all.split_at(blocks).into());
            assert_eq!(output(units, weights), expected as i32);
            assert_eq!(portable_output(units, weights), expected as i32);
        }
    }
}
