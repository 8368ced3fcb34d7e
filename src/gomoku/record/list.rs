//! Lists of moves: a game on each line, after its size and a tab if it is not on 15×15.

use std::iter;

use super::draft::Draft;
use super::reader::LineCounter;
use super::{Cause, MAX_GAME_BYTES, Place, ReadError, Record};
use crate::gomoku::{Size, parse_line};

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\u{1a}' | '\u{feff}')
}

fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

/// Whether `text` starts with such a line.
pub(super) fn fits(text: &str) -> bool {
    let line = first_line(text.trim_start_matches(is_blank));
    game(line, Place::Line(1)).err().is_none_or(|error| matches!(error.cause(), Cause::Move(_)))
}

pub(super) fn games(text: String) -> impl Iterator<Item = Result<Record, ReadError>> {
    let (mut offset, mut lines) = (0, LineCounter::default());
    iter::from_fn(move || {
        let start = offset + text[offset..].find(|letter| !is_blank(letter))?;
        let line = first_line(&text[start..]);
        offset = start + line.len();
        Some(game(line, lines.place(&text, start)))
    })
}

fn game(line: &str, place: Place) -> Result<Record, ReadError> {
    if line.len() > MAX_GAME_BYTES {
        return Err(ReadError::new(place, Cause::TooLarge(MAX_GAME_BYTES)));
    }
    let line = line.trim_end_matches(is_blank);
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if !first.starts_with(|letter: char| letter.is_ascii_digit()) || first.contains(',') {
        return read_moves(Record::new(Size::default()), line, place);
    }
    let size = first.parse().map_err(|error| ReadError::new(place, Cause::Size(error)))?;
    read_moves(Record::new(size), rest, place)
}

/// `record` with the moves of `text` as its main line.
pub(super) fn read_moves(record: Record, text: &str, place: Place) -> Result<Record, ReadError> {
    let mut draft = Draft::new(record);
    let ending = parse_line(text)
        .map_err(|error| ReadError::new(place, Cause::Malformed(error.to_string())))
        .and_then(|moves| moves.into_iter().try_for_each(|mv| draft.add(Ok(mv), place)));
    draft.finish(ending)
}

impl Record {
    /// The size, a tab and the main line, as in `15\th8i9passk8`. All else is left out, even the
    /// set-up stones.
    pub fn to_moves(&self) -> String {
        let (size, moves) = (self.size(), self.main_line().map(|mv| mv.to_string()));
        let is_square = size.width() == size.height();
        let size = if is_square { size.width().to_string() } else { size.to_string() };
        format!("{size}\t{}", moves.collect::<String>())
    }
}
