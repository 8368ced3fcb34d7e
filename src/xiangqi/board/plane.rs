//! A bitboard in one vector register. A set operation is then one instruction, and many more sets
//! stay out of memory than as pairs of words.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use crate::xiangqi::{Bitboard, Square};

cfg_select! {
    target_arch = "x86_64" => { use x86 as native; }
    all(target_arch = "wasm32", target_feature = "simd128") => { use wasm as native; }
    _ => { use portable as native; }
}

#[derive(Clone, Copy)]
pub struct Plane(native::Register);

impl Plane {
    #[inline(always)]
    pub fn squares(self) -> Bitboard {
        // SAFETY: a plane comes from bitboards by set operations.
        unsafe { Bitboard::from_bits(native::bits(self.0)) }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn register(self) -> native::Register {
        self.0
    }
}

impl Default for Plane {
    #[inline(always)]
    fn default() -> Plane {
        Bitboard::EMPTY.into()
    }
}

impl From<Bitboard> for Plane {
    #[inline(always)]
    fn from(squares: Bitboard) -> Plane {
        Plane(native::register(squares.bits()))
    }
}

macro_rules! operator {
    ($($trait:ident $method:ident $native:ident,)*) => {$(
        impl $trait for Plane {
            type Output = Plane;

            #[inline(always)]
            fn $method(self, other: Plane) -> Plane {
                Plane(native::$native(self.0, other.0))
            }
        }
    )*};
}

operator!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor, Sub sub without,);

impl BitOrAssign for Plane {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Plane) {
        *self = *self | other;
    }
}

/// Eight planes, laid out so that one look gives a square's bit of each.
pub struct Stack(native::Stack);

impl Stack {
    #[inline(always)]
    pub fn new([a, b, c, d, e, f, g, h]: [Plane; 8]) -> Stack {
        Stack(native::stack([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0]))
    }

    /// The first plane gives the lowest bit.
    #[inline(always)]
    pub fn at(&self, square: Square) -> usize {
        native::pierce(&self.0, square.bit().into())
    }
}

#[allow(dead_code, unused_imports, reason = "some processors have a path of their own")]
mod portable {
    pub use std::convert::{identity as bits, identity as register, identity as stack};

    pub type Register = u128;
    pub type Stack = [u128; 8];

    #[inline(always)]
    pub fn and(left: Register, right: Register) -> Register {
        left & right
    }

    #[inline(always)]
    pub fn or(left: Register, right: Register) -> Register {
        left | right
    }

    #[inline(always)]
    pub fn xor(left: Register, right: Register) -> Register {
        left ^ right
    }

    #[inline(always)]
    pub fn without(left: Register, right: Register) -> Register {
        left & !right
    }

    #[inline(always)]
    pub fn pierce(stack: &Stack, bit: usize) -> usize {
        let mask = 1 << (bit % 128);
        stack.iter().rev().fold(0, |bits, plane| (bits << 1) | usize::from(plane & mask != 0))
    }
}

// SAFETY, of every block: every x86-64 processor has SSE2, and any 128 bits are a value of both types.
#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks)]
mod x86 {
    use std::arch::x86_64::*;

    pub type Register = __m128i;
    /// For each 32 bits of a plane, those of the first four planes and those of the last four.
    pub type Stack = [[Register; 2]; 4];

    #[inline(always)]
    pub fn register(bits: u128) -> Register {
        unsafe { std::mem::transmute(bits) }
    }

    #[inline(always)]
    pub fn bits(register: Register) -> u128 {
        unsafe { std::mem::transmute(register) }
    }

    #[inline(always)]
    pub fn and(left: Register, right: Register) -> Register {
        unsafe { _mm_and_si128(left, right) }
    }

    #[inline(always)]
    pub fn or(left: Register, right: Register) -> Register {
        unsafe { _mm_or_si128(left, right) }
    }

    #[inline(always)]
    pub fn xor(left: Register, right: Register) -> Register {
        unsafe { _mm_xor_si128(left, right) }
    }

    #[inline(always)]
    pub fn without(left: Register, right: Register) -> Register {
        unsafe { _mm_andnot_si128(right, left) }
    }

