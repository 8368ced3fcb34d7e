//! Counts that are remembered, and shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Context;
use qipan::xiangqi::Position;

/// The count, and the key XOR the count, so that a torn write reads as a miss.
type Slot = [AtomicU64; 2];

/// Each bucket keeps its largest count, and its latest other one.
pub struct Table(Vec<[Slot; 2]>);

impl Table {
    /// With 0 MiB it remembers nothing.
    pub fn new(mib: u32) -> anyhow::Result<Table> {
        let length = (mib as usize).saturating_mul((1 << 20) / size_of::<[Slot; 2]>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(length).with_context(|| format!("--hash {mib}"))?;
        buckets.resize_with(length, Default::default);
        Ok(Table(buckets))
    }

    pub fn perft(&self, position: &Position, depth: u8) -> u64 {
        if depth < 2 || self.0.is_empty() {
            return position.perft(depth);
        }
        let key = position.key() ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bucket = &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize];
        for [count, check] in bucket {
            let count = count.load(Relaxed);
            if count ^ check.load(Relaxed) == key {
                return count;
            }
        }
        let total = match depth {
            2 => position.perft(2),
            _ => {
                position.playable_moves().iter().map(|mv| self.perft(&mv.after(), depth - 1)).sum()
            }
        };
        let [count, check] = &bucket[usize::from(total < bucket[0][0].load(Relaxed))];
        count.store(total, Relaxed);
        check.store(total ^ key, Relaxed);
        total
    }
}
