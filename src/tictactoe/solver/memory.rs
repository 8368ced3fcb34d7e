//! The transposition table. It keeps whole keys, so a collision can't give a false result.

use super::proof::Verdict;
use crate::hash::split_mix;

const FIRST_BUCKETS: usize = 1 << 9;
/// 128 MiB.
const MAX_BUCKETS: usize = 1 << 21;
/// No zone is this, because a stored position has a mark on it.
const WON: u64 = u64::MAX;

/// The cells that the attacker and the defender hold.
pub(super) type Key = [u64; 2];

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    zone: u64,
    /// The nodes that the proof took: 0 in an unused entry.
    cost: u64,
}

/// The costliest proof seen, then the latest.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

/// It starts small and grows, so that an easy position doesn't pay for clearing a large table.
pub(super) struct Memory {
    buckets: Vec<Bucket>,
    stores: usize,
}

impl Memory {
    pub(super) fn new() -> Memory {
        Memory { buckets: vec![Bucket::default(); FIRST_BUCKETS], stores: 0 }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Verdict> {
        let entries = &self.buckets[self.index(key)].0;
        let entry = entries.iter().find(|entry| entry.key == key && entry.cost != 0)?;
        Some(if entry.zone == WON { Verdict::Won } else { Verdict::Held(entry.zone) })
    }

    pub(super) fn store(&mut self, key: Key, verdict: Verdict, cost: u64) {
        if self.buckets.len() < MAX_BUCKETS {
            self.stores += 1;
            if self.stores > self.buckets.len() {
                self.grow();
            }
        }
        let zone = if let Verdict::Held(zone) = verdict { zone } else { WON };
        self.insert(Entry { key, zone, cost: cost.max(1) });
    }

    pub(super) fn keep_only_wins(&mut self) {
        let entries = self.buckets.iter_mut().flat_map(|bucket| &mut bucket.0);
        entries.filter(|entry| entry.zone != WON).for_each(|entry| entry.cost = 0);
    }

    fn grow(&mut self) {
        let larger = vec![Bucket::default(); 4 * self.buckets.len()];
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            bucket.0.into_iter().filter(|entry| entry.cost != 0).for_each(|old| self.insert(old));
        }
    }

    fn insert(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [costliest, latest] = &mut self.buckets[index].0;
        let is_costliest = entry.cost >= costliest.cost;
        *latest = if is_costliest { std::mem::replace(costliest, entry) } else { entry };
    }

    #[inline(always)]
    fn index(&self, key: Key) -> usize {
        split_mix(split_mix(key[0]) ^ key[1]) as usize & (self.buckets.len() - 1)
    }
}