    #[inline(always)]
    fn transpose(a: Register, b: Register, c: Register, d: Register) -> [Register; 4] {
        unsafe {
            let (ab_low, cd_low) = (_mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d));
            let (ab_high, cd_high) = (_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));
            [
                _mm_unpacklo_epi64(ab_low, cd_low),
                _mm_unpackhi_epi64(ab_low, cd_low),
                _mm_unpacklo_epi64(ab_high, cd_high),
                _mm_unpackhi_epi64(ab_high, cd_high),
            ]
        }
    }

    #[inline(always)]
    pub fn stack([a, b, c, d, e, f, g, h]: [Register; 8]) -> Stack {
        let (first, last) = (transpose(a, b, c, d), transpose(e, f, g, h));
        [[first[0], last[0]], [first[1], last[1]], [first[2], last[2]], [first[3], last[3]]]
    }

    #[inline(always)]
    pub fn pierce(stack: &Stack, bit: usize) -> usize {
        let [first, last] = stack[bit / 32 % 4];
        unsafe {
            let to_sign = _mm_cvtsi32_si128(!bit as i32 & 31);
            // Packing saturates, and so keeps the signs.
            let signs =
                _mm_packs_epi32(_mm_sll_epi32(first, to_sign), _mm_sll_epi32(last, to_sign));
            _mm_movemask_epi8(_mm_packs_epi16(signs, _mm_setzero_si128())) as usize
        }
    }
}

// SAFETY, of both blocks: any 128 bits are a value of both types.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(clippy::undocumented_unsafe_blocks)]
mod wasm {
    use std::arch::wasm32::*;
    pub use std::arch::wasm32::{
        v128 as Register, v128_and as and, v128_andnot as without, v128_or as or, v128_xor as xor,
    };

    /// For each 16 bits of a plane, those of all eight.
    pub type Stack = [Register; 8];

    #[inline(always)]
    pub fn register(bits: u128) -> Register {
        unsafe { std::mem::transmute(bits) }
    }

    #[inline(always)]
    pub fn bits(register: Register) -> u128 {
        unsafe { std::mem::transmute(register) }
    }

    /// Three perfect shuffles transpose eight rows of eight.
    #[inline(always)]
    pub fn stack(planes: [Register; 8]) -> Stack {
        #[inline(always)]
        fn shuffle([a, b, c, d, e, f, g, h]: Stack) -> Stack {
            let low = i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
            let high = i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
            [
                low(a, e),
                high(a, e),
                low(b, f),
                high(b, f),
                low(c, g),
                high(c, g),
                low(d, h),
                high(d, h),
            ]
        }
        shuffle(shuffle(shuffle(planes)))
    }

    #[inline(always)]
    pub fn pierce(stack: &Stack, bit: usize) -> usize {
        i16x8_bitmask(i16x8_shl(stack[bit / 16 % 8], !bit as u32 & 15)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::split_mix;

    #[test]
    fn planes_are_bitboards_on_every_path() {
        for seed in 0..20 {
            let is_in =
                |nth, at: &Square| split_mix(1_000 * seed + 100 * nth + at.index() as u64) % 2 == 1;
            let set = |nth| Square::ALL.into_iter().filter(|at| is_in(nth as u64, at)).collect();
            let sets: [Bitboard; 8] = std::array::from_fn(set);
            let ([a, b, c, ..], [x, y, z, ..]) = (sets, sets.map(Plane::from));
            let expected = ((a & b) | (c - a)) ^ b;
            assert_eq!((((x & y) | (z - x)) ^ y).squares(), expected);
            let [x, y, z, ..] = sets.map(|set| portable::register(set.bits()));
            let slow = portable::or(portable::and(x, y), portable::without(z, x));
            assert_eq!(portable::bits(portable::xor(slow, y)), expected.bits());

            let (stack, slow) =
                (Stack::new(sets.map(Plane::from)), portable::stack(sets.map(Bitboard::bits)));
            for at in Square::ALL {
                let expected = (0..8).map(|nth| usize::from(sets[nth].contains(at)) << nth).sum();
                assert_eq!([stack.at(at), portable::pierce(&slow, at.bit().into())], [expected; 2]);
            }
        }
    }
}
