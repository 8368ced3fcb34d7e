//! A block of 16-bit numbers in each processor's registers. Every operation wraps, so all paths
//! give the same result for any weights.
#![allow(unsafe_code)]

/// Hidden units in a block.
pub const LANES: usize = 32;

/// One cache line of hidden units, or of their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// A [`Block`], or half as many 32-bit sums. Its types are private to this module, so that only
/// [`vectorised`] can hand one out, once it knows that the processor has the instructions.
pub trait Vector: Copy {
    fn load(block: &Block) -> Self;
    fn block(self) -> Block;
    fn sums(self) -> [i32; LANES / 2];
    fn splat(pair: [i16; 2]) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The high byte of each lane, with its sign.
    fn high_bytes(self) -> Self;
    /// Adds to each sum the two products of the lanes that it lies over.
    fn dot(self, left: Self, right: Self) -> Self;
}

/// A computation that is compiled once for each kind of [`Vector`]. Only inlined code gains.
pub trait Work {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Does `work` with the widest vectors that the processor has.
#[inline(always)]
pub fn vectorised<W: Work>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::has_avx512() {
        // SAFETY: its features were detected.
        return unsafe { x86::with_avx512(work) };
    } else if crate::cpu::is_tuned() {
        // SAFETY: as above.
        return unsafe { x86::with_avx2(work) };
    }
    baseline(work)
}

#[inline(never)]
fn baseline<W: Work>(work: W) -> W::Output {
    cfg_select! {
        target_arch = "x86_64" => work.run::<x86::Sse2>(),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
            work.run::<neon::Neon>()
        }
        all(target_arch = "wasm32", target_feature = "simd128") => work.run::<wasm::Simd128>(),
        _ => work.run::<portable::Portable>(),
    }
}

/// The results of the portable path, and of every other that this processor has.
#[cfg(test)]
pub fn on_every_path<W: Work + Copy>(work: W) -> Vec<W::Output> {
    #[allow(unused_mut)]
    let mut results = vec![work.run::<portable::Portable>(), baseline(work), vectorised(work)];
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::is_tuned() {
        // SAFETY: its features were detected.
        results.push(unsafe { x86::with_avx2(work) });
    }
    results
}

/// Defines a [`Vector`] as an array of registers, from what to do with one register.
macro_rules! vector {
    ($name:ident, [$register:ty; $count:expr], splat: $splat:expr, dot: $dot:expr, high_bytes: $high:expr, $($method:ident: $operation:expr,)*) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name([$register; $count]);

        // SAFETY, of every block: the sizes are equal and any bits make a number, and this type is
        // used only where the processor has its instructions.
        #[allow(unused_unsafe, clippy::undocumented_unsafe_blocks, clippy::redundant_closure_call)]
        impl super::Vector for $name {
            #[inline(always)]
            fn load(block: &super::Block) -> Self {
                $name(unsafe { std::mem::transmute::<super::Block, [$register; $count]>(*block) })
            }

            #[inline(always)]
            fn block(self) -> super::Block {
                unsafe { std::mem::transmute::<[$register; $count], super::Block>(self.0) }
            }

            #[inline(always)]
            fn sums(self) -> [i32; 16] {
                unsafe { std::mem::transmute::<[$register; $count], [i32; 16]>(self.0) }
            }

            #[inline(always)]
            fn splat(pair: [i16; 2]) -> Self {
                $name([unsafe { $splat(std::mem::transmute::<[i16; 2], i32>(pair)) }; $count])
            }

            #[inline(always)]
            fn dot(mut self, left: Self, right: Self) -> Self {
                for at in 0..$count {
                    self.0[at] = unsafe { $dot(self.0[at], left.0[at], right.0[at]) };
                }
                self
            }

            #[inline(always)]
            fn high_bytes(mut self) -> Self {
                for at in 0..$count {
                    self.0[at] = unsafe { $high(self.0[at]) };
                }
                self
            }

            $(
                #[inline(always)]
                fn $method(mut self, other: Self) -> Self {
                    for at in 0..$count {
                        self.0[at] = unsafe { $operation(self.0[at], other.0[at]) };
                    }
                    self
                }
            )*
        }
    };
}

