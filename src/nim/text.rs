//! A whole game as one line of text.

use std::fmt;
use std::str::FromStr;

use super::Nim;
use crate::game::ParseGameError;
use crate::text::{Fields, Writer};

const GAME: &str = "nim";
const FIELDS: [&str; 4] = ["rule", "misere", "heaps", "moves"];

impl Nim {
    /// The rule, the first heaps and the moves, from which `parse` makes an equal game unless the
    /// rule is your own: `nim 1; rule prime; misere false; heaps 7 7 7; moves 2:3`. `Display`
    /// writes the same.
    pub fn to_text(&self) -> String {
        let mut start = self.clone();
        while start.undo().is_some() {}
        Writer::new(GAME)
            .field("rule", [self.rule()])
            .field("misere", [self.is_misere()])
            .field("heaps", start.heaps())
            .field("moves", self.moves().map(|mv| mv.short()))
            .finish()
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

/// Reads [`to_text`](Nim::to_text).
impl FromStr for Nim {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Nim, ParseGameError> {
        let fields = Fields::of(text, GAME, &FIELDS)?;
        let heaps: Vec<u64> = fields.each("heaps", |text| Ok(text.parse()?))?;
        let mut game = Nim::new(fields.value("rule")?.unwrap_or_default(), heaps)
            .misere(fields.value("misere")?.unwrap_or_default());
        fields.each("moves", |text| Ok(game.play(game.parse_move(text)?)?))?;
        Ok(game)
    }
}
