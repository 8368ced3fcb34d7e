//! Dividing a text into games, and feeding each its tokens.

use std::io::Read;

use super::dpxq::{self, Kind};
use super::game::Game;
use super::header::{self, Tag};
use super::movetext::Item;
use super::prose;
use super::seen::{NextGame, Seen};
use super::tokens::{self, Bracket, Token};
use crate::xiangqi::record::error::excerpt;
use crate::xiangqi::record::lines::{Line, Lines};
use crate::xiangqi::record::{Cause, MAX_GAME_BYTES, Place, ReadError, Record, tags};

pub(in crate::xiangqi::record) struct Games {
    is_wxf: bool,
    /// `None` while the rest of a broken game is being skipped.
    game: Option<Game>,
    seen: Seen,
    comment: Option<OpenComment>,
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

impl From<NextGame> for Stop {
    fn from(_: NextGame) -> Stop {
        Stop::NextGame
    }
}

impl Games {
    pub fn new(is_wxf: bool) -> Games {
        let (game, seen) = (Some(Game::new()), Seen::default());
        Games { is_wxf, game, seen, comment: None }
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
            return match self.game.take() {
                Some(game) => game.finish(Err(fault)).map(Some),
                None => Err(fault),
            };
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
                game.finish(Err(ReadError::new(place, cause))).map(Some)
            }
            _ => game.finish(Ok(())).map(Some),
        }
    }

    fn read_line(&mut self, line: Line<'_>, rest: &mut &str) -> Result<(), Stop> {
        let seen = &self.seen;
        let is_plain = seen.is_under_way() && seen.prose.is_none() && !seen.labels;
        let is_plain = is_plain && self.comment.is_none();
        // A game that begins in the middle of a line has the rest of it as its first.
        let begins_line = line.is_whole || !seen.anything() && !rest.is_empty();
        while is_plain && let Some((word, after)) = tokens::plain_move(rest) {
            (*rest, self.seen.blank_line) = (after, false);
            self.take(Token::Word(word), line.place)?;
        }
        if begins_line && rest.len() == line.text.len() {
            match &mut self.comment {
                Some(comment) => comment.check_line(line)?,
                None if tokens::trim_start(rest).is_empty() => self.seen.blank_line = true,
                None => self.begin_line(line, rest)?,
            }
        }
        loop {
            if self.comment.is_some() {
                self.read_comment(rest)?;
            }
            let text = tokens::trim_start(rest);
            let Some((token, after)) = tokens::first(text) else {
                *rest = "";
                return Ok(());
            };
            match &token {
                Token::Tag(tag) => self.seen.note_tag(tag)?,
                _ if self.seen.ends_before(&token, text) => return Err(Stop::NextGame),
                _ => {}
            }
            (*rest, self.seen.blank_line) = (after, false);
            self.take(token, line.place)?;
        }
    }

    fn read_comment(&mut self, rest: &mut &str) -> Result<(), Stop> {
        let Some(comment) = &mut self.comment else { return Ok(()) };
        let (text, after) = comment.bracket.split(rest);
        *rest = after.unwrap_or("");
        if self.game.is_some() {
            comment.text.extend([text, "\n"]);
        }
        match self.comment.take_if(|_| after.is_some()) {
            Some(comment) => self.take(Token::Comment(&comment.text), comment.place),
            None => Ok(()),
        }
    }

    /// Deals with what only a whole line can be: keywords, a FEN, prose, or a new list of moves.
    fn begin_line<'a>(&mut self, line: Line<'_>, rest: &mut &'a str) -> Result<(), Stop> {
        let text: &'a str = tokens::trim_start(rest);
        let Some((first, after_first)) = tokens::first(text) else { return Ok(()) };
        match first {
            Token::Tag(_) => return Ok(()),
            Token::OpenComment(_) | Token::Start | Token::End if !self.seen.told_variations => {
                return Ok(());
            }
            _ if is_remark(text)
                || self.read_label(text, line)?
                || self.read_pasted(text, line)? =>
            {
                *rest = "";
                return Ok(());
            }
            _ if self.seen.ends_before_line(&first, text) => return Err(Stop::NextGame),
            Token::Number(_, true) if self.seen.is_under_way() && prose::starts_with_move(text) => {
                return Ok(());
            }
            _ => {}
        }
        let is_result = matches!(first, Token::Result(_));
        if let Some((fen, after)) = header::bare_fen(if is_result { after_first } else { text }) {
            if self.seen.words > 0 || self.seen.bare_fen {
                return Err(Stop::NextGame);
            }
            if let (Token::Result(result), Some(game)) = (first, &mut self.game) {
                game.result(result);
            }
            (self.seen.bare_fen, self.seen.leading_result, *rest) = (true, is_result, after);
            let tag = Tag::new("FEN", fen);
            return self.take(Token::Tag(tag), line.place);
        }
        let seen = &mut self.seen;
        if self.is_wxf
            && (seen.end || !seen.wxf_start && seen.words == 0)
            && let Some(tags) = header::wxf_keyword(text)
            && (seen.first_tag.is_some() && !seen.end || tags::known(&tags[0].name).is_some())
        {
            seen.note_tag(&tags[0])?;
            *rest = "";
            return tags.into_iter().try_for_each(|tag| self.take(Token::Tag(tag), line.place));
        }
        if seen.is_prose(text, line.ahead)? {
            seen.title |= !seen.anything();
            if seen.is_under_way() && seen.prose.is_none() {
                let fault =
                    format!("text among the moves is no move or comment: {}", excerpt(text));
                seen.prose = Some(ReadError::new(line.place, Cause::Malformed(fault)));
            }
            *rest = "";
        }
        Ok(())
    }

    /// Takes a line such as `红方: name`, and says whether it was one.
    fn read_label(&mut self, text: &str, line: Line<'_>) -> Result<bool, Stop> {
        let Some((name, value)) = dpxq::label(text) else { return Ok(false) };
        let seen = &mut self.seen;
        let heads_game = || dpxq::heads_game(line.ahead);
        if seen.words == 0 && !seen.end {
            seen.labels = seen.labels || seen.first_tag.is_none() && heads_game();
            if !seen.labels {
                return Ok(false);
            }
        } else if name != "Result" || seen.end {
            return if heads_game() { Err(Stop::NextGame) } else { Ok(false) };
        }
        let Some(game) = &mut self.game else { return Ok(true) };
        match (name, value) {
            ("FEN", "") => game.tag(&Tag::new(name, &dpxq::diagram(line.ahead)), line.place)?,
            ("", _) | (_, "") => {}
            ("FEN" | "Result", _) => game.tag(&Tag::new(name, value), line.place)?,
            _ => game.record().set_tag(name, value),
        }
        Ok(true)
    }

    /// Takes a line of a game with labels, unless it holds moves.
    fn read_pasted(&mut self, text: &str, line: Line<'_>) -> Result<bool, Stop> {
        let seen = &mut self.seen;
        if !seen.labels || seen.end {
            return Ok(false);
        }
        match dpxq::kind(text, seen.move_number) {
            Kind::Moves if !seen.told_variations => return Ok(false),
            Kind::Footer => (seen.end, seen.told_variations) = (true, false),
            Kind::Decoration => {}
            kind => {
                seen.told_variations |= kind == Kind::Variation && seen.words > 0;
                self.take(Token::Comment(text), line.place)?;
            }
        }
        Ok(true)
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
            Token::Word(_) | Token::Number(..) if is_over => seen.trailer = true,
            Token::Word(_) => {
                seen.leading_result |= std::mem::take(&mut seen.end);
                seen.words += 1;
            }
            Token::Number(_, true) => seen.move_number = true,
            // In dpxq.com's text a star marks a move with a comment.
            Token::Result(None) if seen.labels => {}
            Token::Result(_) if !is_in_variation => seen.end = true,
            Token::Start => seen.wxf_start = true,
            Token::End => seen.end = true,
            _ => {}
        }
        let Some(game) = &mut self.game else { return Ok(()) };
        let item = match token {
            Token::Tag(tag) => return Ok(game.tag(&tag, place)?),
            Token::Comment(text) => Item::Comment(text.into()),
            Token::Result(result) if !is_in_variation => {
                game.result(result);
                return Ok(());
            }
            _ if is_over => return Ok(()),
            Token::Word(_) if let Some(error) = seen.prose.take() => return Err(error.into()),
            Token::Word(text) => Item::Move(text.into()),
            Token::Glyph(glyph) => Item::Glyph(glyph),
            Token::OpenVariation => Item::OpenVariation,
            Token::CloseVariation => Item::CloseVariation,
            _ => return Ok(()),
        };
        Ok(game.add(item, place)?)
    }
}

/// PGN's escape, or a comment as programs write it in their logs.
fn is_remark(line: &str) -> bool {
    line.starts_with('%') || line.starts_with("# ") || line.starts_with("##")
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
