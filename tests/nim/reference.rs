//! The rules as they are defined, with no thought of speed.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn random_codes(count: usize, seed: u64) -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let code = |_| {
        let first = if random.random_range(0..6) == 0 { 4 } else { 0 };
        let length = random.random_range(1..=4);
        let digits: String = (0..length).map(|_| random.random_range('0'..='7')).collect();
        format!("octal:{first}.{digits}")
    };
    (0..count).map(code).collect()
}

pub fn for_each_option(rule: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    if let Some(code) = rule.strip_prefix("octal:") {
        for (taken, digit) in (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8))) {
            let rest = heap - taken;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                visit(rest, 0);
            }
            if digit & 4 != 0 {
                (1..=rest / 2).for_each(|part| visit(rest - part, part));
            }
        }
    } else if let Some(list) = rule.strip_prefix("take:") {
        let rests = list.split(',').filter_map(|taken| heap.checked_sub(taken.parse().unwrap()));
        rests.for_each(|rest| visit(rest, 0));
    } else if rule == "grundy" {
        (1..heap.div_ceil(2)).for_each(|part| visit(heap - part, part));
    } else {
        let legal = |&taken: &u64| rule == "any" || (2..taken).all(|by| taken % by != 0);
        (1..=heap).filter(legal).for_each(|taken| visit(heap - taken, 0));
    }
}

pub fn options(rule: &str, heap: u64) -> Vec<[u64; 2]> {
    let mut options = Vec::new();
    for_each_option(rule, heap, |a, b| options.push([a, b]));
    options
}

pub fn values(rule: &str, count: u64) -> Vec<u64> {
    let (mut values, mut seen_at) = (Vec::<u64>::new(), vec![u64::MAX; 1 << 16]);
    for heap in 0..count {
        for_each_option(rule, heap, |a, b| {
            seen_at[(values[a as usize] ^ values[b as usize]) as usize] = heap;
        });
        values.push(seen_at.iter().position(|&at| at != heap).unwrap() as u64);
    }
    values
}

pub struct Minimax<'a> {
    pub rule: &'a str,
    pub misere: bool,
    pub known: HashMap<Vec<u64>, bool>,
}

impl Minimax<'_> {
    /// Each legal move, and whether it wins.
    pub fn moves(&mut self, heaps: &[u64]) -> Vec<(usize, [u64; 2], bool)> {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for leaves in options(self.rule, heap) {
                let after = [&heaps[..index], &leaves, &heaps[index + 1..]].concat();
                moves.push((index, leaves, !self.is_won(after)));
            }
        }
        moves
    }

    pub fn is_won(&mut self, mut heaps: Vec<u64>) -> bool {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        if let Some(&won) = self.known.get(&heaps) {
            return won;
        }
        let moves = self.moves(&heaps);
        let won = if moves.is_empty() { self.misere } else { moves.iter().any(|each| each.2) };
        self.known.insert(heaps, won);
        won
    }
}
