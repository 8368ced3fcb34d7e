//! Proof, for a block of guesses at once, that each rare value below a guess is an option.
//!
//! Recent heaps are kept as one row of bits for each value. Splitting off a small heap of value `a`
//! gives the option `a ^ b` to every heap in row `b`, shifted. Starting from the fullest rows, a few
//! dozen such shifts give a value to the whole block.

use std::cmp::Reverse;

use super::classes::Classes;
use crate::cpu;
use crate::nim::octal::Octal;

pub(super) const BLOCK: usize = 64 * WORDS;
const WORDS: usize = 16;
/// The largest part that is split off.
const REACH: usize = 1 << 13;
/// The heaps served before the rows are laid out afresh.
const SPAN: usize = 1 << 17;
/// The parts tried against one row before the next gets its turn.
const PARTS_PER_ROW: usize = 32;
/// So few heaps are quicker to search one by one.
const STRAGGLERS: u32 = 3;

type Lanes = [u64; WORDS];

#[derive(Default)]
pub(super) struct Witnesses {
    /// Bit `n - base` of row `v` is set if heap `n`, below `filled`, has the value `v`.
    rows: Vec<Vec<u64>>,
    base: usize,
    filled: usize,
    expiry: usize,
    /// For each value, how much smaller a heap gets by losing a part of that value.
    shifts: Vec<Vec<usize>>,
    /// The values that occur, the most frequent first.
    frequent: Vec<usize>,
}

impl Witnesses {
    /// Cuts `values` at the first wrong guess from `start` on. Returns the steps taken.
    pub fn keep_proved(
        &mut self,
        octal: &Octal,
        classes: Classes,
        bound: usize,
        values: &mut Vec<u16>,
        start: usize,
    ) -> u64 {
        if start >= self.expiry || self.rows.len() != bound {
            self.lay_out(octal, bound, &values[..start]);
        }
        self.toggle(values, self.filled);
        let mut steps = 0;
        let proved = cpu::tuned(
            #[inline(always)]
            || self.first_wrong(octal, classes, values, start, &mut steps),
        );
        self.toggle(values, proved);
        self.filled = proved;
        values.truncate(proved);
        steps
    }

    fn lay_out(&mut self, octal: &Octal, bound: usize, values: &[u16]) {
        let (start, most_taken) = (values.len(), octal.most_taken() as usize);
        // Under half of what is left, so that the other part is larger.
        let reach = REACH.min((start - most_taken - 1) / 2);
        self.base = start - most_taken - reach;
        self.filled = self.base;
        self.expiry = start + SPAN.min(start);
        self.rows = vec![vec![0; (self.expiry + BLOCK - self.base) / 64 + 2]; bound];
        self.shifts = vec![Vec::new(); bound];
        for (part, &value) in values[..=reach].iter().enumerate().skip(1) {
            let shifts = octal.leaving_two.iter().map(|&taken| taken as usize + part);
            self.shifts[usize::from(value)].extend(shifts);
        }
        let mut counts = vec![0usize; bound];
        values[self.base..].iter().for_each(|&value| counts[usize::from(value)] += 1);
        self.frequent = (0..bound).filter(|&value| counts[value] > 0).collect();
        self.frequent.sort_by_key(|&value| Reverse(counts[value]));
    }

    fn toggle(&mut self, values: &[u16], from: usize) {
        for (bit, &value) in (from - self.base..).zip(&values[from..]) {
            self.rows[usize::from(value)][bit / 64] ^= 1 << (bit % 64);
        }
    }

    #[inline(always)]
    fn first_wrong(
        &self,
        octal: &Octal,
        classes: Classes,
        values: &[u16],
        start: usize,
        steps: &mut u64,
    ) -> usize {
        const EVEN_LANES: u64 = u64::MAX / 3;
        let mut proved = values.len();
        let mut not_above = [!0; WORDS];
        for target in (0..self.rows.len() - 1).rev() {
            self.remove(&mut not_above, target + 1, start);
            let rare_at = |lane: usize| {
                if classes.is_common(start + lane, target) { 0 } else { EVEN_LANES << lane }
            };
            let rare = rare_at(0) | rare_at(1);
            let mut pending = not_above.map(|lanes| !lanes & rare);
            self.remove_witnessed(&mut pending, target, start, steps);
            for (word, mut lanes) in pending.into_iter().enumerate() {
                while lanes != 0 {
                    let heap = start + 64 * word + lanes.trailing_zeros() as usize;
                    lanes &= lanes - 1;
                    if heap < proved && !has_option(octal, &values[..heap], target as u16, steps) {
                        proved = heap;
                    }
                }
            }
        }
        proved
    }

    /// Clears the lanes of heaps that are found to have the option `target`.
    #[inline(always)]
    fn remove_witnessed(&self, pending: &mut Lanes, target: usize, start: usize, steps: &mut u64) {
        for &value in &self.frequent {
            let shifts = &self.shifts[value ^ target];
            if shifts.is_empty() {
                continue;
            }
            if pending.iter().map(|lanes| lanes.count_ones()).sum::<u32>() <= STRAGGLERS {
                return;
            }
            // Spread out, since neighbouring parts tend to serve the same heaps.
            for shift in shifts.iter().step_by(shifts.len().div_ceil(PARTS_PER_ROW)) {
                self.remove(pending, value, start - shift);
                *steps += 4;
            }
        }
    }

    /// Clears lane `i` wherever heap `first + i` has the value.
    #[inline(always)]
    fn remove(&self, lanes: &mut Lanes, value: usize, first: usize) {
        let (word, bit) = ((first - self.base) / 64, (first - self.base) % 64);
        let row = &self.rows[value][word..][..=WORDS];
        let mut hits = [0; WORDS];
        for (at, hits) in hits.iter_mut().enumerate() {
            *hits = (row[at] >> bit) | (row[at + 1] << 1 << (63 - bit));
        }
        lanes.iter_mut().zip(hits).for_each(|(lanes, hits)| *lanes &= !hits);
    }
}

/// Whether the heap that follows `values` has an option of value `target`.
#[inline(always)]
fn has_option(octal: &Octal, values: &[u16], target: u16, steps: &mut u64) -> bool {
    const CHUNK: usize = 64;
    let heap = values.len() as u64;
    if octal.remainders(heap).any(|rest| values[rest as usize] == target) {
        return true;
    }
    // The splitting moves take turns, since one of them may never give the value.
    let mut done = 0;
    while 2 * done < values.len() {
        let stop = 4 * done + 8 * CHUNK;
        for (rest, parts) in octal.splits(heap) {
            let (rest, count) = (rest as usize, stop.min(*parts.end() as usize));
            let done = done.min(count);
            let (smaller, smaller_left) = values[1 + done..1 + count].as_chunks::<CHUNK>();
            let (larger_left, larger) = values[rest - count..rest - done].as_rchunks::<CHUNK>();
            for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
                *steps += 4;
                if mirror_gives(smaller, larger, target) {
                    return true;
                }
            }
            if mirror_gives(smaller_left, larger_left, target) {
                return true;
            }
        }
        done = stop;
    }
    false
}

#[inline(always)]
fn mirror_gives(smaller: &[u16], larger: &[u16], target: u16) -> bool {
    smaller.iter().zip(larger.iter().rev()).fold(false, |found, (a, b)| found | (a ^ b == target))
}
