//! A score with one value for the opening and one for the ending.

use std::ops::{Add, AddAssign, Mul, Sub};

/// The phase with every chariot, horse and cannon on the board. With none it is 0.
pub const FULL_PHASE: i32 = 16;

/// Both values in one integer, so that one addition serves the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i32);

pub(super) const fn t(opening: i16, ending: i16) -> Tapered {
    Tapered(((ending as i32) << 16) + opening as i32)
}

impl Tapered {
    /// The value at [`FULL_PHASE`].
    #[inline(always)]
    pub const fn opening(self) -> i32 {
        self.0 as i16 as i32
    }

    /// The value at phase 0.
    #[inline(always)]
    pub const fn ending(self) -> i32 {
        (self.0 + 0x8000) >> 16
    }

    #[inline(always)]
    pub(super) const fn at_phase(self, phase: i32) -> i32 {
        (self.opening() * phase + self.ending() * (FULL_PHASE - phase)) / FULL_PHASE
    }

    /// `(self + other) * sign`, for constants.
    pub(super) const fn signed_sum(self, other: Tapered, sign: i32) -> Tapered {
        Tapered((self.0 + other.0) * sign)
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Tapered) {
        self.0 += other.0;
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn sub(self, other: Tapered) -> Tapered {
        Tapered(self.0 - other.0)
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, count: i32) -> Tapered {
        Tapered(self.0 * count)
    }
}
