//! Sets of squares.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub};

use super::square::FIRST_BIT;
use crate::xiangqi::{Color, Square};

/// A set of squares. `&`, `|`, `^`, `-` and `!` are the set operations.
// Red's half of the board is the low word and Black's the high one, so code that knows the colour
// handles kings, advisors and elephants in one register. No bit off the board is ever set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u128);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// All 90 squares.
    pub const FULL: Bitboard = Bitboard(((1 << 90) - 1) << FIRST_BIT);

    /// The five ranks on `color`'s side of the river.
    #[inline(always)]
    pub const fn half(color: Color) -> Bitboard {
        match color {
            Color::Red => Bitboard(Bitboard::FULL.0 & u64::MAX as u128),
            Color::Black => Bitboard(Bitboard::FULL.0 & !(u64::MAX as u128)),
        }
    }

    /// The nine squares of `color`'s palace.
    #[inline(always)]
    pub const fn palace(color: Color) -> Bitboard {
        let block: u128 = 0b111 | (0b111 << 9) | (0b111 << 18);
        match color {
            Color::Red => Bitboard(block << Square::D0.bit()),
            Color::Black => Bitboard(block << Square::D7.bit()),
        }
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & Bitboard::of(square).0 != 0
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The square with the lowest [`index`](Square::index).
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        // SAFETY: no bit off the board is ever set.
        Some(unsafe { Square::from_bit(self.0.trailing_zeros() as u8) })
    }

    /// The set as a number, with the bit [`Square::index`] for each square.
    #[inline]
    pub const fn to_u128(self) -> u128 {
        self.0 >> FIRST_BIT
    }

    /// The reverse of [`to_u128`](Bitboard::to_u128). Bits from 90 on are ignored.
    #[inline]
    pub const fn from_u128(bits: u128) -> Bitboard {
        Bitboard((bits << FIRST_BIT) & Bitboard::FULL.0)
    }

    /// Whether the sets share a square.
    #[inline(always)]
    pub const fn intersects(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn of(square: Square) -> Bitboard {
        static SINGLE: [Bitboard; 90] = {
            let mut table = [Bitboard::EMPTY; 90];
            let mut index = 0;
            while index < 90 {
                table[index] = Bitboard(1 << (index + FIRST_BIT as usize));
                index += 1;
            }
            table
        };
        SINGLE[square.index()]
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u128 {
        self.0
    }

    /// # Safety
    ///
    /// No bit may be off the board.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) const unsafe fn from_bits(bits: u128) -> Bitboard {
        debug_assert!(bits & !Bitboard::FULL.0 == 0);
        Bitboard(bits)
    }

    /// Union, where `|` is not available: in constants.
    pub(crate) const fn union(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 | other.0)
    }

    /// The files in the bit set `files`, crossed with the ranks in the bit set `ranks`.
    pub(crate) const fn grid(files: u16, ranks: u16) -> Bitboard {
        let mut bits = 0;
        let mut rank = 0;
        while rank < 10 {
            if ranks >> rank & 1 == 1 {
                bits |= (files as u128 & 0x1ff) << (FIRST_BIT + 9 * rank);
            }
            rank += 1;
        }
        Bitboard(bits)
    }

    /// Every square moved up by `by` indices, or down if negative. Squares wrap between ranks.
    #[inline(always)]
    pub(crate) const fn shifted(self, by: i8) -> Bitboard {
        Bitboard(if by >= 0 { self.0 << by } else { self.0 >> -by } & Bitboard::FULL.0)
    }

    /// The squares on `color`'s side of the river. With a constant colour it reads one word.
    #[inline(always)]
    pub(crate) fn in_half(self, color: Color) -> HalfSquares {
        HalfSquares { word: self.word(color), first_bit: 64 * color as u8 }
    }

    /// Shows `visit` each square in order. A loop for each word takes a third of the instructions
    /// of the iterator, for twice the code.
    #[inline(always)]
    pub(crate) fn each(self, mut visit: impl FnMut(Square)) {
        for square in self.in_half(Color::Red) {
            visit(square);
        }
        for square in self.in_half(Color::Black) {
            visit(square);
        }
    }

    /// The bits of `color`'s side of the river.
    #[inline(always)]
    pub(crate) const fn word(self, color: Color) -> u64 {
        if matches!(color, Color::Red) { self.0 as u64 } else { (self.0 >> 64) as u64 }
    }

    /// Both words in one, which keeps apart any squares that lie within 64 indices.
    #[inline(always)]
    pub(crate) const fn folded(self) -> u64 {
        self.0 as u64 | (self.0 >> 64) as u64
    }
}

macro_rules! set_operations {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident $op:tt;)*) => {$(
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0 $op other.0)
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Bitboard) {
                *self = *self $op other;
            }
        }
    )*};
}

set_operations! {
    BitAnd bitand BitAndAssign bitand_assign &;
    BitOr bitor BitOrAssign bitor_assign |;
    BitXor bitxor BitXorAssign bitxor_assign ^;
}

impl Sub for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & !other.0)
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        self ^ Bitboard::FULL
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        Bitboard::of(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square.into())
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], in the order of [`Square::index`].
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

pub(crate) struct HalfSquares {
    word: u64,
    first_bit: u8,
}

impl Iterator for HalfSquares {
    type Item = Square;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn next(&mut self) -> Option<Square> {
        let bit = std::num::NonZeroU64::new(self.word)?.trailing_zeros() as u8;
        self.word &= self.word - 1;
        // SAFETY: the word is half of a bitboard.
        Some(unsafe { Square::from_bit(self.first_bit + bit) })
    }
}
