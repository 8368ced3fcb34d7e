//! One game, built from its tags and moves.

use super::GAME;
use super::header::Tag;
use crate::game::GameResult;
use crate::xiangqi::record::editor::Bookmark;
use crate::xiangqi::record::tags::{self, folded};
use crate::xiangqi::record::{Cause, Editor, MAX_NESTING, MAX_TAGS, Place, ReadError, Record};
use crate::xiangqi::{Move, NotationError};

/// After this many legal moves, a game is believed to count its ranks from 1.
const CONVINCING_MOVES: usize = 4;

pub(super) struct Game {
    editor: Editor,
    /// The move that each open variation stands in for, and where the variation began.
    variations: Vec<(Bookmark, Place)>,
    /// Comments between a variation's bracket and its first move, while that is still to come.
    preface: Option<String>,
    ranks_start_at_one: bool,
    /// The first move's fault, in case counting the ranks from 1 turns out to be no cure.
    doubt: Option<(ReadError, Record)>,
    has_start: bool,
}

fn malformed(place: Place, text: &str) -> ReadError {
    ReadError::new(place, Cause::Malformed(text.to_owned()))
}

impl Game {
    pub fn new() -> Game {
        Game {
            editor: Record::default().edit(),
            variations: Vec::new(),
            preface: None,
            ranks_start_at_one: false,
            doubt: None,
            has_start: true,
        }
    }

    pub fn is_in_variation(&self) -> bool {
        !self.variations.is_empty()
    }

    /// Only before the first move.
    pub fn tag(&mut self, Tag { name, value }: &Tag, place: Place) -> Result<(), ReadError> {
        let (record, value) = (&mut self.editor.record, value.trim());
        let name = match tags::known(name).unwrap_or(name) {
            "FEN" if !value.is_empty() => {
                let start = folded(value).parse().inspect_err(|_| self.has_start = false);
                self.editor.set_start(start.map_err(|e| ReadError::new(place, Cause::Start(e)))?);
                return Ok(());
            }
            "Result" => {
                tags::state_result(record, value);
                return Ok(());
            }
            "FEN" | "Format" | "SetUp" => return Ok(()),
            "Game" if folded(value).eq_ignore_ascii_case(GAME) => return Ok(()),
            "Variant" if folded(value).eq_ignore_ascii_case("xiangqi") => return Ok(()),
            "White" => "Red",
            name => name,
        };
        match record.tag(name) {
            None if record.tags().len() >= MAX_TAGS => {
                return Err(ReadError::new(place, Cause::TooManyTags));
            }
            None => record.set_tag(name, value),
            Some(old) if value.is_empty() || old == value => {}
            Some(old) if old.len() > 1 << 12 => {
                return Err(ReadError::new(place, Cause::TooManyTags));
            }
            Some(old) => record.set_tag(name, &format!("{old}; {value}")),
        }
        Ok(())
    }

    #[inline]
    pub fn play(&mut self, text: &str, place: Place) -> Result<(), ReadError> {
        let position = self.editor.position();
        let parsed = match self.ranks_start_at_one {
            false => position.parse_move(text),
            true => position.parse_move_from_rank_one(text),
        };
        let mv = parsed.or_else(|error| self.reconsider(error, text, place))?;
        let added = self.editor.add_read(mv);
        added.map_err(|cause| ReadError::of_move(place, cause, text, &self.editor))?;
        if let Some(preface) = self.preface.take() {
            self.editor.add_comment(&preface);
        }
        Ok(())
    }

    /// Some programs count ranks from 1 to 10, which shows in a first move that is illegal.
    #[cold]
    fn reconsider(
        &mut self,
        error: NotationError,
        text: &str,
        place: Place,
    ) -> Result<Move, ReadError> {
        let error = ReadError::of_move(place, Cause::Move(error), text, &self.editor);
        match (self.editor.move_count(), self.doubt.take()) {
            (0, _) if let Ok(mv) = self.editor.position().parse_move_from_rank_one(text) => {
                self.ranks_start_at_one = true;
                self.doubt = Some((error, self.editor.record.clone()));
                Ok(mv)
            }
            (..CONVINCING_MOVES, Some((first_error, record))) => {
                self.editor = record.edit();
                Err(first_error)
            }
            _ => Err(error),
        }
    }

    pub fn comment(&mut self, text: &str) {
        match &mut self.preface {
            Some(preface) => preface.extend([text.trim(), "\n"]),
            None => self.editor.add_comment(text),
        }
    }

    pub fn glyph(&mut self, glyph: u8) {
        if self.preface.is_none() {
            self.editor.add_glyph(glyph);
        }
    }

    /// The `Result` tag counts if there are both.
    pub fn result(&mut self, result: Option<GameResult>) {
        let record = &mut self.editor.record;
        record.set_result(record.result().or(result));
    }

    pub fn open_variation(&mut self, place: Place) -> Result<(), ReadError> {
        if self.variations.len() >= MAX_NESTING {
            return Err(ReadError::new(place, Cause::TooDeep));
        }
        let replaced = if self.preface.is_some() { None } else { self.editor.leave() };
        let replaced = replaced.ok_or_else(|| malformed(place, "a variation follows no move"))?;
        self.variations.push((replaced, place));
        self.preface = Some(String::new());
        Ok(())
    }

    pub fn close_variation(&mut self, place: Place) -> Result<(), ReadError> {
        let (replaced, _) =
            self.variations.pop().ok_or_else(|| malformed(place, "a ) closes no variation"))?;
        self.editor.resume(replaced);
        if let Some(preface) = self.preface.take() {
            self.editor.add_comment(&preface);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Record, ReadError> {
        match self.variations.last() {
            Some(&(_, place)) => Err(self.abandon(malformed(place, "a variation is not closed"))),
            None => Ok(self.editor.finish()),
        }
    }

    pub fn abandon(self, error: ReadError) -> ReadError {
        if self.has_start { error.with_partial(self.editor.finish()) } else { error }
    }
}
