//! The rules, and their text form.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Error;
use super::moves::{Lazy, Leaves};
use super::octal::Octal;
use super::primes::is_one_or_prime;

/// A rule of your own, for [`Rule::custom`].
pub trait HeapRule: Send + Sync {
    /// What each move leaves of a non-empty `heap`: two parts, where 0 is no heap.
    ///
    /// Each part must be smaller than `heap`, and together they must not exceed it. The same heap
    /// must always give the same moves.
    fn options(&self, heap: u64) -> Vec<[u64; 2]>;
}

/// What a move may do to a heap.
///
/// | Text | A move |
/// |---|---|
/// | `any` | takes any number of tokens |
/// | `prime` (the default) | takes 1 or a prime |
/// | `take:1,3,4` | takes one of these amounts |
/// | `octal:0.77` | follows the octal code, which may start with `4.` |
/// | `grundy` | splits a heap into two unequal heaps |
#[derive(Clone)]
pub struct Rule {
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Any,
    Prime,
    Octal(Octal),
    Custom(Arc<dyn HeapRule>),
}

impl Rule {
    /// Wraps a rule of your own. It displays as `custom`.
    pub fn custom(rule: impl HeapRule + 'static) -> Self {
        Self { name: "custom".into(), kind: Kind::Custom(Arc::new(rule)) }
    }

    /// What each legal move leaves of `heap`, lazily, as in [`Move::leaves`](super::Move::leaves).
    pub fn options(&self, heap: u64) -> impl Iterator<Item = [u64; 2]> + '_ {
        let after = move |taken| [heap - taken, 0];
        let options: Lazy<'_, Leaves> = match &self.kind {
            Kind::Any => Box::new((1..=heap).map(after)),
            Kind::Prime => Box::new((1..=heap).filter(|&taken| is_one_or_prime(taken)).map(after)),
            Kind::Octal(octal) => Box::new(octal.options(heap)),
            Kind::Custom(rule) => {
                let mut options = if heap == 0 { Vec::new() } else { rule.options(heap) };
                options.iter_mut().for_each(|[a, b]| (*a, *b) = (*a.max(b), *a.min(b)));
                options.sort_unstable_by(|a, b| b.cmp(a));
                options.dedup();
                Box::new(options.into_iter())
            }
        };
        options
    }

    /// The move that leaves these two parts of heap `index`, if the rule allows it.
    pub fn move_in(&self, heaps: &[u64], index: usize, parts: [u64; 2]) -> Option<super::Move> {
        let (heap, leaves) = (*heaps.get(index)?, [parts[0].max(parts[1]), parts[0].min(parts[1])]);
        let taken = || heap.checked_sub(leaves[0]).filter(|&taken| taken > 0 && leaves[1] == 0);
        let is_allowed = match &self.kind {
            Kind::Any => taken().is_some(),
            Kind::Prime => taken().is_some_and(is_one_or_prime),
            Kind::Octal(octal) => octal.allows(heap, leaves),
            Kind::Custom(_) => self.options(heap).any(|option| option == leaves),
        };
        is_allowed.then_some(super::Move { index, heap, leaves })
    }

    /// The options of a small heap, checked to bring the end of the game nearer.
    pub(super) fn checked_options(&self, heap: u64) -> Result<Vec<Leaves>, Error> {
        let check = |leaves: Leaves| {
            let smaller = leaves[0] < heap && leaves[1] <= heap - leaves[0];
            smaller.then_some(leaves).ok_or(Error::BadMove { heap, leaves })
        };
        self.options(heap).map(check).collect()
    }
}

/// Rules are equal if their texts are. A custom rule equals only its clones.
impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Custom(own), Kind::Custom(other)) => Arc::ptr_eq(own, other),
            _ => self.name == other.name,
        }
    }
}

impl Eq for Rule {}

impl Default for Rule {
    fn default() -> Self {
        Self { name: "prime".into(), kind: Kind::Prime }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let plain = |kind| Ok(Self { name: lower.clone(), kind });
        let rule = match lower.split_once(':').map(|(name, rest)| (name.trim(), rest.trim())) {
            Some(("take", amounts)) => subtraction(amounts),
            Some(("octal", code)) => octal(code),
            None if lower == "any" => plain(Kind::Any),
            None if lower == "prime" => plain(Kind::Prime),
            None if lower == "grundy" => plain(Kind::Octal(Octal::grundy())),
            _ => Err("expected any, prime, grundy, or the like of take:1,3,4 or octal:0.77".into()),
        };
        rule.map_err(|reason| Error::BadRule { text: text.into(), reason })
    }
}

fn subtraction(list: &str) -> Result<Rule, String> {
    let amount = |word: &str| {
        let amount = word.parse().ok().filter(|&amount: &u64| amount > 0);
        amount.ok_or_else(|| format!("`{word}` is not an amount from 1 to {}", u64::MAX))
    };
    let mut amounts = list.split(',').map(str::trim).map(amount).collect::<Result<Vec<_>, _>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    let words: Vec<_> = amounts.iter().map(u64::to_string).collect();
    let name = format!("take:{}", words.join(","));
    Ok(Rule { name, kind: Kind::Octal(Octal::subtraction(amounts)) })
}

fn octal(code: &str) -> Result<Rule, String> {
    let (first, rest) = match code.split_once('.') {
        Some(("" | "0", rest)) if !rest.is_empty() => ('0', rest),
        Some(("4", rest)) => ('4', rest),
        _ => return Err("an octal code is `0.` or `4.` followed by digits from 0 to 7".into()),
    };
    let digit = |letter: char| {
        let digit = letter.to_digit(8).map(|digit| digit as u8);
        digit.ok_or_else(|| format!("`{letter}` is not an octal digit"))
    };
    let digits = [first].into_iter().chain(rest.chars()).map(digit);
    let kind = Kind::Octal(Octal::from_digits(&digits.collect::<Result<Vec<_>, _>>()?));
    Ok(Rule { name: format!("octal:{first}.{rest}"), kind })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.name).finish()
    }
}
