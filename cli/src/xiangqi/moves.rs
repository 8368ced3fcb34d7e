//! Moves as people read them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use qipan::xiangqi::{Color, Move, Notation, Position};

/// Parses `--notation`, and lists its values in the help and the completions.
pub fn notation() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(["iccs", "wxf", "chinese", "traditional", "vietnamese"])
        .try_map(|name| name.parse())
}

/// The text of each move of a line that begins at `start`.
pub fn notate(start: &Position, moves: &[Move], notation: Notation) -> anyhow::Result<Vec<String>> {
    let mut position = *start;
    let texts = moves.iter().map(|&mv| {
        let text = position.notate(mv, notation)?.to_string();
        position.play(mv)?;
        Ok(text)
    });
    texts.collect()
}

/// `text` padded to `width` columns of a terminal, in which Chinese takes two.
pub fn padded(text: impl ToString, width: usize) -> String {
    let text = text.to_string();
    let columns: usize = text.chars().map(|letter| if letter < '\u{2e80}' { 1 } else { 2 }).sum();
    text + &" ".repeat(width.saturating_sub(columns))
}

/// `12.` if Red is to move, and `12...` if Black is.
pub fn number(position: &Position) -> String {
    let dots = if position.side_to_move() == Color::Red { "." } else { "..." };
    format!("{}{dots}", position.fullmove_number())
}

/// A line with its move numbers: `1... h9g7 2. h0g2 i9h9`.
pub fn numbered(start: &Position, moves: &[Move], notation: Notation) -> anyhow::Result<String> {
    let mut position = *start;
    let mut words = Vec::new();
    for (&mv, text) in moves.iter().zip(notate(start, moves, notation)?) {
        if words.is_empty() || position.side_to_move() == Color::Red {
            words.push(number(&position));
        }
        words.push(text);
        position.play(mv)?;
    }
    Ok(words.join(" "))
}
