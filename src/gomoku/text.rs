//! A whole game as one line of text, and the equality that goes with it.

use std::str::FromStr;

use super::{Gomoku, Stone};
use crate::game::ParseGameError;
use crate::text::{Fields, Writer};

const GAME: &str = "gomoku";
const FIELDS: [&str; 7] = ["size", "rule", "black", "white", "turn", "moves", "end"];

impl Gomoku {
    /// The game before its first move.
    pub(super) fn set_up(&self) -> Gomoku {
        let mut start = self.clone();
        while start.undo_move().is_some() {}
        start
    }

    /// The size, the rule, the set-up, the moves and any declared end, from which `parse` makes an
    /// equal game: `gomoku 1; size 15x15; rule renju; turn black; moves h8 i9`.
    pub fn to_text(&self) -> String {
        let start = self.set_up();
        let points =
            |of: Stone| start.stones().filter_map(move |(at, stone)| (stone == of).then_some(at));
        Writer::new(GAME)
            .field("size", [self.size()])
            .field("rule", [self.rule()])
            .field("black", points(Stone::Black))
            .field("white", points(Stone::White))
            .field("turn", [start.side_to_move()])
            .field("moves", self.history())
            .field("end", self.declared())
            .finish()
    }
}

/// Reads [`to_text`](Gomoku::to_text).
impl FromStr for Gomoku {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Gomoku, ParseGameError> {
        let fields = Fields::of(text, GAME, &FIELDS)?;
        let mut stones = fields.each("black", |text| Ok((text.parse()?, Stone::Black)))?;
        stones.extend(fields.each("white", |text| Ok((text.parse()?, Stone::White)))?);
        let (size, rule) = (fields.value("size")?, fields.value("rule")?);
        let turn = fields.value("turn")?.unwrap_or(Stone::Black);
        let mut game =
            Gomoku::from_stones(size.unwrap_or_default(), rule.unwrap_or_default(), stones, turn)
                .map_err(|fault| ParseGameError(fault.to_string()))?;
        fields.each("moves", |text| Ok(game.play_move(text.parse()?)?))?;
        fields.with("end", |text| Ok(game.declare(text.parse()?)?))?;
        Ok(game)
    }
}

/// Games are equal if they have the same settings, set-up, moves and declared end.
impl PartialEq for Gomoku {
    fn eq(&self, other: &Gomoku) -> bool {
        let state =
            |game: &Gomoku| (game.size(), game.rule(), game.side_to_move(), game.declared());
        state(self) == state(other)
            && self.stones().eq(other.stones())
            && self.history() == other.history()
    }
}

impl Eq for Gomoku {}
