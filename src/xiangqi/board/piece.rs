//! Colours and pieces.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::Not;
use std::str::FromStr;

use crate::game::Side;

/// Red, who opens the game from ranks 0 to 4, or Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Capital letters and `w` in a FEN.
    Red,
    /// Small letters and `b` in a FEN.
    Black,
}

impl Color {
    /// Red, then Black.
    pub const ALL: [Color; 2] = [Color::Red, Color::Black];
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        match self {
            Color::Red => Color::Black,
            Color::Black => Color::Red,
        }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        match color {
            Color::Red => Side::First,
            Color::Black => Side::Second,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "black"][*self as usize])
    }
}

/// The text is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is red or black")]
#[non_exhaustive]
pub struct ParseColorError;

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Color, ParseColorError> {
        let is_named = |color: &Color| color.to_string().eq_ignore_ascii_case(text.trim());
        Color::ALL.into_iter().find(is_named).ok_or(ParseColorError)
    }
}

/// What a piece is, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[repr(u8)]
pub enum Role {
    /// 兵 or 卒, `P`.
    Pawn,
    /// 仕 or 士, `A`.
    Advisor,
    /// 相 or 象, `B`.
    Elephant,
    /// 马, `N`.
    Horse,
    /// 炮, `C`.
    Cannon,
    /// 车, `R`.
    Chariot,
    /// 帅 or 将, `K`.
    King,
}

impl Role {
    /// Every role, from the pawn to the king.
    pub const ALL: [Role; 7] = [
        Role::Pawn,
        Role::Advisor,
        Role::Elephant,
        Role::Horse,
        Role::Cannon,
        Role::Chariot,
        Role::King,
    ];

    /// How many of them each side starts with.
    pub(crate) const fn supply(self) -> u32 {
        match self {
            Role::Pawn => 5,
            Role::King => 1,
            _ => 2,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["pawn", "advisor", "elephant", "horse", "cannon", "chariot", "king"];
        f.pad(names[*self as usize])
    }
}

/// A role with a colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// Keeps the code from being zero, so that an `Option<Piece>` is one byte.
    const PRESENT: NonZeroU8 = NonZeroU8::new(16).unwrap();

    /// The piece of that colour and role.
    #[inline(always)]
    pub fn new(color: Color, role: Role) -> Piece {
        Piece(Piece::PRESENT | ((color as u8) << 3) | role as u8)
    }

    /// Whose piece it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & 8 == 0 { Color::Red } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn role(self) -> Role {
        // SAFETY: `new` puts the number of a role in these bits.
        unsafe { std::mem::transmute(self.0.get() & 7) }
    }

    /// Its letter in a FEN: one of `PABNCRK` for Red, of `pabncrk` for Black.
    pub const fn to_char(self) -> char {
        b"PABNCRK?pabncrk?"[self.index()] as char
    }

    /// The piece with that FEN letter. `H` is a horse too, and `E` an elephant.
    pub fn from_char(letter: char) -> Option<Piece> {
        let role = match letter.to_ascii_uppercase() {
            'P' => Role::Pawn,
            'A' => Role::Advisor,
            'B' | 'E' => Role::Elephant,
            'N' | 'H' => Role::Horse,
            'C' => Role::Cannon,
            'R' => Role::Chariot,
            'K' => Role::King,
            _ => return None,
        };
        Some(Piece::new(if letter.is_ascii_uppercase() { Color::Red } else { Color::Black }, role))
    }

    /// `8 * color + role`, below 16.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0.get() & 15) as usize
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color(), self.role())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
