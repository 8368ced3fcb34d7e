//! Chosen moves of one heap, found without walking through all of them.

use super::Rule;
use super::moves::{Lazy, Leaves};
use super::primes::is_one_or_prime;
use super::rule::Kind;
use super::sequence::Sequence;

/// The options of `heap` that have the value `target`, which is not the heap's own.
pub(super) fn options_with_value<'a>(
    rule: &'a Rule,
    sequence: &'a Sequence,
    heap: u64,
    target: u64,
) -> Lazy<'a, Leaves> {
    let hits = move |&[a, b]: &Leaves| sequence.value(a) ^ sequence.value(b) == target;
    match &rule.kind {
        Kind::Any => Box::new((target < heap).then_some([target, 0]).into_iter()),
        Kind::Prime => {
            let least = heap.wrapping_sub(target) % 4;
            let most = if least == 2 { heap.min(2) } else { heap };
            let amounts = (least..=most).step_by(4).filter(|&taken| is_one_or_prime(taken));
            Box::new(amounts.map(move |taken| [heap - taken, 0]))
        }
        Kind::Octal(octal) => {
            let splits = octal.splits(heap).flat_map(move |(rest, parts)| {
                let split = move |part| [rest - part, part];
                let (mut last, mut cycle) = (*parts.end(), 0..0);
                if let Some(period) = sequence.period() {
                    let start = period.preperiod.max(1);
                    cycle = start..start + period.length;
                }
                // Once both parts are periodic, a cycle without a hit means that none will come.
                if (1..=last).contains(&cycle.end) && !cycle.clone().any(|at| hits(&split(at))) {
                    last = cycle.start;
                }
                (1..=last).map(split)
            });
            Box::new(octal.remainders(heap).map(|rest| [rest, 0]).chain(splits).filter(hits))
        }
        Kind::Custom(_) => Box::new(rule.options(heap).filter(hits)),
    }
}

/// Some option of `heap`, if it has one. `below(n)` draws a number under `n`.
pub(super) fn random_option(
    rule: &Rule,
    heap: u64,
    mut below: impl FnMut(u64) -> u64,
) -> Option<Leaves> {
    let options: Vec<_> = match &rule.kind {
        _ if heap == 0 => return None,
        Kind::Any => return Some([below(heap), 0]),
        Kind::Prime => {
            let taken = (1..=below(heap) + 1).rfind(|&taken| is_one_or_prime(taken))?;
            return Some([heap - taken, 0]);
        }
        Kind::Octal(octal) => {
            let splits = octal.splits(heap).map(|(rest, parts)| {
                let part = 1 + below(*parts.end());
                [rest - part, part]
            });
            octal.remainders(heap).map(|rest| [rest, 0]).chain(splits).collect()
        }
        Kind::Custom(_) => rule.options(heap).collect(),
    };
    (!options.is_empty()).then(|| options[below(options.len() as u64) as usize])
}
