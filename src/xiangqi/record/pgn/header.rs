//! What comes before the moves: PGN tags, WXF keywords, and a bare FEN.

use super::tokens::trim_start;
use crate::xiangqi::record::tags::{self, fold, folded};

const LONGEST_NAME: usize = 40;

pub(super) struct Tag {
    pub name: String,
    pub value: String,
}

impl Tag {
    pub fn new(name: &str, value: &str) -> Tag {
        Tag { name: name.to_owned(), value: value.to_owned() }
    }
}

pub(in crate::xiangqi::record) fn is_tag_line(line: &str) -> bool {
    tag_name(trim_start(line)).is_some()
}

/// `FORMAT WXF` or `START{`.
pub(in crate::xiangqi::record) fn is_wxf_landmark(line: &str) -> bool {
    let symbols = trim_start(line).chars().take(64).map(fold).filter(|c| !c.is_whitespace());
    let start = symbols.collect::<String>().to_ascii_uppercase();
    start == "FORMATWXF" || start.starts_with("START{")
}

pub(super) fn strip(text: &str, symbol: char) -> Option<&str> {
    text.strip_prefix(|own| fold(own) == symbol)
}

/// The name, and what follows it. A value needs no quotes after a well-known name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = strip(text, '[')?.trim_start();
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(fold(c), '_' | '-');
    let (end, _) = text.char_indices().take(LONGEST_NAME + 1).find(|&(_, c)| !is_in_name(c))?;
    let (name, rest) = (&text[..end], text[end..].trim_start());
    let is_tag = end > 0 && (strip(rest, '"').is_some() || tags::known(&folded(name)).is_some());
    is_tag.then_some((name, rest))
}

pub(super) fn is_tag_name(name: &str) -> bool {
    folded(name) == name && tag_name(&format!("[{name} \"")).is_some_and(|(read, _)| read == name)
}

/// The tag that `text` starts with, and the rest of the line.
pub(super) fn tag(text: &str) -> Option<(Tag, &str)> {
    let (name, rest) = tag_name(text)?;
    let (value, rest) = match strip(rest, '"') {
        Some(quoted) => quoted_value(quoted),
        None => rest.split_once(|c| fold(c) == ']').unwrap_or((rest, "")),
    };
    let value = match value.strip_prefix('\'').and_then(|value| value.strip_suffix('\'')) {
        Some(inner) if !text.contains('"') => inner,
        _ => value,
    };
    Some((Tag { name: folded(name), value: unescaped(value) }, rest))
}

/// Values hold bare quotes, so only a quote before a bracket can end one.
fn quoted_value(text: &str) -> (&str, &str) {
    let mut last_end = None;
    for (at, quote) in text.match_indices(|c| fold(c) == '"') {
        let Some(rest) = strip(text[at + quote.len()..].trim_start(), ']') else { continue };
        last_end = Some((&text[..at], rest));
        let is_escaped =
            text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        let ends_here = |next: char| next.is_whitespace() || "[{1".contains(fold(next));
        if !is_escaped && rest.chars().next().is_none_or(ends_here) {
            break;
        }
    }
    last_end.unwrap_or((text.trim_end_matches(|c| matches!(fold(c), '"' | ']' | ' ')), ""))
}

/// A backslash before anything but a quote or a backslash is itself.
fn unescaped(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// The tags on a keyword line of a `.wxf` file. A player is `name ; rating ;;`.
pub(super) fn wxf_keyword(line: &str) -> Option<Vec<Tag>> {
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = folded(word);
    let is_capitals = word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let name = tags::known(&word).or(is_capitals.then_some(&word))?;
    let tag = |name: String, value: &str| Tag { name, value: value.trim().to_owned() };
    Some(match name {
        "START" => return None,
        "Red" | "Black" => {
            let parts = ["", "Elo"].iter().zip(value.split(|c| fold(c) == ';'));
            parts.map(|(suffix, part)| tag(format!("{name}{suffix}"), part)).collect()
        }
        _ => vec![tag(name.to_owned(), value)],
    })
}

/// The FEN at the start of a bare list, and the rest of the line. It may be dressed as an engine's
/// `position` command, whose `startpos` gives an empty FEN.
pub(super) fn bare_fen(line: &str) -> Option<(&str, &str)> {
    fn word(text: &str) -> (&str, &str) {
        let text = text.trim_start();
        text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
    }
    let skip = |text, keyword: &str| match word(text) {
        (first, rest) if first.trim_end_matches([':', '：']).eq_ignore_ascii_case(keyword) => rest,
        _ => text,
    };
    let start = skip(skip(line, "position"), "fen");
    let (board, mut rest) = word(start);
    if board.eq_ignore_ascii_case("startpos") {
        return Some(("", skip(rest, "moves")));
    }
    let is_in_board = |c: char| fold(c).is_ascii_alphanumeric() || fold(c) == '/';
    if board.chars().filter(|&c| fold(c) == '/').count() < 7 || !board.chars().all(is_in_board) {
        return None;
    }
    for _ in 0..5 {
        let (field, after) = word(rest);
        let is_field = field.chars().count() == 1 || field.chars().all(char::is_numeric);
        rest = if is_field { after } else { rest };
    }
    Some((&start[..start.len() - rest.len()], skip(rest, "moves")))
}
