//! Zeroed memory for the transposition table, with failure as a value.
#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;

/// The bytes of a huge page where they can be asked for, and otherwise of a cache line.
pub(super) const PAGE: usize = if cfg!(target_os = "linux") { 2 << 20 } else { 64 };

/// `count` zeroed words, or `None` if the memory cannot be had.
///
/// The system maps pages on first use, so a large table costs nothing at start-up. Stable Rust has
/// no safe allocation that is both zeroed in this way and fallible.
pub(super) fn zeroed_words(count: usize) -> Option<Box<[AtomicU64]>> {
    let layout = Layout::array::<AtomicU64>(count).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty.
    let memory = unsafe { alloc_zeroed(layout) };
    if memory.is_null() {
        return None;
    }
    // SAFETY: the global allocator gave this memory for the layout of this very slice, and zero is
    // a valid `AtomicU64`.
    let words = unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(memory.cast(), count)) };
    Some(words)
}

/// Asks for huge pages, which save a TLB miss on most probes.
pub(crate) fn prefer_huge_pages<T>(items: &[T]) {
    #[cfg(target_os = "linux")]
    linux::advise(items, 0..usize::MAX, libc::MADV_HUGEPAGE);
    let _ = items;
}

/// Moves the `index`th 2 MiB of `words` to a huge page at once, with what has been written there.
pub(super) fn make_page_huge(words: &[AtomicU64], index: usize) {
    #[cfg(target_os = "linux")]
    for advice in [libc::MADV_HUGEPAGE, linux::COLLAPSE] {
        linux::advise(words, index..index + 1, advice);
    }
    let _ = (words, index);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ops::Range;

    use super::PAGE;

    /// `MADV_COLLAPSE`. A kernel before 6.1 refuses it, and joins the small pages in its own time.
    pub const COLLAPSE: i32 = 25;

    /// `pages` are counted among those that lie wholly inside `items`.
    pub fn advise<T>(items: &[T], pages: Range<usize>, advice: i32) {
        let start = items.as_ptr().cast::<u8>().cast_mut();
        let skip = start.align_offset(PAGE);
        let pages = pages.start..pages.end.min(size_of_val(items).saturating_sub(skip) / PAGE);
        if !pages.is_empty() {
            let (offset, bytes) = (skip + pages.start * PAGE, pages.len() * PAGE);
            // SAFETY: the range lies inside `items`, and neither advice changes its contents.
            unsafe { libc::madvise(start.add(offset).cast(), bytes, advice) };
        }
    }
}

/// Starts to load `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}
