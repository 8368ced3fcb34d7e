//! Sets of cells, one bit a cell.

/// The cells of `set`, lowest first.
#[inline(always)]
pub(super) fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The set of only the lowest cell of `set`, if it has one.
#[inline(always)]
pub(super) fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

#[inline(always)]
pub(super) fn has_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}
