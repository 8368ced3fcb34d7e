//! The sinks that count and list moves with AVX-512, a set at a time and without branches.
#![allow(unsafe_code)]
// SAFETY, of every block: each sink is made from a `Vbmi2`, which proves the instructions.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;

use super::Sink;
use super::sinks::Tally;
use crate::cpu::Vbmi2;
use crate::xiangqi::board::moves::{MAX_MOVES, SPARE_MOVES, Slots};
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::{Bitboard, Color, Role, Square};

#[derive(Clone, Copy)]
pub(super) struct Counter {
    by_half: __m128i,
    others: u32,
}

impl Counter {
    #[inline(always)]
    pub fn new(_: Vbmi2) -> Counter {
        Counter { by_half: unsafe { _mm_setzero_si128() }, others: 0 }
    }
}

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Plane) {
        self.by_half = unsafe { _mm_add_epi64(self.by_half, _mm_popcnt_epi64(targets.register())) };
    }

    #[inline(always)]
    fn guard(&mut self, _: Role, _: Color, _: Square, targets: Bitboard) {
        self.others += targets.len();
    }

    /// A lane for each diagonal. No elephant's square follows a step off the edge.
    #[inline(always)]
    fn guards(
        &mut self,
        color: Color,
        guards: [Bitboard; 2],
        occupied: Bitboard,
        allowed: Bitboard,
    ) {
        let lanes = |set: Bitboard| unsafe { _mm256_set1_epi64x(set.word(color) as i64) };
        let [elephants, advisors] = [lanes(guards[0]), lanes(guards[1])];
        let inland = Bitboard::half(color) - super::FILE_A - super::FILE_I;
        unsafe {
            let step = |sets| _mm256_rolv_epi64(sets, _mm256_setr_epi64x(8, 10, -8, -10));
            let eyes = _mm256_and_si256(step(elephants), lanes(inland - occupied));
            let leaps = _mm256_and_si256(step(eyes), lanes(allowed));
            let steps = _mm256_and_si256(step(advisors), lanes(allowed & Bitboard::palace(color)));
            let counts = _mm256_add_epi64(_mm256_popcnt_epi64(leaps), _mm256_popcnt_epi64(steps));
            let halves = _mm_add_epi64(
                _mm256_castsi256_si128(counts),
                _mm256_extracti128_si256::<1>(counts),
            );
            self.by_half = _mm_add_epi64(self.by_half, halves);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.others += targets.len();
    }
}

impl Tally for Counter {
    #[inline(always)]
    fn total(self) -> usize {
        let [red, black]: [u64; 2] = unsafe { std::mem::transmute(self.by_half) };
        (red + black) as usize + self.others as usize
    }
}

pub(super) struct Lister<'a> {
    slots: &'a mut Slots,
    len: usize,
}

impl Lister<'_> {
    #[inline(always)]
    pub fn new(_: Vbmi2, slots: &mut Slots) -> Lister<'_> {
        Lister { slots, len: 0 }
    }

    /// Lists the targets on one side of the river, of which no set has more than sixteen. As bits,
    /// each move is `to * factor + offset`.
    #[inline(always)]
    fn extend(&mut self, targets: Bitboard, half: Color, factor: i16, offset: i16) {
        const BITS: [[u8; 64]; 2] = {
            let mut bits = [[0; 64]; 2];
            let mut bit = 0;
            while bit < 128 {
                bits[bit / 64][bit % 64] = bit as u8;
                bit += 1;
            }
            bits
        };
        let word = targets.word(half);
        debug_assert!(word.count_ones() as usize <= SPARE_MOVES);
        let slots = &mut self.slots[self.len % MAX_MOVES..][..SPARE_MOVES];
        unsafe {
            let bits = std::mem::transmute::<[u8; 64], __m512i>(BITS[half as usize]);
            // The merging form, since Zen 4 waits for the old register in the zeroing one.
            let packed = _mm512_mask_compress_epi8(bits, word, bits);
            let to = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(packed));
            let scaled = _mm256_mullo_epi16(to, _mm256_set1_epi16(factor));
            let moves = _mm256_add_epi16(scaled, _mm256_set1_epi16(offset));
            _mm256_storeu_si256(slots.as_mut_ptr().cast(), moves);
        }
        self.len += word.count_ones() as usize;
    }
}

impl Sink for Lister<'_> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Plane) {
        for half in Color::ALL {
            self.guard(role, half, from, targets.squares());
        }
    }

    #[inline(always)]
    fn guard(&mut self, _: Role, color: Color, from: Square, targets: Bitboard) {
        self.extend(targets, color, 1, i16::from(from.bit()) << 8);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for half in Color::ALL {
            // A step to the side stays in one half, which is known when this is compiled.
            if step.abs() > 1 || targets.word(half) != 0 {
                self.extend(targets, half, 0x101, -(i16::from(step) << 8));
            }
        }
    }
}

impl Tally for Lister<'_> {
    #[inline(always)]
    fn total(self) -> usize {
        self.len
    }
}
