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

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const PORTABLE: u8 = 1;
    const TUNED: u8 = 2;

    static PATH: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline(always)]
    pub(super) fn has_avx2_and_bmi() -> bool {
        let path = PATH.load(Relaxed);
        path == TUNED || (path == UNKNOWN && detect())
    }

    #[cold]
    fn detect() -> bool {
        let tuned = std::env::var_os("QIPAN_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        PATH.store(if tuned { TUNED } else { PORTABLE }, Relaxed);
        tuned
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_avx2_and_bmi<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
