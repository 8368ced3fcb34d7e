//! Play in which the player who cannot move wins. Grundy values say nothing about it.

use std::collections::HashMap;

use super::moves::Leaves;
use super::{Error, Move, Rule};

/// Also bounds the depth of the recursion.
pub(super) const MAX_TOKENS: u64 = 500;
/// So many tokens make only 215,308 positions under any rule, so their search needs no limit.
const ALWAYS_SOLVED_TOKENS: u64 = 40;
/// The most heaps, summed over the positions visited, in a larger search.
const MAX_STEPS: usize = 1 << 24;

/// Bouton's rule: as in normal play, unless no heap exceeds 1.
pub(super) fn nim_is_won(heaps: &[u64]) -> bool {
    (heaps.iter().fold(0, |sum, heap| sum ^ heap) != 0) == heaps.iter().any(|&heap| heap > 1)
}

pub(super) fn nim_winning_moves(heaps: &[u64]) -> Vec<Move> {
    let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    let large = heaps.iter().filter(|&&heap| heap > 1).count();
    let winning = |(index, &heap): (usize, &u64)| {
        let others_are_small = large == usize::from(heap > 1);
        let rest = sum ^ heap ^ u64::from(others_are_small);
        (rest < heap).then_some(Move { index, heap, leaves: [rest, 0] })
    };
    heaps.iter().enumerate().filter_map(winning).collect()
}

/// Minimax with a memory, for every other rule.
pub(super) struct Search {
    options: Vec<Vec<Leaves>>,
    known: HashMap<Vec<u16>, bool>,
    steps_left: usize,
}

impl Search {
    pub fn new(rule: &Rule, heaps: &[u64]) -> Result<Self, Error> {
        let steps_left = match heaps.iter().fold(0u64, |sum, &heap| sum.saturating_add(heap)) {
            ..=ALWAYS_SOLVED_TOKENS => usize::MAX,
            tokens if tokens <= MAX_TOKENS => MAX_STEPS,
            _ => return Err(Error::MisereTooLarge),
        };
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let options = (0..=largest).map(|heap| rule.checked_options(heap));
        Ok(Self { options: options.collect::<Result<_, _>>()?, known: HashMap::new(), steps_left })
    }

    pub fn winning_moves(&mut self, heaps: &[u64]) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for leaves in self.options[heap as usize].clone() {
                let others = heaps[..index].iter().chain(&heaps[index + 1..]);
                if !self.is_won(others.copied().chain(leaves).collect())? {
                    moves.push(Move { index, heap, leaves });
                }
            }
        }
        Ok(moves)
    }

    pub fn is_won(&mut self, mut heaps: Vec<u64>) -> Result<bool, Error> {
        heaps.retain(|&heap| !self.options[heap as usize].is_empty());
        heaps.sort_unstable();
        self.steps_left =
            self.steps_left.checked_sub(heaps.len() + 1).ok_or(Error::MisereTooLarge)?;
        let key: Vec<_> = heaps.iter().map(|&heap| heap as u16).collect();
        if let Some(&won) = self.known.get(&key) {
            return Ok(won);
        }
        let won = heaps.is_empty() || self.has_winning_move(&heaps)?;
        self.known.insert(key, won);
        Ok(won)
    }

    fn has_winning_move(&mut self, sorted: &[u64]) -> Result<bool, Error> {
        for (index, &heap) in sorted.iter().enumerate() {
            if sorted.get(index + 1) == Some(&heap) {
                continue;
            }
            for option in 0..self.options[heap as usize].len() {
                let leaves = self.options[heap as usize][option];
                if !self.is_won([&sorted[..index], &sorted[index + 1..], &leaves].concat())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
