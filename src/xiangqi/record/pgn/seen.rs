//! How far a game's text has come, and from that where the next game begins.

use super::header::{self, Tag, is_tag_line};
use super::prose::{self, Census};
use super::tokens::{self, Token};
use crate::xiangqi::Position;
use crate::xiangqi::record::ReadError;

/// A game has one of each, so a second one begins the next game even if no moves came between.
const UNIQUE_TAGS: [&str; 6] = ["Game", "Format", "Event", "Red", "Black", "FEN"];
/// The most lines between a title that looks like a move's line and its game.
const TITLE_DISTANCE: usize = 24;

#[derive(Default)]
pub(super) struct Seen {
    pub first_tag: Option<String>,
    unique_tags: [bool; UNIQUE_TAGS.len()],
    /// Prose before anything else.
    pub title: bool,
    /// The labels of dpxq.com's text, and the variations that follow its main line.
    pub labels: bool,
    pub told_variations: bool,
    pub bare_fen: bool,
    pub move_number: bool,
    pub words: usize,
    /// A result, or an end mark.
    pub end: bool,
    /// A word or a number after that.
    pub trailer: bool,
    /// A result before the moves, as in a table with a game on each line.
    pub leading_result: bool,
    pub wxf_start: bool,
    /// Prose after a move. It is an error if the moves go on after it.
    pub prose: Option<ReadError>,
    /// A blank line since the last token.
    pub blank_line: bool,
    pub bytes: usize,
}

/// What is about to be read belongs to the next game.
pub(super) struct NextGame;

impl Seen {
    pub fn anything(&self) -> bool {
        self.first_tag.is_some() || self.labels || self.bare_fen || self.words > 0
    }

    pub fn is_under_way(&self) -> bool {
        self.words > 0 && !self.end
    }

    pub fn is_over(&self) -> bool {
        self.end && self.words > 0
    }

    pub fn note_tag(&mut self, tag: &Tag) -> Result<(), NextGame> {
        let unique = UNIQUE_TAGS.iter().position(|name| name.eq_ignore_ascii_case(&tag.name));
        let is_first = self.first_tag.as_ref().is_some_and(|n| n.eq_ignore_ascii_case(&tag.name));
        let is_repeated = unique.is_some_and(|unique| self.unique_tags[unique]);
        if self.words > 0 || self.end || is_repeated && (is_first || self.blank_line) {
            return Err(NextGame);
        }
        self.first_tag.get_or_insert_with(|| tag.name.clone());
        unique.inspect(|&unique| self.unique_tags[unique] = true);
        Ok(())
    }

    /// Whether `token`, with which `text` begins, is the start of a game in the middle of a line.
    #[inline]
    pub fn ends_before(&self, token: &Token<'_>, text: &str) -> bool {
        match token {
            Token::Result(_) if self.leading_result && self.is_under_way() => {
                Census::of(text).is_mostly_moves()
            }
            Token::Number(..) | Token::Word(_) if self.is_over() => {
                if let Token::Word(word) = token
                    && Census::of(word).moves == 0
                {
                    return !self.trailer && header::bare_fen(text).is_some();
                }
                let census = Census::of(text);
                let is_list = match token {
                    Token::Word(word) if !self.trailer => {
                        census.moves > 1 || Position::new().parse_move(word).is_ok()
                    }
                    _ => matches!(token, Token::Number("1", true)),
                };
                census.is_mostly_moves() && (is_list || census.has_result && census.moves > 1)
                    || !self.trailer && header::bare_fen(text).is_some()
            }
            _ => false,
        }
    }

    /// Whether the line `text` begins a new list of moves, though no result ended the last.
    pub fn ends_before_line(&self, first: &Token<'_>, text: &str) -> bool {
        let is_bare = self.first_tag.is_none();
        match first {
            Token::Result(_) if is_bare && self.leading_result => self.words > 0 || self.bare_fen,
            Token::Number("1", true) if is_bare && self.words > 2 && self.blank_line => true,
            _ if self.prose.is_none() || !Census::of(text).is_mostly_moves() => false,
            Token::Number(..) if !prose::is_numbered_one(text) => false,
            Token::Number(..) if self.words > 1 => true,
            Token::Word(_) if self.move_number => false,
            // The prose was a title if it stood apart, or if this game had one too.
            Token::Number(..) | Token::Word(_) => is_bare && (self.blank_line || self.title),
            _ => false,
        }
    }

    /// Whether the line `text` is a title or an advertisement.
    pub fn is_prose(&self, text: &str, ahead: &str) -> Result<bool, NextGame> {
        let census = Census::of(text);
        if self.is_over() {
            let is_list = census.is_mostly_moves() && (census.is_numbered || census.moves > 1);
            return if is_list { Err(NextGame) } else { Ok(true) };
        }
        if self.words > 0 && census.moves > 0 && census.moves >= census.others {
            return Ok(false);
        }
        if self.anything() && census.has_result && (self.words == 0 || !self.blank_line) {
            return Ok(false);
        }
        if !census.is_game_text() || !self.anything() && census.moves == 0 && census.others > 1 {
            return Ok(true);
        }
        let is_wordy = census.moves == 0 && census.others > 0;
        let may_be_title = match self.anything() {
            true => self.words > 0 && self.blank_line && is_wordy,
            false => census.moves < 2,
        };
        let begins_game = |line: &str| {
            let is_numbered = || matches!(tokens::all(line).next(), Some(Token::Number(..)));
            is_tag_line(line) || is_wordy && (prose::is_numbered_one(line) || !is_numbered())
        };
        Ok(may_be_title && prose::next_telling_line(ahead, TITLE_DISTANCE).is_some_and(begins_game))
    }
}
