//! The XML database of the Renju International Federation: tables, and games that refer to them.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::reader::LineCounter;
use super::{Cause, MAX_GAME_BYTES, Place, ReadError, Record, list, tags};
use crate::game::{GameResult, Side};
use crate::gomoku::{Rule, Size};

type Attributes = HashMap<String, String>;

const TABLES: [&str; 4] = ["player", "tournament", "rule", "opening"];

pub(super) fn has_signature(start: &str) -> bool {
    start.trim_start().starts_with('<') && start.contains("<database")
}

fn text_of(raw: &str) -> String {
    unescape(raw).map_or_else(|_| raw.to_owned(), String::from)
}

fn attributes(element: &BytesStart<'_>) -> Attributes {
    let mut all = element.attributes();
    let pairs = all.with_checks(false).flatten();
    pairs.map(|pair| (pair.key.as_ref().to_owned(), text_of(&pair.value))).collect()
}

/// The rows of the tables, which may come after the games, and where each game is.
#[derive(Default)]
struct Index {
    rows: HashMap<(&'static str, String), Attributes>,
    games: Vec<Range<usize>>,
}

impl Index {
    /// An error comes with its offset.
    fn fill(&mut self, text: &str) -> Result<(), (usize, Cause)> {
        let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
        loop {
            let start = reader.buffer_position() as usize;
            let fault = |error: quick_xml::Error| (start, Cause::Malformed(error.to_string()));
            let event = reader.read_event().map_err(fault)?;
            let is_open = matches!(event, Event::Start(_));
            match event {
                Event::Start(game) | Event::Empty(game) if game.name().as_ref() == "game" => {
                    if is_open {
                        reader.read_to_end(game.name()).map_err(fault)?;
                    }
                    self.games.push(start..reader.buffer_position() as usize);
                }
                Event::Start(row) | Event::Empty(row) => {
                    depth += usize::from(is_open);
                    let Some(table) = TABLES.into_iter().find(|&t| t == row.name().as_ref()) else {
                        continue;
                    };
                    let mut row = attributes(&row);
                    self.rows.insert((table, row.remove("id").unwrap_or_default()), row);
                }
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof if depth > 0 => return Err((start, Cause::Truncated("</database>"))),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn describe(&self, game: &Attributes, record: &mut Record) {
        let own = |name: &str| game.get(name).map_or("", |value| value.trim());
        let field = |table: &'static str, reference: &str, name: &str| {
            let row = self.rows.get(&(table, own(reference).to_owned()));
            row.and_then(|row| row.get(name)).map_or("", String::as_str)
        };
        for (tag, side) in [("Black", "black"), ("White", "white")] {
            record.set_tag(tag, &["name", "surname"].map(|f| field("player", side, f)).join(" "));
        }
        record.set_tag("Event", field("tournament", "tournament", "name"));
        record.set_tag("Date", field("tournament", "tournament", "start"));
        record.set_tag("Opening", field("opening", "opening", "name"));
        for (tag, name) in [("Round", "round"), ("Swaps", "swap"), ("Fifths", "alt")] {
            record.set_tag(tag, own(name));
        }
        let rule = field("rule", "rule", "name");
        tags::state_rule(record, rule);
        let is_gomoku = rule.to_ascii_lowercase().contains("gomoku");
        record.set_rule(record.rule().or(Some(if is_gomoku {
            Rule::ExactFive
        } else {
            Rule::Renju
        })));
        record.set_result(match own("bresult").replace(',', ".").parse::<f32>() {
            Ok(1.0) => Some(GameResult::Win(Side::First)),
            Ok(0.5) => Some(GameResult::Draw),
            Ok(0.0) => Some(GameResult::Win(Side::Second)),
            _ => None,
        });
    }

    /// `text` is one well-formed `game` element.
    fn game(&self, text: &str, place: Place) -> Result<Record, ReadError> {
        if text.len() > MAX_GAME_BYTES {
            return Err(ReadError::new(place, Cause::TooLarge(MAX_GAME_BYTES)));
        }
        let mut editor = Record::new(Size::default()).edit();
        let (mut reader, mut moves, mut content) =
            (quick_xml::Reader::from_str(text), None, String::new());
        while let Some(event) = reader.read_event().ok().filter(|event| *event != Event::Eof) {
            match event {
                Event::Start(game) | Event::Empty(game) if game.name().as_ref() == "game" => {
                    self.describe(&attributes(&game), &mut editor.record);
                }
                Event::Start(_) => content.clear(),
                Event::Text(part) => content += &part,
                Event::CData(part) => content += &part,
                Event::GeneralRef(name) => content += &text_of(&format!("&{};", &*name)),
                Event::End(end) => match (end.name().as_ref(), std::mem::take(&mut content)) {
                    ("move", text) => moves = Some(text),
                    ("info", text) => editor.add_comment(&text),
                    _ => {}
                },
                _ => {}
            }
        }
        list::read_moves(editor.finish(), &moves.unwrap_or_default(), place)
    }
}

pub(super) fn games(text: String) -> impl Iterator<Item = Result<Record, ReadError>> {
    let (mut index, mut lines) = (Index::default(), LineCounter::default());
    // The XML reader would not count a mark in its offsets.
    let text = text.replace('\u{feff}', "");
    let ending = index.fill(&text).err().map(|(offset, cause)| {
        Err(ReadError::new(LineCounter::default().place(&text, offset), cause))
    });
    let games = std::mem::take(&mut index.games).into_iter();
    games.map(move |at| index.game(&text[at.clone()], lines.place(&text, at.start))).chain(ending)
}
