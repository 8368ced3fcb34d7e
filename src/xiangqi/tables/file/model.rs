//! Turning the rows of a block into tokens and back, by guessing each value from its neighbours.
//!
//! Values are coded as *symbols*: their places in the sorted list of those that the table has.

use super::rans::{Decoder, Event, TOKENS};
use crate::xiangqi::tables::lanes::{LANES, Lanes, matching};

pub(super) type Symbols = [i16; LANES];

const LANE_CONTEXTS: usize = 3 * 4 * 4 * 3 * 2 * 2;
const ROW_CONTEXTS: usize = LANE_CONTEXTS;
const DIGIT_CONTEXTS: usize = ROW_CONTEXTS + 3;
pub(super) const CONTEXTS: usize = DIGIT_CONTEXTS + 3;

// The tokens of a row.
const MIXED: usize = 0;
const ALL_DRAWN: usize = 1;
const AS_BEFORE: usize = 2;

// The tokens of a lane. Those between `SECOND` and `SPELLED` are small steps, up and down by turns.
const FIRST: usize = 0;
const DRAWN: usize = 1;
const SECOND: usize = 2;
const STEPS: usize = 3;
const SPELLED: usize = TOKENS - 1;

/// One direction of coding.
pub(super) trait Channel {
    const IS_WRITING: bool;

    /// Writes the token that `actual` gives, or reads one.
    fn pass(&mut self, context: usize, actual: impl FnOnce() -> usize) -> usize;
}

impl Channel for Vec<Event> {
    const IS_WRITING: bool = true;

    #[inline(always)]
    fn pass(&mut self, context: usize, actual: impl FnOnce() -> usize) -> usize {
        let token = actual();
        self.push((TOKENS * context + token) as Event);
        token
    }
}

impl Channel for Decoder<'_> {
    const IS_WRITING: bool = false;

    #[inline(always)]
    fn pass(&mut self, context: usize, _: impl FnOnce() -> usize) -> usize {
        self.token(context)
    }
}

/// What the rows so far in a block say about the next.
pub(super) struct Model {
    /// The last row. Its illegal lanes hold guesses.
    pub row: Symbols,
    draw: i16,
    last_kind: usize,
    /// The latest symbol other than the draw.
    last_decisive: i16,
    /// The five-bit digits that spell a symbol.
    digits: usize,
}

impl Model {
    pub fn new(symbols: usize, draw: i16) -> Model {
        let digits = symbols.ilog2() as usize / 5 + 1;
        Model {
            row: [draw; LANES],
            draw,
            last_kind: MIXED,
            last_decisive: draw,
            digits: digits.min(3),
        }
    }

    /// Codes the legal lanes of a row, and leaves it in `self.row`. Only a writer needs `actual`.
    #[inline(always)]
    pub fn code<C: Channel>(&mut self, channel: &mut C, legal: Lanes, actual: &Symbols) {
        self.last_kind = channel.pass(ROW_CONTEXTS + self.last_kind.min(2), || {
            let changes: Symbols = std::array::from_fn(|lane| actual[lane] ^ self.row[lane]);
            if legal & matching(&changes, |change| change != 0) == 0 {
                AS_BEFORE
            } else if legal & matching(actual, |symbol| symbol != self.draw) == 0 {
                ALL_DRAWN
            } else {
                MIXED
            }
        });
        match self.last_kind {
            MIXED => self.code_lanes(channel, legal, actual),
            ALL_DRAWN => self.row.fill(self.draw),
            _ => {}
        }
    }

    #[inline(always)]
    fn code_lanes<C: Channel>(&mut self, channel: &mut C, mut legal: Lanes, actual: &Symbols) {
        let (old, draw) = (self.row, self.draw);
        let gap = |a: i16, b: i16| {
            let is_mixed = (a == draw) != (b == draw);
            if is_mixed { 3 } else { usize::from(a.abs_diff(b).min(2)) }
        };
        let mut missed = 0;
        for black in 0..9 {
            let lanes = legal as usize & 511;
            legal >>= 9;
            if lanes == 0 {
                continue;
            }
            for red in 0..9 {
                let lane = 9 * black + red;
                // The nearest lane already coded: a king one step back, or one to the left.
                let (class, back) = match (red % 3, red, black % 3) {
                    (1.., ..) => (0, 1),
                    (_, 1.., _) => (1, 3),
                    (.., 1..) => (2, 9),
                    _ => (2, lane.min(27)),
                };
                let (above, beside, corner) = (old[lane], self.row[lane - back], old[lane - back]);
                let (first, second) =
                    if beside == corner { (above, beside) } else { (beside, above) };
                if lanes >> red & 1 == 0 {
                    self.row[lane] = first;
                    continue;
                }
                let other = if class == 2 || black == 0 {
                    2
                } else {
                    usize::from(self.row[lane - 9] != self.row[lane - 9 - back])
                };
                let context =
                    ((class * 4 + gap(above, corner)) * 4 + gap(beside, corner)) * 3 + other;
                let context = (context * 2 + usize::from(first == draw)) * 2 + missed;
                let base = if first == draw { self.last_decisive } else { first };
                let sign = if above < corner { -1 } else { 1 };
                let wanted = actual[lane];
                let token = channel.pass(
                    context,
                    #[inline(always)]
                    || {
                        let step = (i32::from(wanted) - i32::from(base)) * sign;
                        let mut token =
                            (STEPS + ((step << 1) ^ (step >> 31)) as usize).min(SPELLED);
                        token = if wanted == second { SECOND } else { token };
                        token = if wanted == draw { DRAWN } else { token };
                        if wanted == first { FIRST } else { token }
                    },
                );
                let symbol = match token {
                    SPELLED => self.spell(channel, wanted),
                    _ if C::IS_WRITING => wanted,
                    FIRST => first,
                    DRAWN => draw,
                    SECOND => second,
                    _ => {
                        let folded = (token - STEPS) as i16;
                        base.wrapping_add(((folded >> 1) ^ -(folded & 1)) * sign as i16)
                    }
                };
                missed = usize::from(token != FIRST);
                self.last_decisive = if symbol == draw { self.last_decisive } else { symbol };
                self.row[lane] = symbol;
            }
        }
    }

    #[inline(always)]
    fn spell(&self, channel: &mut impl Channel, wanted: i16) -> i16 {
        let digit = |at: usize| {
            channel.pass(DIGIT_CONTEXTS + at, || wanted as usize >> (5 * at) & 31) << (5 * at)
        };
        (0..self.digits).map(digit).sum::<usize>() as i16
    }
}
