//! A position with its rules as one line of text.

use std::str::FromStr;

use super::bits::cells;
use super::{Position, Rules};
use crate::game::{ParseGameError, Side};
use crate::text::{Fields, Writer};

const GAME: &str = "tictactoe";
const FIELDS: [&str; 5] = ["width", "height", "line", "x", "o"];

impl Position {
    /// The rules and the marks, from which `parse` makes an equal position:
    /// `tictactoe 1; width 3; height 3; line 3; x 0 8; o 4`.
    pub fn to_text(&self) -> String {
        Writer::new(GAME)
            .field("width", [self.rules().width()])
            .field("height", [self.rules().height()])
            .field("line", [self.rules().line()])
            .field("x", cells(self.marks(Side::First)))
            .field("o", cells(self.marks(Side::Second)))
            .finish()
    }
}

/// Reads [`to_text`](Position::to_text).
impl FromStr for Position {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Position, ParseGameError> {
        let fields = Fields::of(text, GAME, &FIELDS)?;
        let length = |name| fields.value(name).map(|length| length.unwrap_or(3));
        let marked = |name| fields.each(name, |text| Ok(text.parse()?));
        let (x, o) = (marked("x")?, marked("o")?);
        Rules::new(length("width")?, length("height")?, length("line")?)
            .and_then(|rules| Position::from_marks(rules, &x, &o))
            .map_err(|fault| ParseGameError(fault.to_string()))
    }
}
