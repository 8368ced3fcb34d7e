//! Dividing a text into games, and feeding each its tokens.

use std::io::Read;

use super::game::Game;
use super::header::{self, Tag};
use super::prose::{self, Census};
use super::tokens::{self, Bracket, Token};
use crate::xiangqi::record::error::excerpt;
use crate::xiangqi::record::lines::{Line, Lines};
use crate::xiangqi::record::{Cause, MAX_GAME_BYTES, Place, ReadError, Record, tags};

/// A game has one of each, so a second one begins the next game even if no moves came between.
const UNIQUE_TAGS: [&str; 6] = ["Game", "Format", "Event", "Red", "Black", "FEN"];

pub(in crate::xiangqi::record) struct Games {
    is_wxf: bool,
    /// `None` while the rest of a broken game is being skipped.
    game: Option<Game>,
    seen: Seen,
    comment: Option<OpenComment>,
    follows_blank_line: bool,
}

/// How far the text of the current game has come.
#[derive(Default)]
struct Seen {
    first_tag: Option<String>,
    unique_tags: [bool; UNIQUE_TAGS.len()],
    bare_fen: bool,
    words: usize,
    /// A result, or WXF's end mark.
    end: bool,
    /// A result before the moves, as in a table with a game on each line.
    leading_result: bool,
    wxf_start: bool,
    /// Prose after a move. It is an error if the moves go on after it.
    prose: Option<ReadError>,
    bytes: usize,
}

impl Seen {
    fn anything(&self) -> bool {
        self.first_tag.is_some() || self.bare_fen || self.words > 0
    }

    fn is_over(&self) -> bool {
        self.end && self.words > 0
    }
}

struct OpenComment {
    bracket: Bracket,
    text: String,
    place: Place,
    is_known_to_close: bool,
}

/// Why reading stops before the end of a line.
enum Stop {
    NextGame,
    Fault(ReadError),
}

impl From<ReadError> for Stop {
    fn from(error: ReadError) -> Stop {
        Stop::Fault(error)
    }
}

impl Games {
    pub fn new(is_wxf: bool) -> Games {
        let (game, seen) = (Some(Game::new()), Seen::default());
        Games { is_wxf, game, seen, comment: None, follows_blank_line: false }
    }

    pub fn next(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
        loop {
            let line = lines.line();
            let mut rest = line.text;
            let stop = self.read_line(line, &mut rest).err();
            self.seen.bytes += line.text.len() - rest.len() + 1;
            let place = line.place;
            lines.keep(rest.len());
            let fault = match stop {
                Some(Stop::NextGame) => match self.finish()? {
                    Some(record) => return Ok(Some(record)),
                    None => continue,
                },
                Some(Stop::Fault(error)) => error,
                None if self.seen.bytes > MAX_GAME_BYTES && self.game.is_some() => {
                    if !self.seen.anything() {
                        lines.close();
                    }
                    ReadError::new(place, Cause::TooLarge)
                }
                None => match lines.advance() {
                    Ok(true) => continue,
                    Ok(false) => return self.finish(),
                    Err(error) => error,
                },
            };
            return Err(match self.game.take() {
                Some(game) => game.abandon(fault),
                None => fault,
            });
        }
    }

    fn finish(&mut self) -> Result<Option<Record>, ReadError> {
        let (seen, comment) = (std::mem::take(&mut self.seen), self.comment.take());
        let Some(game) = self.game.replace(Game::new()).filter(|_| seen.anything()) else {
            return Ok(None);
        };
        match comment {
            Some(OpenComment { place, .. }) if !seen.end => {
                let cause = Cause::Malformed("a comment is not closed".to_owned());
                Err(game.abandon(ReadError::new(place, cause)))
            }
            _ => game.finish().map(Some),
        }
    }

