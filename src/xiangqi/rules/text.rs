//! A whole game as one line of text.

use std::fmt;
use std::str::FromStr;

use crate::game::ParseGameError;
use crate::text::{Fields, Writer};
use crate::xiangqi::{Position, Xiangqi};

const GAME: &str = "xiangqi";
const FIELDS: [&str; 6] = ["fen", "repetition", "occurrence", "limit", "moves", "end"];

impl Xiangqi {
    /// The start, the settings, the moves and any declared end, from which `parse` makes an equal
    /// game. `Display` writes the same.
    ///
    /// ```
    /// use qipan::xiangqi::Xiangqi;
    ///
    /// let game: Xiangqi = "startpos moves h2e2 h9g7".parse()?;
    /// assert!(game.to_text().ends_with("occurrence 3; limit 120; moves h2e2 h9g7"));
    /// assert_eq!(game.to_text().parse(), Ok(game));
    /// # Ok::<(), qipan::game::ParseGameError>(())
    /// ```
    pub fn to_text(&self) -> String {
        Writer::new(GAME)
            .field("fen", [self.start_position()])
            .field("repetition", [self.repetition_rule()])
            .field("occurrence", [self.deciding_occurrence()])
            .field("limit", [self.move_limit().map_or("none".into(), |plies| plies.to_string())])
            .field("moves", self.moves())
            .field("end", self.declared())
            .finish()
    }
}

impl fmt::Display for Xiangqi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

/// Reads [`to_text`](Xiangqi::to_text), or a FEN or `startpos` with any `moves` after it, as in
/// UCI's `position` command.
impl FromStr for Xiangqi {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Xiangqi, ParseGameError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let fields = if text.starts_with(GAME) || text.contains(';') {
            Fields::of(text, GAME, &FIELDS)?
        } else {
            let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
            let fen = start.trim_start_matches("position").trim().trim_start_matches("fen");
            let fen = (fen != "startpos").then_some(("fen", fen));
            fen.into_iter().chain([("moves", moves)]).collect()
        };
        let mut game = Xiangqi::from(fields.value::<Position>("fen")?.unwrap_or_default());
        game.set_repetition_rule(fields.value("repetition")?.unwrap_or_default());
        fields.with("occurrence", |text| {
            let occurrence = text.parse().ok().filter(|&occurrence| occurrence >= 2);
            game.set_deciding_occurrence(occurrence.ok_or("expected a number from 2 to 255")?);
            Ok(())
        })?;
        fields.with("limit", |text| {
            game.set_move_limit(if text == "none" { None } else { Some(text.parse()?) });
            Ok(())
        })?;
        fields.each("moves", |text| Ok(game.play(game.position().parse_move(text)?)?))?;
        fields.with("end", |text| Ok(game.declare(text.parse()?)?))?;
        Ok(game)
    }
}
