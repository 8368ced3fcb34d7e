//! The 90 points of the board.

use std::fmt;
use std::str::FromStr;

/// The bit of `a0` in a bitboard. It puts the river exactly between the two 64-bit halves.
pub(crate) const FIRST_BIT: u8 = 19;

/// A point of the board: files `a` to `i` from Red's left, ranks `0` to `9` from Red's side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! named_squares {
    ($($name:ident)*) => {
        #[derive(Clone, Copy)]
        enum Index { $($name),* }

        impl Square {
            $(
                #[doc = concat!("The square ", stringify!($name), ".")]
                pub const $name: Square = Square(FIRST_BIT + Index::$name as u8);
            )*

            /// Every square, in the order of [`index`](Square::index).
            pub const ALL: [Square; 90] = [$(Square::$name),*];
        }
    };
}

named_squares! {
    A0 B0 C0 D0 E0 F0 G0 H0 I0
    A1 B1 C1 D1 E1 F1 G1 H1 I1
    A2 B2 C2 D2 E2 F2 G2 H2 I2
    A3 B3 C3 D3 E3 F3 G3 H3 I3
    A4 B4 C4 D4 E4 F4 G4 H4 I4
    A5 B5 C5 D5 E5 F5 G5 H5 I5
    A6 B6 C6 D6 E6 F6 G6 H6 I6
    A7 B7 C7 D7 E7 F7 G7 H7 I7
    A8 B8 C8 D8 E8 F8 G8 H8 I8
    A9 B9 C9 D9 E9 F9 G9 H9 I9
}

impl Square {
    /// The square on `file` (0 to 8) and `rank` (0 to 9), if that is on the board.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 9 && rank < 10 { Some(Square(FIRST_BIT + rank * 9 + file)) } else { None }
    }

    /// The square with this [`index`](Square::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 90 { Some(Square(FIRST_BIT + index as u8)) } else { None }
    }

    /// `9 * rank + file`: 0 for `a0`, 89 for `i9`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn index(self) -> usize {
        let index = (self.0 as usize).wrapping_sub(FIRST_BIT as usize);
        // SAFETY: every constructor checks the range, or requires it. Knowing so removes the bounds
        // check of every table.
        unsafe { std::hint::assert_unchecked(index < 90) };
        index
    }

    /// The file, 0 for `a` to 8 for `i`.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.index() as u8 % 9
    }

    /// The rank, 0 to 9.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.index() as u8 / 9
    }

    /// The square reflected in the centre file.
    #[must_use]
    pub const fn mirrored(self) -> Square {
        Square(FIRST_BIT + self.rank() * 9 + 8 - self.file())
    }

    /// The square reflected in the river.
    #[must_use]
    pub const fn flipped(self) -> Square {
        Square(FIRST_BIT + (9 - self.rank()) * 9 + self.file())
    }

    /// The square `files` to Red's right and `ranks` towards Black, if that is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// # Safety
    ///
    /// `bit` must be that of a square: `index` relies on it.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) const unsafe fn from_bit(bit: u8) -> Square {
        debug_assert!(bit >= FIRST_BIT && bit < FIRST_BIT + 90);
        Square(bit)
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        self.0
    }

    pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0'))
    }
}

/// The text is not a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a file from a to i and a rank from 0 to 9, such as e0")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        match *text.as_bytes() {
            [file, rank] => Square::from_ascii(file, rank).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
