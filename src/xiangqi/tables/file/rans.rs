//! An entropy coder (rANS) with a fixed distribution of tokens for each context.

use super::bytes::{Cursor, put_number};

pub(super) const TOKENS: usize = 32;

const BITS: u32 = 15;
const LOW: u32 = 1 << 23;
/// A context that occurs less often is not worth a distribution of its own.
const RARE: u64 = 24;

/// `TOKENS * context + token`.
pub(super) type Event = u16;

/// For each context, where each token's share of `1 << BITS` starts, and then the end.
pub(super) struct Shares(Vec<[u16; TOKENS + 1]>);

/// A count as a byte: a float with two bits of mantissa.
fn weight_byte(count: u64) -> u8 {
    let exponent = count.max(4).ilog2() - 2;
    (4 * u64::from(exponent) + (count >> exponent)) as u8
}

fn weight(byte: u8) -> u128 {
    let exponent = (byte / 4).saturating_sub(1);
    u128::from(byte - 4 * exponent) << exponent
}

fn shares(weights: impl Iterator<Item = u128> + Clone) -> [u16; TOKENS + 1] {
    let total = weights.clone().sum::<u128>().max(1);
    let spare = (1 << BITS) - weights.clone().filter(|&weight| weight > 0).count() as u128;
    let mut starts = [1 << BITS; TOKENS + 1];
    let (mut sum, mut used) = (0, 0);
    for (start, weight) in starts.iter_mut().zip(weights) {
        *start = (sum * spare / total) as u16 + used;
        (sum, used) = (sum + weight, used + u16::from(weight > 0));
    }
    starts
}

impl Shares {
    /// Writes the distributions that suit `counts`, which are by [`Event`].
    pub fn write(counts: &[u64], out: &mut Vec<u8>) {
        let contexts = counts.chunks(TOKENS).enumerate();
        let common: Vec<_> =
            contexts.filter(|(_, counts)| counts.iter().sum::<u64>() >= RARE).collect();
        put_number(out, common.len());
        let mut next = 0;
        for (context, counts) in common {
            let length = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
            put_number(out, context - std::mem::replace(&mut next, context + 1));
            put_number(out, length);
            out.extend(counts[..length].iter().map(|&count| weight_byte(count)));
        }
    }

    pub fn read(cursor: &mut Cursor<'_>, contexts: usize) -> Option<Shares> {
        let for_rare = shares((1..=TOKENS as u128).map(|token| 4096 / (token * token)));
        let (mut all, mut next) = (vec![for_rare; contexts], 0usize);
        for _ in 0..cursor.number()? {
            let context = next.checked_add(cursor.number()?)?;
            let length = cursor.number().filter(|length| (1..=TOKENS).contains(length))?;
            *all.get_mut(context)? = shares(cursor.take(length)?.iter().map(|&byte| weight(byte)));
            next = context + 1;
        }
        Some(Shares(all))
    }

    #[inline(always)]
    pub fn encode(&self, events: &[Event]) -> Vec<u8> {
        let (mut state, mut bytes) = (LOW, Vec::new());
        for &event in events.iter().rev() {
            let (starts, token) =
                (&self.0[usize::from(event) / TOKENS], usize::from(event) % TOKENS);
            let (start, share) =
                (u32::from(starts[token]), u32::from(starts[token + 1] - starts[token]));
            while state >= (LOW >> BITS << 8) * share {
                bytes.push(state as u8);
                state >>= 8;
            }
            state = ((state / share) << BITS) + state % share + start;
        }
        bytes.extend(state.to_le_bytes());
        bytes.reverse();
        bytes
    }

    #[inline(always)]
    pub fn decoder<'a>(&'a self, bytes: &'a [u8]) -> Decoder<'a> {
        let mut bytes = bytes.iter();
        let state = bytes.by_ref().take(4).fold(0, |state, &byte| state << 8 | u32::from(byte));
        Decoder { shares: self, bytes, state }
    }
}

pub(super) struct Decoder<'a> {
    shares: &'a Shares,
    bytes: std::slice::Iter<'a, u8>,
    state: u32,
}

impl Decoder<'_> {
    #[inline(always)]
    pub fn token(&mut self, context: usize) -> usize {
        let (starts, slot) = (&self.shares.0[context], (self.state % (1 << BITS)) as u16);
        let mut token = 0;
        while starts[token + 1] <= slot {
            token += 1;
        }
        let share = u32::from(starts[token + 1] - starts[token]);
        self.state = share * (self.state >> BITS) + u32::from(slot - starts[token]);
        while self.state < LOW
            && let Some(&byte) = self.bytes.next()
        {
            self.state = self.state << 8 | u32::from(byte);
        }
        token
    }

    /// Whether the bytes held just the tokens that were read.
    pub fn is_at_end(&self) -> bool {
        self.state == LOW && self.bytes.len() == 0
    }
}
