//! Finding the fields of each block in a text or a web page.

use std::io::Read;

use super::read::{self, Field};
use super::{CLOSING, find, starts_with};
use crate::xiangqi::record::lines::{Line, Lines};
use crate::xiangqi::record::{Cause, MAX_GAME_BYTES, ReadError, Record};

const OPENING: &str = "[DhtmlXQ";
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
}

#[derive(Default)]
struct Block {
    fields: Vec<Field>,
    /// A field whose closing tag is still to come.
    open: Option<Field>,
}

impl Games {
    pub fn new(is_page: bool) -> Games {
        Games { is_page }
    }

    pub fn next(&self, lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
        let (mut block, mut size) = (Block::default(), 0);
        loop {
            let line = lines.line();
            let unread = block.scan(line);
            size += line.text.len() - unread.unwrap_or(0) + 1;
            if size > MAX_GAME_BYTES {
                let error = ReadError::new(line.place, Cause::TooLarge);
                lines.close();
                return Err(error);
            }
            lines.keep(unread.unwrap_or(0));
            if unread.is_some() || !lines.advance()? {
                break;
            }
        }
        if let Some(field) = block.open {
            let error = ReadError::new(field.place, Cause::Truncated("a field's closing tag"));
            return Err(match read::record(&block.fields) {
                Ok(partial) => error.with_partial(partial),
                Err(_) => error,
            });
        }
        if self.is_page {
            block.fields.iter_mut().for_each(|field| field.value = unescaped(&field.value));
        }
        (!block.fields.is_empty()).then(|| read::record(&block.fields)).transpose()
    }
}

impl Block {
    /// Takes in the fields of a line. If the block ends on it, returns the bytes after the end.
    fn scan(&mut self, line: Line<'_>) -> Option<usize> {
        let mut rest = line.text;
        loop {
            if let Some(field) = &mut self.open {
                let Some(end) = find(rest, CLOSING) else {
                    field.value.extend([rest, "\n"]);
                    return None;
                };
                field.value += &rest[..end];
                rest = &rest[end..];
                self.fields.extend(self.open.take());
            }
            rest = &rest[rest.find('[')? + 1..];
            let Some(end) = rest.bytes().take(LONGEST_MARKUP).position(|byte| byte == b']') else {
                continue;
            };
            let markup = rest[..end].to_ascii_lowercase();
            if let Some(name) = markup.strip_prefix("dhtmlxq_") {
                let (name, place) = (name.to_owned(), line.place);
                self.open = Some(Field { name, value: String::new(), place });
                rest = &rest[end + 1..];
            } else if ["dhtmlxq", "dhtmlxqiframe"].contains(&markup.trim_start_matches('/'))
                && !self.fields.is_empty()
            {
                return Some(rest.len() - end - 1);
            }
        }
    }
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