    fn read_line(&mut self, line: Line<'_>, rest: &mut &str) -> Result<(), Stop> {
        let is_under_way = self.seen.words > 0 && !self.seen.end && self.comment.is_none();
        while is_under_way && let Some((word, after)) = tokens::plain_move(rest) {
            (*rest, self.follows_blank_line) = (after, false);
            self.take(Token::Word(word), line.place)?;
        }
        if line.is_whole && rest.len() == line.text.len() {
            match &mut self.comment {
                Some(comment) => comment.check_line(line)?,
                None if tokens::trim_start(rest).is_empty() => self.follows_blank_line = true,
                None => self.begin_line(line, rest)?,
            }
        }
        loop {
            if self.comment.is_some() {
                self.read_comment(rest);
            }
            let Some((token, after)) = tokens::first(tokens::trim_start(rest)) else {
                *rest = "";
                return Ok(());
            };
            match &token {
                Token::Tag(tag) => self.note_tag(tag)?,
                Token::Number("1", true)
                    if self.seen.is_over() && Census::of(rest).is_mostly_moves() =>
                {
                    return Err(Stop::NextGame);
                }
                _ => {}
            }
            *rest = after;
            self.follows_blank_line = false;
            self.take(token, line.place)?;
        }
    }

    fn read_comment(&mut self, rest: &mut &str) {
        let Some(comment) = &mut self.comment else { return };
        let (text, after) = comment.bracket.split(rest);
        *rest = after.unwrap_or("");
        let Some(game) = &mut self.game else {
            self.comment.take_if(|_| after.is_some());
            return;
        };
        comment.text.extend([text, "\n"]);
        if after.is_some() {
            game.comment(&comment.text);
            self.comment = None;
        }
    }

