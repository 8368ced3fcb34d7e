//! The layers' arithmetic, for any [`Vector`].

use super::vector::{Block, LANES, Vector};

/// The value of a fully active unit.
pub const ONE: i16 = 255;
/// The largest output weight, so that its product with [`ONE`] fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

#[inline(always)]
pub fn zero<V: Vector>() -> V {
    V::splat([0; 2])
}

/// `to = from + on - off…`.
#[inline(always)]
pub fn switch<V: Vector, const OFF: usize>(
    to: &mut [Block],
    from: &[Block],
    on: &[Block],
    off: [&[Block]; OFF],
) {
    for (place, to) in to.iter_mut().enumerate() {
        let mut sum = V::load(&from[place]).add(V::load(&on[place]));
        for row in off {
            sum = sum.sub(V::load(&row[place]));
        }
        *to = sum.block();
    }
}

/// Adds `row` to `units` if `is_on`, and otherwise takes it away.
#[inline(always)]
pub fn toggle<V: Vector>(units: &mut [Block], row: &[Block], is_on: bool) {
    for (units, row) in units.iter_mut().zip(row) {
        let (old, row) = (V::load(units), V::load(row));
        *units = if is_on { old.add(row) } else { old.sub(row) }.block();
    }
}

/// Two weights within ±127 in one number, which halves the cache that their table takes.
#[cfg(any(test, feature = "internals"))]
pub fn pack([low, high]: [i8; 2]) -> i16 {
    i16::from_le_bytes([low.cast_unsigned() ^ 0x80, high.cast_unsigned()])
}

/// The reverse of [`pack`].
#[cfg(any(test, feature = "internals"))]
pub fn unpack(both: i16) -> [i8; 2] {
    let [low, high] = both.to_le_bytes();
    [(low ^ 0x80).cast_signed(), high.cast_signed()]
}

/// Adds up rows of packed pairs.
#[derive(Clone, Copy)]
pub struct PairSums<V> {
    whole: V,
    high: V,
    rows: usize,
}

impl<V: Vector> PairSums<V> {
    #[inline(always)]
    pub fn new() -> Self {
        PairSums { whole: zero(), high: zero(), rows: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, row: &Block) {
        let row = V::load(row);
        (self.whole, self.high) = (self.whole.add(row), self.high.add(row.high_bytes()));
        self.rows += 1;
    }

    /// The sums of the first weights and of the second ones.
    #[inline(always)]
    pub fn unpack(self) -> [V; 2] {
        let offset = V::splat([(128 * self.rows) as i16; 2]);
        [self.whole.sub(self.high.mul(V::splat([256; 2]))).sub(offset), self.high]
    }
}

/// Within 0 and [`ONE`].
#[inline(always)]
pub fn clip<V: Vector>(units: V) -> V {
    units.max(zero()).min(V::splat([ONE; 2]))
}

/// Adds weight × `clipped`² to `sums`.
#[inline(always)]
pub fn weigh<V: Vector>(sums: V, clipped: V, weights: &Block) -> V {
    sums.dot(clipped.mul(V::load(weights)), clipped)
}

/// The sums of weight × clipped unit² over whole rows.
#[inline(always)]
pub fn weigh_all<V: Vector>(units: &[Block], weights: &[Block]) -> V {
    let mut sums = zero();
    for (units, weights) in units.iter().zip(weights) {
        sums = weigh(sums, clip(V::load(units)), weights);
    }
    sums
}

/// Adds to 16 `sums` their weights × `inputs`. A block of `weights` is for two inputs, and holds
/// the two weights of each sum side by side.
#[inline(always)]
pub fn dense<V: Vector>(mut sums: V, inputs: &Block, weights: &[Block]) -> V {
    for (&pair, weights) in inputs.0.as_chunks().0.iter().zip(&weights[..LANES / 2]) {
        sums = sums.dot(V::splat(pair), V::load(weights));
    }
    sums
}

#[inline(always)]
pub fn total(sums: [i32; LANES / 2]) -> i32 {
    sums.into_iter().fold(0, i32::wrapping_add)
}
