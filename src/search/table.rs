//! The transposition table, shared between threads without locks.
//!
//! An entry is two words: its data, and its key XOR its data. If two threads write at once the words
//! no longer belong together, and the entry reads as a miss.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::memory;
use super::score::MIN_WIN;

/// Four entries fill a cache line.
const BUCKET_WORDS: usize = 8;
/// A table up to this size is mapped and cleared in no time to speak of.
const SMALL_MIB: usize = 64;
/// From this size on, a table takes one huge page more, so that it can start on one.
const ALIGNED_MIB: usize = 16;
const AGES: u8 = 32;
/// Stored depths are raised by this, so that quiescence fits and no entry is all zeros.
const DEPTH_OFFSET: i32 = 8;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// The bound that a search of the window from `alpha` to `beta` proves by returning `score`.
    #[inline(always)]
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        if score >= beta {
            Bound::Lower
        } else if score > alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    #[inline(always)]
    pub fn is_lower(self) -> bool {
        matches!(self, Bound::Lower | Bound::Exact)
    }

    #[inline(always)]
    pub fn is_upper(self) -> bool {
        matches!(self, Bound::Upper | Bound::Exact)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// In the game's own code, with 0 for none.
    pub mv: u16,
    pub score: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the true score is known to lie on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub fn decides(&self, threshold: i32) -> bool {
        if self.score >= threshold { self.bound.is_lower() } else { self.bound.is_upper() }
    }

    #[inline(always)]
    fn pack(&self, age: u8) -> u64 {
        let flags = self.bound as u8 | (u8::from(self.was_pv) << 2) | (age << 3);
        u64::from(self.mv)
            | (u64::from(self.score as u16) << 16)
            | (u64::from(self.eval as u16) << 32)
            | (((self.depth + DEPTH_OFFSET).clamp(1, 255) as u64) << 48)
            | (u64::from(flags) << 56)
    }

    #[inline(always)]
    fn unpack(data: u64) -> Entry {
        Entry {
            mv: data as u16,
            score: ((data >> 16) as i16).into(),
            eval: ((data >> 32) as i16).into(),
            depth: i32::from((data >> 48) as u8) - DEPTH_OFFSET,
            bound: match (data >> 56) & 3 {
                0 => Bound::None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            was_pv: (data >> 58) & 1 == 1,
        }
    }
}

/// Wins are stored by their distance from the node, and used by their distance from the root.
#[inline(always)]
fn nearer_by(score: i32, plies: i32) -> i32 {
    if score.abs() >= MIN_WIN { score + score.signum() * plies } else { score }
}

pub struct Table {
    words: Box<[AtomicU64]>,
    /// The first word in use, which starts a cache line.
    first: usize,
    buckets: usize,
    /// The next stretch of `words` to put on a huge page.
    next_page: AtomicUsize,
    age: u8,
}

impl Table {
    /// The MiB of the largest table that takes no more than `room` MiB.
    #[cfg(any(test, feature = "protocol"))]
    pub(crate) fn fitting(room: u64) -> u64 {
        let aligned = room.saturating_sub(memory::PAGE.div_ceil(1 << 20) as u64);
        aligned.max(room.min(ALIGNED_MIB as u64 - 1))
    }

    pub(super) fn new(mib: usize) -> Option<Table> {
        let buckets = mib.checked_mul((1 << 20) / (8 * BUCKET_WORDS))?;
        let alignment = if mib >= ALIGNED_MIB { memory::PAGE } else { 8 * BUCKET_WORDS };
        let words =
            memory::zeroed_words(buckets.checked_mul(BUCKET_WORDS)?.checked_add(alignment / 8)?)?;
        let first = words.as_ptr().align_offset(alignment) % (alignment / 8);
        if mib <= SMALL_MIB {
            memory::prefer_huge_pages(&words[first..][..buckets * BUCKET_WORDS]);
        }
        let next_page = AtomicUsize::new(if mib <= SMALL_MIB { usize::MAX } else { 0 });
        Some(Table { words, first, buckets, next_page, age: 0 })
    }

    /// Puts one more stretch of a large table on a huge page. Left to the system, one would be
    /// mapped at each probe of a fresh table, and that would hold up the answer to a stop.
    pub(super) fn settle_a_page(&self) {
        if self.next_page.load(Relaxed) < self.mib() / 2 {
            memory::make_page_huge(&self.words, self.next_page.fetch_add(1, Relaxed));
        }
    }

    pub(crate) fn mib(&self) -> usize {
        (self.buckets * 8 * BUCKET_WORDS) >> 20
    }

    pub(super) fn clear(&mut self) {
        // Fresh memory is quicker than writing gigabytes of zeros, most of them never used.
        match (self.mib() > SMALL_MIB).then(|| Table::new(self.mib())).flatten() {
            Some(fresh) => *self = fresh,
            None => {
                let used = &mut self.words[self.first..][..self.buckets * BUCKET_WORDS];
                used.iter_mut().for_each(|word| *word.get_mut() = 0);
            }
        }
        self.age = 0;
    }

    pub(super) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// The share of a sample of entries that the current search wrote, in thousandths.
    pub(super) fn fullness(&self) -> u32 {
        let data = self.words[self.first..].iter().step_by(2).take(250).map(|w| w.load(Relaxed));
        4 * data.filter(|&data| data != 0 && (data >> 59) as u8 == self.age).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        memory::prefetch(&self.bucket(key)[0][0]);
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // One unforeseeable branch, and not one for each entry.
        let mut found = 0;
        for [data, check] in self.bucket(key).iter().rev() {
            let data = data.load(Relaxed);
            found = select_unpredictable(check.load(Relaxed) ^ data == key, data, found);
        }
        let entry = (found != 0).then(|| Entry::unpack(found))?;
        Some(Entry { score: nearer_by(entry.score, -(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, entry: Entry) {
        self.store_fine(key, ply, entry, 1);
    }

    /// For a search whose depths count `unit` to a ply.
    #[inline(always)]
    pub(crate) fn store_fine(&self, key: u64, ply: usize, mut entry: Entry, unit: i32) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (0, i32::MAX);
        for (index, [data, check]) in bucket.iter().enumerate() {
            let data = data.load(Relaxed);
            let staleness = i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES);
            let old = Entry::unpack(data);
            if check.load(Relaxed) ^ data == key {
                let deeper = old.depth > entry.depth + unit * (3 + 2 * i32::from(entry.was_pv));
                if deeper && staleness == 0 && entry.bound != Bound::Exact {
                    return;
                }
                if entry.mv == 0 {
                    entry.mv = old.mv;
                }
                victim = index;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 4 * unit * staleness };
            if worth < least_worth {
                (victim, least_worth) = (index, worth);
            }
        }
        entry.score = nearer_by(entry.score, ply as i32);
        let data = entry.pack(self.age);
        bucket[victim][0].store(data, Relaxed);
        bucket[victim][1].store(key ^ data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::split_mix;
    use crate::search::score::WIN;

    fn entry(mv: u16, score: i32, depth: i32) -> Entry {
        Entry { mv, score, eval: -7, depth, bound: Bound::Lower, was_pv: true }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_node() {
        let table = Table::new(1).unwrap();
        table.store(5, 4, entry(9, -WIN + 10, 0));
        assert_eq!(table.probe(5, 1), Some(entry(9, -WIN + 7, 0)));
        assert_eq!(table.probe(6, 1), None);
    }

    #[test]
    fn an_entry_without_a_move_keeps_the_old_one() {
        let table = Table::new(1).unwrap();
        table.store(5, 0, entry(9, 1, 3));
        table.store(5, 0, entry(0, 2, 4));
        assert_eq!(table.probe(5, 0), Some(entry(9, 2, 4)));
    }

    #[test]
    fn entries_outlast_the_move_to_huge_pages() {
        let table = Table::new(SMALL_MIB + 1).unwrap();
        let keys = || (0..200).map(split_mix);
        keys().for_each(|key| table.store(key, 0, entry(key as u16, 1, 3)));
        (0..SMALL_MIB).for_each(|_| table.settle_a_page());
        assert!(keys().all(|key| table.probe(key, 0) == Some(entry(key as u16, 1, 3))));
    }

    #[test]
    fn a_fitting_table_stays_within_its_room() {
        for room in 1..24 {
            let table = Table::new(Table::fitting(room) as usize).unwrap();
            let bytes = size_of_val(&*table.words) as u64;
            assert!(bytes <= (room << 20) + 64 && table.mib() as u64 + 2 >= room, "{room}");
        }
    }

    #[test]
    fn racing_writers_never_mix_up_entries() {
        let table = Table::new(1).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000 {
                        // Small keys all fall into the first bucket.
                        let key = split_mix(2 * round + thread) % 16 + 1;
                        let own = entry(key as u16, key as i32, 1);
                        assert!(table.probe(key, 0).is_none_or(|found| found == own));
                        table.store(key, 0, own);
                    }
                });
            }
        });
    }
}
