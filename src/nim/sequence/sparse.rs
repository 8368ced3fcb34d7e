//! The sparse-space method.
//!
//! A split has a common value only if one part is rare, so the short list of rare heaps gives every
//! common option, and with it the least common value that is missing. That is the heap's value
//! provided that each rare value below it is an option, as it nearly always is. So a block of heaps
//! is first guessed and then checked, both with vectors; where rare heaps are frequent, heaps are
//! computed one by one. The result is exact whatever the classes are.

use super::classes::Classes;
use super::guess::{self, Guesser};
use super::push;
use super::witness::{BLOCK, Witnesses};
use crate::nim::Error;
use crate::nim::octal::Octal;

/// Blocks are tried only after so many common heaps in a row.
const QUIET_RUN: usize = 32;
/// The splits tried between two looks at whether the value is settled.
const SPLITS_AT_ONCE: usize = 64;

pub(super) struct Sparse {
    classes: Classes,
    rare: Vec<(usize, u16)>,
    /// A power of two above every value, and so above every option.
    bound: usize,
    seen: Vec<bool>,
    /// The heap from which a new rare one has the classes chosen again.
    next_choice: usize,
    guesser: Option<Guesser>,
    witnesses: Witnesses,
}

impl Sparse {
    pub fn new() -> Self {
        Self {
            classes: Classes::INITIAL,
            rare: Vec::new(),
            bound: 32,
            seen: Vec::new(),
            next_choice: 16,
            guesser: None,
            witnesses: Witnesses::default(),
        }
    }

    /// Appends at least one value and none from `end` on. Returns the steps taken.
    pub fn extend(
        &mut self,
        octal: &Octal,
        values: &mut Vec<u16>,
        end: usize,
    ) -> Result<u64, Error> {
        let start = values.len();
        let quiet = start - self.rare.last().map_or(0, |&(heap, _)| heap);
        let mut steps = 0;
        if !octal.leaving_two.is_empty()
            && start >= BLOCK
            && self.bound <= guess::MAX_BOUND
            && quiet as u64 > octal.most_taken() + QUIET_RUN as u64
        {
            let end = end.min(start + quiet.min(BLOCK));
            let (classes, bound) = (self.classes, self.bound);
            let guesser =
                self.guesser.get_or_insert_with(|| Guesser::new(octal, &self.rare, classes, bound));
            steps = guesser.extend(values, end);
            steps += self.witnesses.keep_proved(octal, classes, bound, values, start);
            if values.len() == end {
                return Ok(steps);
            }
        }
        let value = self.next_value(octal, values, &mut steps);
        push(values, value)?;
        self.record(octal, values);
        Ok(steps)
    }

    fn next_value(&mut self, octal: &Octal, values: &[u16], steps: &mut u64) -> usize {
        let heap = values.len();
        self.seen.clear();
        self.seen.resize(self.bound + 1, false);
        let seen = &mut self.seen[..];
        *steps += 16;
        for rest in octal.remainders(heap as u64) {
            seen[usize::from(values[rest as usize])] = true;
            *steps += 1;
        }
        for (rest, _) in octal.splits(heap as u64) {
            let rest = rest as usize;
            let parts = &self.rare[..self.rare.partition_point(|&(part, _)| part < rest)];
            for &(part, value) in parts {
                if !(octal.unequal && 2 * part == rest) {
                    seen[usize::from(value ^ values[rest - part])] = true;
                }
            }
            *steps += 2 * parts.len() as u64;
        }
        let (mut least, mut first) = (0, 1);
        loop {
            least += seen[least..].iter().take_while(|&&seen| seen).count();
            if self.classes.is_common(heap, least) || 2 * first > heap {
                return least;
            }
            let before = *steps;
            for (rest, parts) in octal.splits(heap as u64) {
                let (rest, end) = (rest as usize, *parts.end() as usize + 1);
                let end = end.min(first + SPLITS_AT_ONCE);
                if first < end {
                    let larger = values[rest + 1 - end..=rest - first].iter().rev();
                    for (a, b) in values[first..end].iter().zip(larger) {
                        seen[usize::from(a ^ b)] = true;
                    }
                    *steps += 2 * (end - first) as u64;
                }
            }
            if *steps == before {
                return least;
            }
            first += SPLITS_AT_ONCE;
        }
    }

    /// Takes note of the last value.
    fn record(&mut self, octal: &Octal, values: &[u16]) {
        let heap = values.len() - 1;
        let value = values[heap];
        if usize::from(value) >= self.bound {
            self.bound *= 2;
            self.guesser = None;
        }
        if octal.leaving_two.is_empty() || self.classes.is_common(heap, value.into()) {
            return;
        }
        self.rare.push((heap, value));
        self.guesser = None;
        if heap >= self.next_choice {
            self.next_choice = heap + heap / 4;
            self.classes = Classes::best(octal, values, self.bound);
            let heaps = values.iter().copied().enumerate().skip(1);
            self.rare = heaps
                .filter(|&(heap, value)| !self.classes.is_common(heap, value.into()))
                .collect();
        }
    }
}
