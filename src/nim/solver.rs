//! The questions that can be asked about a rule.

use std::fmt;
use std::ops::Range;

use super::moves::Lazy;
use super::rule::Kind;
use super::sequence::Sequence;
use super::winning::{options_with_value, random_option};
use super::{Error, Move, Period, Rule, misere};
use crate::hash::{Dice, split_mix};
use crate::search::{Level, StopHandle};

/// The result of perfect play for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The side to move wins.
    Win,
    /// The side to move loses.
    Loss,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Outcome::Win { "win" } else { "loss" })
    }
}

/// Solves positions under one rule, and keeps the values that it computes for later questions.
///
/// A position is a slice of heap sizes. The player who cannot move loses, unless
/// [`misere`](Self::misere) is set.
pub struct Solver {
    rule: Rule,
    misere: bool,
    sequence: Sequence,
}

impl Solver {
    /// The default of [`limit`](Self::limit). So many values take 64 MiB.
    pub const DEFAULT_LIMIT: u64 = 1 << 25;

    /// A solver for normal play.
    pub fn new(rule: Rule) -> Self {
        Self { rule, misere: false, sequence: Sequence::new(Self::DEFAULT_LIMIT) }
    }

    /// Sets whether the player who cannot move wins.
    ///
    /// Plain Nim is then solved at any size, and other rules by a search of up to 500 tokens,
    /// which always succeeds with up to 40.
    /// Values and periods always describe normal play.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Sets the largest heap whose value is computed. Larger ones need a closed form or a period.
    ///
    /// A limit above the default raises the limits on work in proportion.
    #[must_use]
    pub fn limit(mut self, heap: u64) -> Self {
        self.sequence.limit = heap;
        self
    }

    /// Has long computations call `report` with the number of values so far, and the most needed.
    #[must_use]
    pub fn on_progress(mut self, report: impl FnMut(u64, u64) + Send + 'static) -> Self {
        self.sequence.report = Box::new(report);
        self
    }

    /// Has the computation of values fail with [`Error::Stopped`] once `handle` is stopped. With a
    /// new handle it goes on where it was.
    pub fn stop_on(&mut self, handle: &StopHandle) {
        self.sequence.stop = handle.clone();
    }

    /// The rule being played.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The Grundy value of a sum of heaps.
    pub fn value(&mut self, heaps: &[u64]) -> Result<u64, Error> {
        self.reach(heaps.iter().copied().max())?;
        Ok(heaps.iter().fold(0, |sum, &heap| sum ^ self.known_value(heap)))
    }

    /// The Grundy value of each single heap in a range.
    pub fn values(&mut self, heaps: Range<u64>) -> Result<impl Iterator<Item = u64> + '_, Error> {
        self.reach(heaps.clone().next_back())?;
        Ok(heaps.map(|heap| self.known_value(heap)))
    }

    /// The period of the values, proved by the periodicity theorem or by a closed form.
    pub fn period(&mut self) -> Result<Period, Error> {
        match &self.rule.kind {
            Kind::Prime => Ok(Period { length: 4, preperiod: 0 }),
            Kind::Octal(octal) if !octal.unequal => self.sequence.find_period(&self.rule),
            _ => Err(Error::NoPeriodTheorem { rule: self.rule.to_string() }),
        }
    }

    /// Who wins with perfect play.
    pub fn outcome(&mut self, heaps: &[u64]) -> Result<Outcome, Error> {
        let won = match self.rule.kind {
            _ if !self.misere => self.value(heaps)? != 0,
            Kind::Any => misere::nim_is_won(heaps),
            _ => misere::Search::new(&self.rule, heaps)?.is_won(heaps.to_vec())?,
        };
        Ok(if won { Outcome::Win } else { Outcome::Loss })
    }

    /// Every move that leaves the opponent lost, lazily and heap by heap.
    ///
    /// A finished misère game is won and has no such move.
    pub fn winning_moves<'a>(
        &'a mut self,
        heaps: &[u64],
    ) -> Result<impl Iterator<Item = Move> + use<'a>, Error> {
        let moves: Lazy<'a, Move> = match self.rule.kind {
            _ if !self.misere => self.normal_winning_moves(heaps.to_vec())?,
            Kind::Any => Box::new(misere::nim_winning_moves(heaps).into_iter()),
            _ => {
                Box::new(misere::Search::new(&self.rule, heaps)?.winning_moves(heaps)?.into_iter())
            }
        };
        Ok(moves)
    }

    /// A winning move if there is one, or else a legal move that `seed` picks at random.
    /// `None` means that the game is over.
    pub fn choose_move(&mut self, heaps: &[u64], seed: u64) -> Result<Option<Move>, Error> {
        self.choose_move_at(heaps, Level::FULL, seed)
    }

    /// Like [`choose_move`](Self::choose_move), but lower levels often play at random.
    pub fn choose_move_at(
        &mut self,
        heaps: &[u64],
        level: Level,
        seed: u64,
    ) -> Result<Option<Move>, Error> {
        let mut dice = Dice::new(heaps.iter().fold(seed, |state, heap| split_mix(state) ^ heap));
        if !level.lapses(&mut dice) {
            // In a huge heap, a second winning move can take long to find.
            let choices = if heaps.iter().all(|&heap| heap < 1 << 10) { 8 } else { 1 };
            let winning: Vec<Move> = self.winning_moves(heaps)?.take(choices).collect();
            if let Some(mv) = dice.pick(&winning) {
                return Ok(Some(mv));
            }
        }
        let mut below = |bound: u64| dice.below(bound);
        let candidate = |(index, &heap): (usize, &u64)| {
            random_option(&self.rule, heap, &mut below).map(|leaves| Move { index, heap, leaves })
        };
        let moves: Vec<_> = heaps.iter().enumerate().filter_map(candidate).collect();
        Ok(dice.pick(&moves))
    }

    fn normal_winning_moves(&mut self, heaps: Vec<u64>) -> Result<Lazy<'_, Move>, Error> {
        let sum = self.value(&heaps)?;
        if sum == 0 {
            return Ok(Box::new(std::iter::empty()));
        }
        let solver = &*self;
        Ok(Box::new(heaps.into_iter().enumerate().flat_map(move |(index, heap)| {
            let target = sum ^ solver.known_value(heap);
            let options = options_with_value(&solver.rule, &solver.sequence, heap, target);
            options.map(move |leaves| Move { index, heap, leaves })
        })))
    }

    fn reach(&mut self, heap: Option<u64>) -> Result<(), Error> {
        match (&self.rule.kind, heap) {
            (Kind::Any | Kind::Prime, _) | (_, None) => Ok(()),
            (_, Some(heap)) => self.sequence.reach(&self.rule, heap),
        }
    }

    fn known_value(&self, heap: u64) -> u64 {
        match self.rule.kind {
            Kind::Any => heap,
            // Taking 1, 2 or 3 reaches each smaller residue, and no move takes a multiple of 4.
            Kind::Prime => heap % 4,
            _ => self.sequence.value(heap),
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Rule::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("rule", &self.rule).field("misere", &self.misere).finish_non_exhaustive()
    }
}