#[allow(dead_code, reason = "most processors have a path of their own")]
mod portable {
    type Pair = [i16; 2];

    #[inline(always)]
    fn pair(sum: i32) -> Pair {
        let [a, b, c, d] = sum.to_ne_bytes();
        [i16::from_ne_bytes([a, b]), i16::from_ne_bytes([c, d])]
    }

    #[inline(always)]
    fn dot(sum: Pair, left: Pair, right: Pair) -> Pair {
        let [[a, b], [c, d]] = sum.map(i16::to_ne_bytes);
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        pair(i32::from_ne_bytes([a, b, c, d]).wrapping_add(product(0)).wrapping_add(product(1)))
    }

    #[inline(always)]
    fn both(operation: impl Fn(i16, i16) -> i16) -> impl Fn(Pair, Pair) -> Pair {
        move |left, right| [operation(left[0], right[0]), operation(left[1], right[1])]
    }

    vector!(Portable, [Pair; 16], splat: pair, dot: dot, high_bytes: |[a, b]: Pair| [a >> 8, b >> 8],
        add: both(i16::wrapping_add), sub: both(i16::wrapping_sub), mul: both(i16::wrapping_mul),
        min: both(i16::min), max: both(i16::max),);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Work;

    #[inline]
    #[target_feature(enable = "sse2")]
    fn sse2_dot(sum: __m128i, left: __m128i, right: __m128i) -> __m128i {
        _mm_add_epi32(sum, _mm_madd_epi16(left, right))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn avx2_dot(sum: __m256i, left: __m256i, right: __m256i) -> __m256i {
        _mm256_add_epi32(sum, _mm256_madd_epi16(left, right))
    }

    vector!(Sse2, [__m128i; 4], splat: _mm_set1_epi32, dot: sse2_dot, high_bytes: _mm_srai_epi16::<8>,
        add: _mm_add_epi16, sub: _mm_sub_epi16, mul: _mm_mullo_epi16,
        min: _mm_min_epi16, max: _mm_max_epi16,);
    vector!(Avx2, [__m256i; 2], splat: _mm256_set1_epi32, dot: avx2_dot, high_bytes: _mm256_srai_epi16::<8>,
        add: _mm256_add_epi16, sub: _mm256_sub_epi16, mul: _mm256_mullo_epi16,
        min: _mm256_min_epi16, max: _mm256_max_epi16,);
    vector!(Avx512, [__m512i; 1], splat: _mm512_set1_epi32, dot: _mm512_dpwssd_epi32,
        high_bytes: _mm512_srai_epi16::<8>,
        add: _mm512_add_epi16, sub: _mm512_sub_epi16, mul: _mm512_mullo_epi16,
        min: _mm512_min_epi16, max: _mm512_max_epi16,);

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_avx2<W: Work>(work: W) -> W::Output {
        work.run::<Avx2>()
    }

    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn with_avx512<W: Work>(work: W) -> W::Output {
        work.run::<Avx512>()
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon {
    use std::arch::aarch64::*;

    #[inline]
    #[target_feature(enable = "neon")]
    fn splat(pair: i32) -> int16x8_t {
        vreinterpretq_s16_s32(vdupq_n_s32(pair))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    fn dot(sum: int16x8_t, left: int16x8_t, right: int16x8_t) -> int16x8_t {
        let low = vmull_s16(vget_low_s16(left), vget_low_s16(right));
        let pairs = vpaddq_s32(low, vmull_high_s16(left, right));
        vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(sum), pairs))
    }

    vector!(Neon, [int16x8_t; 4], splat: splat, dot: dot, high_bytes: vshrq_n_s16::<8>,
        add: vaddq_s16, sub: vsubq_s16, mul: vmulq_s16, min: vminq_s16, max: vmaxq_s16,);
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    #[inline(always)]
    fn dot(sum: v128, left: v128, right: v128) -> v128 {
        i32x4_add(sum, i32x4_dot_i16x8(left, right))
    }

    vector!(Simd128, [v128; 4], splat: i32x4_splat, dot: dot, high_bytes: |lanes| i16x8_shr(lanes, 8),
        add: i16x8_add, sub: i16x8_sub, mul: i16x8_mul, min: i16x8_min, max: i16x8_max,);
}