    /// Deals with what only a whole line can be: keywords, a FEN, prose, or a new list of moves.
    fn begin_line<'a>(&mut self, line: Line<'_>, rest: &mut &'a str) -> Result<(), Stop> {
        let text: &'a str = tokens::trim_start(rest);
        let Some((first, _)) = tokens::first(text) else { return Ok(()) };
        let seen = &self.seen;
        let is_bare = seen.first_tag.is_none();
        let is_under_way = seen.words > 0 && !seen.end;
        match first {
            Token::Tag(_) | Token::OpenComment(_) | Token::Start | Token::End => return Ok(()),
            Token::Result(_) if is_bare && seen.leading_result && seen.words > 0 => {
                return Err(Stop::NextGame);
            }
            Token::Number("1", true) if is_bare && seen.words > 2 && self.follows_blank_line => {
                return Err(Stop::NextGame);
            }
            Token::Number(_, true) if is_under_way && prose::starts_with_move(text) => {
                return Ok(());
            }
            _ if text.starts_with('%') => {
                *rest = "";
                return Ok(());
            }
            _ => {}
        }
        if let Some((fen, after)) = header::bare_fen(text) {
            if seen.words > 0 || seen.bare_fen {
                return Err(Stop::NextGame);
            }
            self.seen.bare_fen = true;
            *rest = after;
            let tag = Tag { name: "FEN".to_owned(), value: fen.to_owned() };
            return self.take(Token::Tag(tag), line.place);
        }
        if self.is_wxf
            && (seen.end || !seen.wxf_start && seen.words == 0)
            && let Some(tags) = header::wxf_keyword(text)
            && (seen.first_tag.is_some() && !seen.end || tags::known(&tags[0].name).is_some())
        {
            self.note_tag(&tags[0])?;
            *rest = "";
            return tags.into_iter().try_for_each(|tag| self.take(Token::Tag(tag), line.place));
        }
        if self.is_prose(text, line)? {
            if is_under_way && self.seen.prose.is_none() {
                let fault =
                    format!("text among the moves is no move or comment: {}", excerpt(text));
                self.seen.prose = Some(ReadError::new(line.place, Cause::Malformed(fault)));
            }
            *rest = "";
        }
        Ok(())
    }

    fn is_prose(&self, text: &str, line: Line<'_>) -> Result<bool, Stop> {
        let (seen, census) = (&self.seen, Census::of(text));
        if seen.is_over() {
            let is_list = census.is_mostly_moves() && (census.is_numbered || census.moves > 1);
            return if is_list { Err(Stop::NextGame) } else { Ok(true) };
        }
        if seen.words > 0 && census.moves > 0 && census.moves >= census.others {
            return Ok(false);
        }
        if seen.anything() && census.has_result && (seen.words == 0 || !self.follows_blank_line) {
            return Ok(false);
        }
        if !seen.anything() && census.moves == 0 && census.others > 1 {
            return Ok(true);
        }
        let may_be_title = if seen.anything() {
            seen.words > 0 && self.follows_blank_line && census.moves == 0 && census.others > 0
        } else {
            census.moves < 2
        };
        Ok(!census.is_game_text() || may_be_title && prose::tags_come_first(line.ahead))
    }

    /// Stops before a tag that belongs to the next game.
    fn note_tag(&mut self, tag: &Tag) -> Result<(), Stop> {
        let seen = &mut self.seen;
        let unique = UNIQUE_TAGS.iter().position(|name| name.eq_ignore_ascii_case(&tag.name));
        let is_first = seen.first_tag.as_ref().is_some_and(|n| n.eq_ignore_ascii_case(&tag.name));
        let is_repeated = unique.is_some_and(|unique| seen.unique_tags[unique]);
        if seen.words > 0 || seen.end || is_repeated && (is_first || self.follows_blank_line) {
            return Err(Stop::NextGame);
        }
        seen.first_tag.get_or_insert_with(|| tag.name.clone());
        unique.inspect(|&unique| seen.unique_tags[unique] = true);
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, token: Token<'_>, place: Place) -> Result<(), Stop> {
        let seen = &mut self.seen;
        let is_over = seen.is_over();
        let is_in_variation = self.game.as_ref().is_some_and(Game::is_in_variation);
        match token {
            Token::OpenComment(bracket) => {
                let text = String::new();
                self.comment = Some(OpenComment { bracket, text, place, is_known_to_close: false });
            }
            Token::Word(_) if !is_over => {
                seen.leading_result |= std::mem::take(&mut seen.end);
                seen.words += 1;
            }
            Token::Result(_) if !is_in_variation => seen.end = true,
            Token::Start => seen.wxf_start = true,
            Token::End => seen.end = true,
            _ => {}
        }
        let Some(game) = &mut self.game else { return Ok(()) };
        match token {
            Token::Tag(tag) => game.tag(&tag, place)?,
            Token::LineComment(text) => game.comment(text),
            Token::Result(result) if !is_in_variation => game.result(result),
            _ if is_over => {}
            Token::Word(_) if let Some(error) = seen.prose.take() => return Err(error.into()),
            Token::Word(text) => game.play(text, place)?,
            Token::Glyph(glyph) => game.glyph(glyph),
            Token::OpenVariation => game.open_variation(place)?,
            Token::CloseVariation => game.close_variation(place)?,
            _ => {}
        }
        Ok(())
    }
}

impl OpenComment {
    /// A lost bracket must not swallow the games after it, yet a comment may quote a tag. So a tag
    /// ends the game unless the next brace closes the comment.
    fn check_line(&mut self, line: Line<'_>) -> Result<(), Stop> {
        if self.is_known_to_close || !header::is_tag_line(line.text) {
            return Ok(());
        }
        let mut symbols = line.text.chars().chain(line.ahead.chars());
        let is_wide = self.bracket == Bracket::WideBrace;
        let brace = symbols.find(|&c| matches!(if is_wide { tags::fold(c) } else { c }, '{' | '}'));
        self.is_known_to_close = brace.map(tags::fold) == Some('}');
        if self.is_known_to_close { Ok(()) } else { Err(Stop::NextGame) }
    }
}
