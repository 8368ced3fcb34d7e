//! Building the tree from moves, notes and brackets.

use std::borrow::Cow;

use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::editor::Bookmark;
use crate::xiangqi::record::{Cause, MAX_NESTING, Place, ReadError, Record};
use crate::xiangqi::{Move, NotationError};

/// A part of the text that adds to the tree.
pub(super) enum Item<'a> {
    Move(Cow<'a, str>),
    Comment(Cow<'a, str>),
    Glyph(u8),
    OpenVariation,
    CloseVariation,
}

impl Item<'_> {
    pub fn into_owned(self) -> Item<'static> {
        match self {
            Item::Move(text) => Item::Move(text.into_owned().into()),
            Item::Comment(text) => Item::Comment(text.into_owned().into()),
            Item::Glyph(glyph) => Item::Glyph(glyph),
            Item::OpenVariation => Item::OpenVariation,
            Item::CloseVariation => Item::CloseVariation,
        }
    }
}

pub(super) struct Movetext {
    pub draft: Draft,
    /// The move that each open variation stands in for, and where the variation began.
    variations: Vec<(Bookmark, Place)>,
    /// Comments between a variation's bracket and its first move, while that is still to come.
    preface: Option<String>,
    /// The brackets that must close before a variation with a bad move is over.
    skipped_brackets: usize,
}

fn malformed(place: Place, text: &str) -> ReadError {
    ReadError::new(place, Cause::Malformed(text.to_owned()))
}

impl Movetext {
    pub fn new() -> Movetext {
        let draft = Draft::new(Record::default());
        Movetext { draft, variations: Vec::new(), preface: None, skipped_brackets: 0 }
    }

    pub fn is_skipping(&self) -> bool {
        self.skipped_brackets > 0
    }

    /// Adds the move that `text` was read as. A bad one ends a variation, or else the game.
    #[inline]
    pub fn play(
        &mut self,
        mv: Result<Move, NotationError>,
        text: &str,
        place: Place,
    ) -> Result<(), ReadError> {
        let editor = &mut self.draft.editor;
        let Err(cause) = mv.map_err(Cause::Move).and_then(|mv| editor.add_read(mv)) else {
            self.end_preface();
            return Ok(());
        };
        let is_cut = matches!(cause, Cause::Move(_)) && !self.variations.is_empty();
        let fault = ReadError::of_move(place, cause, text, editor);
        if !is_cut {
            return Err(fault);
        }
        self.draft.cut_variation(fault);
        self.skipped_brackets = 1;
        Ok(())
    }

    /// Takes any item but a move that is to be played.
    pub fn add(&mut self, item: &Item<'_>, place: Place) -> Result<(), ReadError> {
        match (item, self.skipped_brackets, &mut self.preface) {
            (Item::OpenVariation, 0, _) => return self.open_variation(place),
            (Item::CloseVariation, 0 | 1, _) => return self.close_variation(place),
            (Item::OpenVariation, _, _) => self.skipped_brackets += 1,
            (Item::CloseVariation, _, _) => self.skipped_brackets -= 1,
            (Item::Comment(text), 0, Some(preface)) => preface.extend([text.trim(), "\n"]),
            (Item::Comment(text), 0, None) => self.draft.editor.add_comment(text),
            (&Item::Glyph(glyph), 0, None) => self.draft.editor.add_glyph(glyph),
            _ => {}
        }
        Ok(())
    }

    fn open_variation(&mut self, place: Place) -> Result<(), ReadError> {
        if self.variations.len() >= MAX_NESTING {
            return Err(ReadError::new(place, Cause::TooDeep));
        }
        let replaced = if self.preface.is_some() { None } else { self.draft.editor.leave() };
        let replaced = replaced.ok_or_else(|| malformed(place, "a variation follows no move"))?;
        self.variations.push((replaced, place));
        self.preface = Some(String::new());
        Ok(())
    }

    fn close_variation(&mut self, place: Place) -> Result<(), ReadError> {
        let (replaced, _) =
            self.variations.pop().ok_or_else(|| malformed(place, "a ) closes no variation"))?;
        self.draft.editor.resume(replaced);
        self.skipped_brackets = 0;
        self.end_preface();
        Ok(())
    }

    #[inline]
    fn end_preface(&mut self) {
        if let Some(preface) = self.preface.take() {
            self.draft.editor.add_comment(&preface);
        }
    }

    pub fn finish(self, ending: Result<(), ReadError>) -> Result<Record, ReadError> {
        let unclosed = |&(_, place): &_| Err(malformed(place, "a variation is not closed"));
        self.draft.finish(ending.and_then(|()| self.variations.last().map_or(Ok(()), unclosed)))
    }
}
