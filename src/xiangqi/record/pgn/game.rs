//! One game, built from its tags and moves.

use super::GAME;
use super::doubt::{self, Backlog};
use super::header::Tag;
use super::movetext::{Item, Movetext};
use crate::game::GameResult;
use crate::xiangqi::notation::{Dialect, Reading};
use crate::xiangqi::record::tags::{self, folded};
use crate::xiangqi::record::{Cause, MAX_TAGS, Place, ReadError, Record};

pub(super) struct Game {
    movetext: Movetext,
    dialect: Dialect,
    backlog: Backlog,
    /// It counts those in the backlog too.
    open_variations: usize,
    has_start: bool,
}

impl Game {
    pub fn new() -> Game {
        Game {
            movetext: Movetext::new(),
            dialect: Dialect::default(),
            backlog: Backlog::default(),
            open_variations: 0,
            has_start: true,
        }
    }

    pub fn is_in_variation(&self) -> bool {
        self.open_variations > 0
    }

    pub fn record(&mut self) -> &mut Record {
        &mut self.movetext.draft.editor.record
    }

    /// A FEN only before the first move.
    pub fn tag(&mut self, Tag { name, value }: &Tag, place: Place) -> Result<(), ReadError> {
        let (editor, value) = (&mut self.movetext.draft.editor, value.trim());
        let record = &mut editor.record;
        let name = match tags::known(name).unwrap_or(name) {
            "FEN" if !value.is_empty() => {
                let start = folded(value).parse().inspect_err(|_| self.has_start = false);
                editor.set_start(start.map_err(|e| ReadError::new(place, Cause::Start(e)))?);
                return Ok(());
            }
            "Result" => {
                tags::state_result(record, value);
                return Ok(());
            }
            "Format" if folded(value).eq_ignore_ascii_case("Vietnamese") => {
                self.dialect.is_vietnamese = Some(true);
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

    /// The `Result` tag counts if there are both.
    pub fn result(&mut self, result: Option<GameResult>) {
        let record = self.record();
        record.set_result(record.result().or(result));
    }

    #[inline(always)]
    pub fn add(&mut self, item: Item<'_>, place: Place) -> Result<(), ReadError> {
        match item {
            Item::OpenVariation => self.open_variations += 1,
            Item::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        if self.backlog.items.is_empty() {
            let Some(text) = self.due_move(&item) else { return self.movetext.add(&item, place) };
            let readings = self.dialect.read(self.movetext.draft.editor.position(), text);
            if !doubt::is_doubtful(&readings) {
                return self.play(readings.0, text, place);
            }
        }
        if self.backlog.push(item, place) { self.catch_up(1) } else { Ok(()) }
    }

    #[inline]
    fn due_move<'a>(&self, item: &'a Item<'_>) -> Option<&'a str> {
        match item {
            Item::Move(text) if !self.movetext.is_skipping() => Some(text),
            _ => None,
        }
    }

    #[inline]
    fn play(&mut self, reading: Reading, text: &str, place: Place) -> Result<(), ReadError> {
        if reading.mv.is_ok() {
            self.dialect = reading.dialect;
        }
        self.movetext.play(reading.mv, text, place)
    }

    /// Adds the first `count` items of the backlog.
    fn catch_up(&mut self, count: usize) -> Result<(), ReadError> {
        let added = (0..count).try_for_each(|_| {
            let Some((item, place)) = self.backlog.items.pop_front() else { return Ok(()) };
            let Some(text) = self.due_move(&item) else { return self.movetext.add(&item, place) };
            let position = self.movetext.draft.editor.position();
            let readings = self.dialect.read(position, text);
            let reading = match doubt::is_doubtful(&readings) {
                true => self.backlog.settle(position, readings),
                false => readings.0,
            };
            self.play(reading, text, place)
        });
        added.inspect_err(|_| self.backlog.items.clear())
    }

    /// `ending` is why the text stopped.
    pub fn finish(mut self, ending: Result<(), ReadError>) -> Result<Record, ReadError> {
        match ending {
            Err(error) if !self.has_start => Err(error),
            _ => {
                let ending = self.catch_up(self.backlog.items.len()).and(ending);
                self.movetext.finish(ending)
            }
        }
    }
}
