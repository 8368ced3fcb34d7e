//! The update that every move statistic shares.

/// No statistic grows past this.
pub(crate) const CAP: i32 = 16_384;

/// Moves `value` by `bonus`, and by less the nearer it is to the cap.
#[inline(always)]
pub(crate) fn nudge(value: &mut i16, bonus: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / CAP) as i16;
}
