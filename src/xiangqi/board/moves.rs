//! Moves, their ICCS text, and lists of them.

use std::fmt;
use std::mem::MaybeUninit;
use std::num::NonZeroU16;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use super::square::FIRST_BIT;
use crate::xiangqi::Square;

/// A from-square and a to-square. Only a position can say whether it is legal.
///
/// Its text is ICCS: written as `h2e2`, and read in either case, with or without a hyphen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// The move between two squares.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn new(from: Square, to: Square) -> Move {
        // SAFETY: the bit of a square is at least `FIRST_BIT`, which is not zero.
        Move(unsafe { NonZeroU16::new_unchecked(((from.bit() as u16) << 8) | to.bit() as u16) })
    }

    /// Where the piece starts.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn from(self) -> Square {
        // SAFETY: each byte is the bit of a square.
        unsafe { Square::from_bit((self.0.get() >> 8) as u8) }
    }

    /// Where the piece lands.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn to(self) -> Square {
        // SAFETY: each byte is the bit of a square.
        unsafe { Square::from_bit(self.0.get() as u8) }
    }

    /// The same move in the [`mirrored`](super::position::Position::mirrored) position.
    #[must_use]
    pub const fn mirrored(self) -> Move {
        Move::new(self.from().mirrored(), self.to().mirrored())
    }

    /// The same move in the [`flipped`](super::position::Position::flipped) position.
    #[must_use]
    pub const fn flipped(self) -> Move {
        Move::new(self.from().flipped(), self.to().flipped())
    }

    /// The [`index`](Square::index) of the from-square in the high byte, and of the to-square in the
    /// low. No legal move gives 0.
    #[inline]
    pub const fn to_u16(self) -> u16 {
        (self.from().index() << 8 | self.to().index()) as u16
    }

    /// The reverse of [`to_u16`](Move::to_u16), if both bytes are squares.
    #[inline]
    pub fn from_u16(bits: u16) -> Option<Move> {
        let [from, to] = bits.to_be_bytes().map(|index| Square::from_index(index.into()));
        Some(Move::new(from?, to?))
    }

    /// Never zero.
    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        let [from, to] = bits.to_be_bytes();
        let square = |bit: u8| Square::from_index(bit.wrapping_sub(FIRST_BIT).into());
        Some(Move::new(square(from)?, square(to)?))
    }
}

/// The text is not an ICCS move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is two squares from a0 to i9, such as h2e2")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        let (&[a, b, c, d] | &[a, b, b'-', c, d]) = text.as_bytes() else {
            return Err(ParseMoveError);
        };
        let squares = Square::from_ascii(a, b).zip(Square::from_ascii(c, d));
        squares.map(|(from, to)| Move::new(from, to)).ok_or(ParseMoveError)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Sixteen pieces have at most 119 moves. A power of two lets a mask replace the bounds check.
pub(crate) const MAX_MOVES: usize = 128;

/// A vector of moves is written whole, however few of them count.
pub(crate) const SPARE_MOVES: usize = 16;

/// The moves of one position, held without allocation. It dereferences to a slice.
#[derive(Clone)]
pub struct MoveList {
    slots: Slots,
    len: usize,
}

pub(crate) type Slots = [MaybeUninit<Move>; MAX_MOVES + SPARE_MOVES];

#[allow(unsafe_code)]
impl MoveList {
    /// Makes a list in `place`, which spares the caller a copy.
    ///
    /// # Safety
    ///
    /// `fill` must write as many moves, from the first slot on, as it returns.
    #[inline(always)]
    pub(crate) unsafe fn write(
        place: &mut MaybeUninit<MoveList>,
        fill: impl FnOnce(&mut Slots) -> usize,
    ) {
        let list = place.as_mut_ptr();
        // SAFETY: both fields lie inside `place`, and slots need no initialising.
        unsafe { (&raw mut (*list).len).write(fill(&mut (*list).slots)) };
    }

    /// Keeps only the moves for which `keep` holds, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            self[kept] = self[index];
            kept += usize::from(keep(&self[kept]));
        }
        self.len = kept;
    }
}

#[allow(unsafe_code)]
impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: `write` wrote these, and `len` never grows.
        unsafe { self.slots[..self.len].assume_init_ref() }
    }
}

#[allow(unsafe_code)]
impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as above.
        unsafe { self.slots[..self.len].assume_init_mut() }
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIntoIter;

    #[inline]
    fn into_iter(self) -> MoveListIntoIter {
        MoveListIntoIter { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct MoveListIntoIter {
    list: MoveList,
    next: usize,
}

impl Iterator for MoveListIntoIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for MoveListIntoIter {}
