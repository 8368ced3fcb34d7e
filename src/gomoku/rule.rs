//! Stone colours and rule sets.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::game::Side;

/// The colour of a stone, and of its player. Black opens the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Stone {
    /// Black, then white.
    pub const ALL: [Stone; 2] = [Stone::Black, Stone::White];
}

impl Not for Stone {
    type Output = Stone;

    #[inline(always)]
    fn not(self) -> Stone {
        if self == Stone::Black { Stone::White } else { Stone::Black }
    }
}

impl From<Stone> for Side {
    fn from(stone: Stone) -> Side {
        if stone == Stone::Black { Side::First } else { Side::Second }
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][*self as usize])
    }
}

/// This text is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is black or white")]
#[non_exhaustive]
pub struct ParseStoneError;

/// Also takes `b` and `w`, in either case.
impl FromStr for Stone {
    type Err = ParseStoneError;

    fn from_str(text: &str) -> Result<Stone, ParseStoneError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "black" | "b" => Ok(Stone::Black),
            "white" | "w" => Ok(Stone::White),
            _ => Err(ParseStoneError),
        }
    }
}

/// What wins. Its text is `freestyle`, `exact`, `renju`, `caro` or `caro-long`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a line.
    #[default]
    Freestyle,
    /// Exactly five; more is legal and does nothing. Also read as `standard` and `exact-five`.
    ExactFive,
    /// Exactly five for black, who loses by an overline, a double four or a double three.
    /// Five or more for white.
    Renju,
    /// Exactly five, unless enemy stones close both ends. The edge closes nothing.
    Caro,
    /// As [`Caro`](Rule::Caro), and six or more always wins.
    CaroLong,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] =
        &[Rule::Freestyle, Rule::ExactFive, Rule::Renju, Rule::Caro, Rule::CaroLong];

    /// Whether an unbroken run of `length` wins. `is_closed` if enemy stones touch both its ends.
    pub(super) fn wins(self, stone: Stone, length: u32, is_closed: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(is_closed && self.is_caro()),
            _ => !self.restricts(stone) && !matches!(self, Rule::ExactFive | Rule::Caro),
        }
    }

    /// Whether `stone` has forbidden points.
    #[inline(always)]
    pub(super) fn restricts(self, stone: Stone) -> bool {
        self == Rule::Renju && stone == Stone::Black
    }

    #[inline(always)]
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroLong)
    }
}

/// This text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}: the rules are freestyle, exact, renju, caro and caro-long")]
pub struct ParseRuleError(String);

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Rule, ParseRuleError> {
        match text.trim().to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "freestyle" => Ok(Rule::Freestyle),
            "exact" | "exactfive" | "exactlyfive" | "exact5" | "standard" => Ok(Rule::ExactFive),
            "renju" => Ok(Rule::Renju),
            "caro" => Ok(Rule::Caro),
            "carolong" => Ok(Rule::CaroLong),
            _ => Err(ParseRuleError(text.chars().take(24).collect())),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["freestyle", "exact", "renju", "caro", "caro-long"][*self as usize])
    }
}
