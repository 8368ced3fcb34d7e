//! Telling a title or an advertisement from a line of moves.

use super::header::is_tag_line;
use super::tokens::{self, Token, is_chinese_subject};
use crate::xiangqi::notation::{Dialect, Reading};
use crate::xiangqi::record::tags::fold;
use crate::xiangqi::{NotationError, Position};

/// Enough tokens to judge a line by.
const SAMPLE: usize = 24;
/// The most lines from a title to its game, past a header and a diagram.
pub(super) const LONGEST_HEADING: usize = 80;

/// What the start of a line holds.
#[derive(Default)]
pub(super) struct Census {
    pub moves: usize,
    pub others: usize,
    pub is_numbered: bool,
    pub has_result: bool,
}

impl Census {
    pub fn of(line: &str) -> Census {
        let (mut census, position) = (Census::default(), Position::new());
        for (place, token) in tokens::all(line).take(SAMPLE).enumerate() {
            match token {
                // Longer numbers are years.
                Token::Number(digits, true) if place == 0 => {
                    census.is_numbered = digits.chars().count() < 4;
                }
                Token::Word(word) if is_like_move(word) || is_readable(word, &position) => {
                    census.moves += 1;
                }
                Token::Word(_) => census.others += 1,
                Token::Result(_) => census.has_result = true,
                Token::OpenComment(_) | Token::Tag(_) => break,
                _ => {}
            }
        }
        census
    }

    pub fn is_mostly_moves(&self) -> bool {
        self.moves > self.others
    }

    /// Whether the line must be read, and give an error if it cannot be.
    pub fn is_game_text(&self) -> bool {
        self.is_numbered || self.is_mostly_moves() || self.others == 0
    }
}

/// A quick test for the usual line: a number, then something like a move.
pub(super) fn starts_with_move(line: &str) -> bool {
    matches!(tokens::all(line).nth(1), Some(Token::Word(word)) if is_like_move(word))
}

fn is_readable(word: &str, position: &Position) -> bool {
    let has_shape = |reading: Reading| reading.mv != Err(NotationError::Unreadable);
    let (usual, other) = Dialect::default().read(position, word);
    has_shape(usual) || other.is_some_and(has_shape)
}

/// A short word that begins as a move does. A mistyped or cut move must not pass for prose.
fn is_like_move(word: &str) -> bool {
    let mut symbols = word.chars().map(fold);
    let (Some(first), Some(second)) = (symbols.next(), symbols.next()) else { return false };
    let is_number = second.is_ascii_digit() || "一二三四五六七八九".contains(second);
    (first.is_ascii_alphabetic() || is_chinese_subject(first))
        && is_number
        && symbols.nth(3).is_none()
}

/// Whether the line begins with `1.`, and not with the `1...` of Black's reply.
pub(super) fn is_numbered_one(line: &str) -> bool {
    let mut symbols = tokens::trim_start(line).chars().filter(|c| !c.is_whitespace());
    symbols.next().map(fold) == Some('1')
        && symbols.next().is_some_and(|dot| dot != '…' && matches!(fold(dot), '.' | ':' | '、'))
        && symbols.next().map(fold) != Some('.')
}

/// The first of the lines `ahead` that is a tag or moves, if it is among the next `count`.
pub(super) fn next_telling_line(ahead: &str, count: usize) -> Option<&str> {
    lines(ahead).take(count).find(|line| is_tag_line(line) || Census::of(line).is_mostly_moves())
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', '\r']).filter(|&line| line != "\n").map(str::trim_end)
}
