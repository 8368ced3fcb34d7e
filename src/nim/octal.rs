//! The common form of subtraction games, octal games and Grundy's game.

use std::ops::RangeInclusive;

use super::moves::Leaves;

/// The amounts that may be taken, ascending, by what the move leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Octal {
    pub leaving_none: Vec<u64>,
    pub leaving_one: Vec<u64>,
    pub leaving_two: Vec<u64>,
    /// The two parts must differ, which no octal code can say.
    pub unequal: bool,
}

impl Octal {
    pub fn subtraction(amounts: Vec<u64>) -> Self {
        Self { leaving_none: amounts.clone(), leaving_one: amounts, ..Self::default() }
    }

    /// `digits` starts with the one before the point.
    pub fn from_digits(digits: &[u8]) -> Self {
        let with = |bit: u8| {
            (0..).zip(digits).filter(|(_, digit)| *digit & bit != 0).map(|(at, _)| at).collect()
        };
        Self { leaving_none: with(1), leaving_one: with(2), leaving_two: with(4), unequal: false }
    }

    pub fn grundy() -> Self {
        Self { leaving_two: vec![0], unequal: true, ..Self::default() }
    }

    pub fn most_taken(&self) -> u64 {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        lists.into_iter().filter_map(|list| list.last().copied()).max().unwrap_or(0)
    }

    /// What the moves that do not split `heap` leave of it.
    pub fn remainders(&self, heap: u64) -> impl Iterator<Item = u64> {
        let smaller = self.leaving_one.iter().take_while(move |&&taken| taken < heap);
        let emptied = self.leaving_none.binary_search(&heap).ok().map(|_| 0);
        smaller.map(move |taken| heap - taken).chain(emptied)
    }

    /// For each way to split `heap`: the tokens left, and the sizes of the smaller part.
    pub fn splits(&self, heap: u64) -> impl Iterator<Item = (u64, RangeInclusive<u64>)> {
        let unequal = u64::from(self.unequal);
        let rests = self.leaving_two.iter().map(move |&taken| heap.saturating_sub(taken));
        rests
            .take_while(move |&rest| rest >= 2 + unequal)
            .map(move |rest| (rest, 1..=(rest - unequal) / 2))
    }

    pub fn allows(&self, heap: u64, [larger, smaller]: Leaves) -> bool {
        if smaller == 0 {
            return self.remainders(heap).any(|rest| rest == larger);
        }
        self.splits(heap).any(|(rest, parts)| parts.contains(&smaller) && rest - smaller == larger)
    }

    pub fn options(&self, heap: u64) -> impl Iterator<Item = Leaves> {
        let splits = self.splits(heap);
        let splits = splits.flat_map(|(rest, parts)| parts.map(move |part| [rest - part, part]));
        self.remainders(heap).map(|rest| [rest, 0]).chain(splits)
    }
}
