//! The table of values, grown on demand until a period is proved or a limit is met.

mod classes;
mod guess;
mod sparse;
mod terms;
mod witness;

use self::sparse::Sparse;
use super::rule::Kind;
use super::{Error, Period, Rule, Solver};
use crate::search::StopHandle;

// Work is counted in steps, about one for each move tried, so a refusal is the same everywhere.
/// The steps allowed for each heap of the limit, in the search for a period.
const PERIOD_STEPS: u64 = 1 << 8;
/// The same on the way to a heap within the limit.
const VALUE_STEPS: u64 = 1 << 15;
const STEPS_BETWEEN_REPORTS: u64 = 1 << 24;

pub(super) struct Sequence {
    pub limit: u64,
    pub report: Box<dyn FnMut(u64, u64) + Send>,
    pub stop: StopHandle,
    values: Vec<u16>,
    period: Option<Period>,
    sparse: Sparse,
    steps: u64,
    /// The length at which to look for a period again.
    next_proof: usize,
}

impl Sequence {
    pub fn new(limit: u64) -> Self {
        let (report, stop, sparse) = (Box::new(|_, _| ()), StopHandle::new(), Sparse::new());
        Self {
            limit,
            report,
            stop,
            values: vec![0],
            period: None,
            sparse,
            steps: 0,
            next_proof: 64,
        }
    }

    /// The value of a heap that has been reached.
    pub fn value(&self, heap: u64) -> u64 {
        let heap = match self.period {
            Some(period) if heap >= self.len() => period.reduce(heap),
            _ => heap,
        };
        self.values[heap as usize].into()
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Makes the values up to that of `heap` known.
    pub fn reach(&mut self, rule: &Rule, heap: u64) -> Result<(), Error> {
        if heap > self.limit && heap >= self.len() {
            return match self.find_period(rule) {
                Err(Error::NoPeriodFound { .. }) => {
                    Err(Error::BeyondLimit { heap, limit: self.limit })
                }
                result => result.map(drop),
            };
        }
        let (allowed, mut steps_per_heap) = (self.allowance(VALUE_STEPS), 0u64);
        while self.period.is_none() && heap >= self.len() {
            // Heaps rarely get cheaper, so the pace so far tells early what is out of reach.
            if steps_per_heap.saturating_mul(heap - self.len()).saturating_add(self.steps) > allowed
            {
                return Err(Error::TooMuchWork { heap, steps: allowed });
            }
            self.advance(rule, heap.saturating_add(1))?;
            steps_per_heap = self.steps / self.len();
        }
        Ok(())
    }

    pub fn find_period(&mut self, rule: &Rule) -> Result<Period, Error> {
        if let Kind::Octal(octal) = &rule.kind
            && !octal.unequal
            && octal.most_taken() < self.limit
        {
            let allowed = self.allowance(PERIOD_STEPS);
            while self.period.is_none() && self.len() <= self.limit && self.steps < allowed {
                self.advance(rule, self.limit.saturating_add(1))?;
            }
            self.period = self.period.or_else(|| Period::prove(octal, &self.values));
        }
        self.period.ok_or(Error::NoPeriodFound { searched: self.len() })
    }

    fn len(&self) -> u64 {
        self.values.len() as u64
    }

    fn allowance(&self, steps_per_heap: u64) -> u64 {
        self.limit.max(Solver::DEFAULT_LIMIT).saturating_mul(steps_per_heap)
    }

    /// Computes some more of the first `count` values.
    fn advance(&mut self, rule: &Rule, count: u64) -> Result<(), Error> {
        if self.stop.is_stopped() {
            return Err(Error::Stopped);
        }
        let end = count.min(self.next_proof as u64) as usize;
        let room = self.values.try_reserve_exact(self.next_proof - self.values.len());
        room.map_err(|_| Error::OutOfMemory { count: self.next_proof as u64 })?;
        let pause = self.steps + STEPS_BETWEEN_REPORTS;
        while self.values.len() < end && self.steps < pause {
            self.steps += match &rule.kind {
                Kind::Octal(octal) => self.sparse.extend(octal, &mut self.values, end)?,
                _ => self.push_by_definition(rule)?,
            };
        }
        if self.values.len() == self.next_proof {
            self.next_proof += self.next_proof / 4;
            if let Kind::Octal(octal) = &rule.kind {
                self.period = Period::prove(octal, &self.values);
            }
        }
        (self.report)(self.values.len() as u64, count);
        Ok(())
    }

    fn push_by_definition(&mut self, rule: &Rule) -> Result<u64, Error> {
        let options = rule.checked_options(self.len())?;
        let mut seen = vec![false; options.len()];
        for &[a, b] in &options {
            if let Some(seen) = seen.get_mut((self.value(a) ^ self.value(b)) as usize) {
                *seen = true;
            }
        }
        push(&mut self.values, seen.iter().take_while(|&&seen| seen).count())?;
        // Listing and sorting a move costs far more than a step of the sparse method.
        Ok(16 * (options.len() as u64 + 1))
    }
}

fn push(values: &mut Vec<u16>, value: usize) -> Result<(), Error> {
    let heap = values.len() as u64;
    values.push(value.try_into().map_err(|_| Error::ValueTooLarge { heap })?);
    Ok(())
}
