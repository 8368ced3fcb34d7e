//! Finding the fields of each block in a text or a web page.

use std::io::Read;

use super::read::{self, Field};
use super::{CLOSING, find, starts_with};
use crate::xiangqi::record::lines::{Line, Lines};
use crate::xiangqi::record::{Cause, MAX_GAME_BYTES, Place, ReadError, Record};

const OPENING: &str = "[DhtmlXQ";
const WRAPPERS: [&str; 2] = ["dhtmlxq", "dhtmlxqiframe"];
const LONGEST_MARKUP: usize = 64;

pub(in crate::xiangqi::record) fn has_markup(line: &str) -> bool {
    find(line, OPENING).is_some()
}

pub(in crate::xiangqi::record) fn is_page(start: &str) -> bool {
    let start = start.trim_start_matches('\u{feff}').trim_start();
    start.strip_prefix('<').is_some_and(|tag| {
        ["!", "?xml", "html", "head", "body", "meta", "div", "p>", "pre", "script"]
            .iter()
            .any(|name| starts_with(tag, name))
    })
}

pub(in crate::xiangqi::record) struct Games {
    is_page: bool,
    /// What has been seen of the next block.
    block: Block,
}

#[derive(Default)]
struct Block {
    fields: Vec<Field>,
    /// A field whose closing tag is still to come.
    open: Option<Field>,
    /// Whether `[DhtmlXQ]` has come, and `[/DhtmlXQ]` not yet. Bare fields need neither.
    awaits_end: bool,
    /// A field that lost its closing tag, and may have lost more.
    unclosed: Option<Place>,
}

impl Games {
    pub fn new(is_page: bool) -> Games {
        Games { is_page, block: Block::default() }
    }

    pub fn next(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
        let (mut block, mut size) = (std::mem::take(&mut self.block), 0);
        loop {
            let line = lines.line();
            let unread = block.scan(line, &mut self.block);
            size += line.text.len() - unread.unwrap_or(0) + 1;
            if size > MAX_GAME_BYTES {
                let error = ReadError::new(line.place, Cause::TooLarge);
                self.block = Block::default();
                lines.close();
                return Err(error);
            }
            lines.keep(unread.unwrap_or(0));
            if unread.is_some() || !lines.advance()? {
                break;
            }
        }
        let fault = block.fault(lines.line().place);
        block.fields.extend(block.open);
        if block.fields.is_empty() {
            return Ok(None);
        }
        if self.is_page {
            block.fields.iter_mut().for_each(|field| field.value = unescaped(&field.value));
        }
        let game = read::record(&block.fields);
        match fault {
            Some(fault) => Err(fault.with_partial_of(game)),
            None => game.map(Some),
        }
    }
}

impl Block {
    fn fault(&self, end: Place) -> Option<ReadError> {
        let (place, cause) = match (&self.open, self.unclosed) {
            (Some(field), _) => (field.place, Cause::Truncated("a field's closing tag")),
            (None, Some(place)) => (place, Cause::Damaged("a field's closing tag")),
            (None, None) if self.awaits_end => (end, Cause::Truncated("[/DhtmlXQ]")),
            (None, None) => return None,
        };
        Some(ReadError::new(place, cause))
    }

    /// Takes in the fields of a line. If the block ends on it, returns the bytes after the end.
    fn scan(&mut self, line: Line<'_>, next: &mut Block) -> Option<usize> {
        let mut rest = line.text;
        loop {
            if let Some(field) = &mut self.open {
                let Some(end) = find(rest, CLOSING) else {
                    field.value.extend([rest, "\n"]);
                    return None;
                };
                field.value += &rest[..end];
                rest = &rest[end..];
                if self.close_field(&markup(&rest[1..]).unwrap_or_default(), line.place, next) {
                    return Some(rest.len());
                }
            }
            rest = &rest[rest.find('[')? + 1..];
            let Some(markup) = markup(rest) else { continue };
            let after = &rest[markup.len() + 1..];
            if let Some(name) = markup.strip_prefix("dhtmlxq_") {
                let (name, place) = (name.to_owned(), line.place);
                self.open = Some(Field { name, value: String::new(), place });
                rest = after;
            } else if WRAPPERS.contains(&markup.trim_start_matches('/')) {
                let is_opening = !markup.starts_with('/');
                if !self.fields.is_empty() {
                    self.awaits_end &= is_opening;
                    next.awaits_end = is_opening;
                    return Some(after.len());
                }
                self.awaits_end = is_opening;
            }
        }
    }

    /// Ends the open field at the markup `closing`. If that belongs to a field which began inside
    /// this one, the two are parted. Returns whether the second is of the `next` block.
    fn close_field(&mut self, closing: &str, place: Place, next: &mut Block) -> bool {
        let Some(mut field) = self.open.take() else { return false };
        let name = closing.strip_prefix("/dhtmlxq_").filter(|&name| name != field.name);
        let opening = name.map(|name| format!("{OPENING}_{name}]"));
        let start = opening.as_ref().and_then(|opening| find(&field.value, opening));
        let (Some(name), Some(opening), Some(start)) = (name, opening, start) else {
            self.fields.push(field);
            return false;
        };
        let value = field.value[start + opening.len()..].to_owned();
        let inner = Field { name: name.to_owned(), value, place };
        field.value.truncate(start);
        self.unclosed = Some(field.place);
        let next_block = WRAPPERS.iter().find_map(|name| find(&field.value, &format!("[{name}]")));
        field.value.truncate(next_block.unwrap_or(start));
        self.fields.push(field);
        match next_block {
            Some(_) => *next = Block { fields: vec![inner], awaits_end: true, ..Block::default() },
            None => self.fields.push(inner),
        }
        next_block.is_some()
    }
}

/// What stands before the next `]`, in lower case.
fn markup(text: &str) -> Option<String> {
    let end = text.bytes().take(LONGEST_MARKUP).position(|byte| byte == b']')?;
    Some(text[..end].to_ascii_lowercase())
}

fn unescaped(html: &str) -> String {
    const ENTITIES: [(&str, &str); 9] = [
        ("<br>", "\n"),
        ("<br/>", "\n"),
        ("<br />", "\n"),
        ("&nbsp;", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    ENTITIES.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}
