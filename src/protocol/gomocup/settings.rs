//! What `INFO` sets, and the memory and the limits that follow from it.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::Error;
use super::clock::{DEFAULT_TURN, TimeControl};
use crate::gomoku::{Evaluator, Rule};
use crate::protocol::input::quoted;
use crate::search::table::Table;
use crate::search::{Limits, MAX_HASH_MIB, MAX_THREADS};

/// The program, its buffers and its queue of commands.
const PROGRAM_MIB: u64 = 5;
/// A searcher and its stack.
const THREAD_MIB: u64 = 1;
/// The search for `timeout_turn 0`, which still sees a win by fours.
const HASTY_NODES: u64 = 1000;
/// The bit of `INFO rule` for a game that goes on after a five.
const CONTINUOUS: i64 = 2;

type Setter = fn(&mut Settings, i64) -> Result<(), Error>;

#[derive(Default)]
pub(super) struct Settings {
    /// As `INFO rule` gave it, less the bit for a continuous game.
    rule: Rule,
    has_continuous_bit: bool,
    /// Yixin-Board has no continuous games, and means renju by that bit alone.
    is_yixin: bool,
    pub time: TimeControl,
    pub ponders: bool,
    /// 1 shows the best move, and 2 or more the lines with their win rates too.
    pub detail: i64,
    pub seed: u64,
    depth: Option<u64>,
    nodes: Option<u64>,
    memory_bytes: Option<u64>,
    hash_kib: Option<u64>,
    threads: Option<u64>,
    /// Pattern tables stay once they are built. Those of freestyle always are.
    other_rules_used: HashSet<Rule>,
    /// `INFO` has no answer, so these wait for the next request for a move.
    refusals: BTreeMap<&'static str, Error>,
}

fn millis(value: i64) -> Duration {
    Duration::from_millis(value.clamp(0, 1 << 40) as u64)
}

fn positive(value: i64) -> Option<u64> {
    (value > 0).then_some(value as u64)
}

fn assign<T>(field: &mut T, value: T) -> Result<(), Error> {
    *field = value;
    Ok(())
}

const KEYS: &[(&str, Setter)] = &[
    ("rule", Settings::set_rule),
    ("timeout_turn", |to, value| assign(&mut to.time.turn, Some(millis(value)))),
    ("timeout_match", |to, value| assign(&mut to.time.game, Some(millis(value)))),
    ("time_increment", |to, value| assign(&mut to.time.increment, millis(value))),
    ("time_left", |to, value| {
        to.time.report(millis(value));
        Ok(())
    }),
    ("max_memory", Settings::set_memory),
    ("max_depth", |to, value| assign(&mut to.depth, positive(value))),
    ("max_node", |to, value| assign(&mut to.nodes, positive(value))),
    ("hash_size", |to, value| assign(&mut to.hash_kib, positive(value))),
    ("thread_num", |to, value| assign(&mut to.threads, positive(value))),
    ("pondering", |to, value| assign(&mut to.ponders, value > 0)),
    ("show_detail", |to, value| assign(&mut to.detail, value)),
    ("random_seed", |to, value| assign(&mut to.seed, value as u64)),
];

