//! Run-time choice between the portable code and a copy compiled for newer x86-64 processors.
//!
//! Dependents build without `target-cpu=native`, so the plain build has to be the fast one.
#![allow(unsafe_code)]

/// Runs `work` with POPCNT, BMI and AVX2 where the processor has them.
///
/// Only code inlined into `work` gains, so the closure and its hot callees are `#[inline(always)]`.
#[inline(always)]
pub(crate) fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx2_and_bmi() {
        // SAFETY: every feature that the callee enables was just detected.
        return unsafe { x86::with_avx2_and_bmi(work) };
    }
    portable(work)
}

/// Proof that the processor has the parts of AVX-512 that move generation uses.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Vbmi2(());

#[cfg(target_arch = "x86_64")]
impl Vbmi2 {
    #[inline(always)]
    pub fn detect() -> Option<Vbmi2> {
        (x86::path() == x86::VBMI2).then_some(Vbmi2(()))
    }

    /// Like [`tuned`], with those parts too.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found every feature that the callee enables.
        unsafe { x86::with_vbmi2(work) }
    }
}

/// Whether [`tuned`] runs its AVX2 copy.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn is_tuned() -> bool {
    x86::has_avx2_and_bmi()
}

/// Whether the processor also has the parts of AVX-512 that the networks use.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn has_avx512() -> bool {
    x86::path() >= x86::AVX512
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Gathers bit number `bit`, below 8, of each of the bytes.
#[inline(always)]
pub(crate) fn bit_of_each_byte(bytes: &[u8; 32], bit: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and both loads lie inside `bytes`.
    unsafe {
        use std::arch::x86_64::*;
        let shift = _mm_cvtsi32_si128(7 - bit as i32);
        let half = |start: usize| {
            let loaded = _mm_loadu_si128(bytes[start..].as_ptr().cast());
            _mm_movemask_epi8(_mm_sll_epi16(loaded, shift)) as u32
        };
        half(0) | (half(16) << 16)
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    // SAFETY: both loads lie inside `bytes`, and need no alignment.
    unsafe {
        use std::arch::wasm32::*;
        let half = |start: usize| {
            let loaded = v128_load(bytes[start..].as_ptr().cast());
            u32::from(i8x16_bitmask(i16x8_shl(loaded, 7 - bit)))
        };
        half(0) | (half(16) << 16)
    }
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    portable_bit_of_each_byte(bytes, bit)
}

#[allow(dead_code, reason = "some processors have a path of their own")]
#[inline(always)]
fn portable_bit_of_each_byte(bytes: &[u8; 32], bit: u32) -> u32 {
    bytes.as_chunks().0.iter().rev().fold(0, |gathered, &word| {
        let bits = (u64::from_le_bytes(word) >> bit) & 0x0101_0101_0101_0101;
        (gathered << 8) | (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const PORTABLE: u8 = 1;
    const TUNED: u8 = 2;
    pub(super) const AVX512: u8 = 3;
    pub(super) const VBMI2: u8 = 4;

    static PATH: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline(always)]
    pub(super) fn has_avx2_and_bmi() -> bool {
        let path = PATH.load(Relaxed);
        path >= TUNED || (path == UNKNOWN && detect() >= TUNED)
    }

    #[inline(always)]
    pub(super) fn path() -> u8 {
        match PATH.load(Relaxed) {
            UNKNOWN => detect(),
            path => path,
        }
    }

    #[cold]
    fn detect() -> u8 {
        let tuned = std::env::var_os("QIPAN_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        let wide = std::env::var_os("QIPAN_NO_AVX512").is_none()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        let packs =
            is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("avx512vpopcntdq");
        let path = match (tuned, wide) {
            (false, _) => PORTABLE,
            (true, false) => TUNED,
            (true, true) if packs => VBMI2,
            (true, true) => AVX512,
        };
        PATH.store(path, Relaxed);
        path
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_avx2_and_bmi<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512vpopcntdq")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_vbmi2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_gathering_bits_agree_with_the_obvious_one() {
        for seed in 0..800 {
            let bytes =
                std::array::from_fn(|at| crate::hash::split_mix(32 * seed + at as u64) as u8);
            let bit = seed as u32 % 8;
            let expected = (0..32).map(|at| u32::from(bytes[at] >> bit & 1) << at).sum();
            assert_eq!(bit_of_each_byte(&bytes, bit), expected);
            assert_eq!(portable_bit_of_each_byte(&bytes, bit), expected);
        }
    }
}