impl Settings {
    /// Ignores an unknown key, and keeps the old value in place of a bad one.
    pub fn set(&mut self, key: &str, value: &str) {
        #[cfg(feature = "internals")]
        if let Some(margin) = crate::gomoku::MARGINS.iter().find(|margin| margin.name == key) {
            let refusal = |_| Error::NotANumber(margin.name, quoted(value));
            let number = value.parse().map_err(refusal);
            self.record(margin.name, number.map(|number| margin.set(number)));
        }
        let Some(&(key, setter)) = KEYS.iter().find(|entry| entry.0 == key) else { return };
        let number = value.parse::<i128>().map_err(|_| Error::NotANumber(key, quoted(value)));
        let number = number.map(|number| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let outcome = number.and_then(|number| setter(self, number));
        self.record(key, outcome);
    }

    /// What `INFO network` names, unless it is refused.
    pub fn open_network(&mut self, value: &str) -> Option<Evaluator> {
        let opened = match value.trim().trim_matches('"') {
            "" => Ok(Evaluator::default()),
            word if word.eq_ignore_ascii_case("hand") => Ok(Evaluator::hand()),
            path => Evaluator::open(path).map_err(|cause| Error::Network(path.into(), cause)),
        };
        self.record("network", opened)
    }

    /// Keeps a refusal until it is reported, or the same key is set right.
    fn record<T>(&mut self, key: &'static str, outcome: Result<T, Error>) -> Option<T> {
        self.refusals.remove(key);
        outcome.map_err(|error| self.refuse(key, error)).ok()
    }

    pub fn refuse(&mut self, key: &'static str, error: Error) {
        self.refusals.insert(key, error);
    }

    /// Reports each refused setting once.
    pub fn check(&mut self) -> Result<(), Error> {
        self.refusals.pop_first().map_or(Ok(()), |(_, error)| Err(error))
    }

    fn set_rule(&mut self, code: i64) -> Result<(), Error> {
        self.rule = match code & !CONTINUOUS {
            0 => Rule::Freestyle,
            1 => Rule::ExactFive,
            // Some managers add the bit for exactly five.
            4 | 5 => Rule::Renju,
            8 => Rule::CaroLong,
            9 => Rule::Caro,
            _ => return Err(Error::Rule(code)),
        };
        self.has_continuous_bit = code & CONTINUOUS != 0;
        self.allow_for_rule();
        Ok(())
    }

    pub fn meet_yixin(&mut self) {
        self.is_yixin = true;
        self.allow_for_rule();
    }

    pub fn rule(&self) -> Rule {
        let is_yixins_renju =
            self.is_yixin && self.has_continuous_bit && self.rule == Rule::Freestyle;
        if is_yixins_renju { Rule::Renju } else { self.rule }
    }

    pub fn is_continuous(&self) -> bool {
        self.has_continuous_bit && self.rule() == self.rule
    }

    fn allow_for_rule(&mut self) {
        if self.rule() != Rule::Freestyle && self.other_rules_used.insert(self.rule()) {
            self.check_memory().unwrap_or_else(|error| self.refuse("max_memory", error));
        }
    }

    fn set_memory(&mut self, bytes: i64) -> Result<(), Error> {
        self.memory_bytes = positive(bytes);
        self.check_memory()
    }

    fn check_memory(&self) -> Result<(), Error> {
        let least = (self.fixed_mib() + THREAD_MIB + 1) << 20;
        match self.memory_bytes {
            Some(bytes) if bytes < least => Err(Error::Memory(least)),
            _ => Ok(()),
        }
    }

    fn fixed_mib(&self) -> u64 {
        PROGRAM_MIB + 2 + 4 * self.other_rules_used.len() as u64
    }

    /// The threads and the MiB of hash table that are wanted and fit in `max_memory`.
    pub fn resources(&self) -> (usize, usize) {
        let room = (self.memory_bytes.unwrap_or(u64::MAX) >> 20).saturating_sub(self.fixed_mib());
        let most_threads = (room / 2 / THREAD_MIB).clamp(1, MAX_THREADS as u64);
        let threads = self.threads.unwrap_or(1).min(most_threads);
        // A short search cannot fill a large table, and loses time in mapping its pages.
        let suitable = match self.time.turn.map(|turn| turn.as_millis()) {
            None | Some(..=1_000) => 16,
            Some(10_000..) if self.memory_bytes.is_some() => 256,
            Some(_) => 64,
        };
        let wanted = self.hash_kib.map_or(suitable, |kib| kib >> 10);
        let hash_mib = wanted.min(Table::fitting(room.saturating_sub(threads * THREAD_MIB)));
        (threads as usize, hash_mib.clamp(1, MAX_HASH_MIB as u64) as usize)
    }

    fn has_limit(&self) -> bool {
        self.time.is_set() || self.depth.is_some() || self.nodes.is_some()
    }

    /// The limits other than time.
    pub fn effort(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth.try_into().unwrap_or(u32::MAX));
        }
        match self.nodes {
            Some(nodes) => limits.nodes(nodes),
            None => limits,
        }
    }

    /// The limits of a move whose clock has run for `elapsed`.
    pub fn limits(&self, elapsed: Duration) -> Limits {
        if self.time.turn == Some(Duration::ZERO) {
            self.effort().nodes(self.nodes.unwrap_or(u64::MAX).min(HASTY_NODES))
        } else if self.has_limit() {
            self.time.limit(self.effort(), elapsed)
        } else {
            Limits::new().time(DEFAULT_TURN.saturating_sub(elapsed))
        }
    }

    /// The time for all the searches of a Swap2 decision, unless depth or nodes alone limit them.
    pub fn allowance(&self) -> Option<Duration> {
        if self.has_limit() { self.time.allowance() } else { Some(DEFAULT_TURN) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_and_the_table_shrink_to_fit_the_memory() {
        let mut settings = Settings::default();
        settings.set("hash_size", "1048576");
        settings.set("thread_num", "64");
        assert_eq!(settings.resources(), (64, 1024));
        settings.set("max_memory", &(27 << 20).to_string());
        assert_eq!(settings.resources(), (10, 10));
        settings.set("rule", "4");
        assert_eq!(settings.resources(), (8, 8));
        assert!(settings.check().is_ok());
    }
}
