//! The syntax of SGF.

use crate::gomoku::record::Cause;
use crate::record::excerpt;

/// One value of a property. A property with several gives a token for each.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// Empty for a further value of the same property.
    pub name: &'a str,
    /// With its escapes.
    pub raw: &'a str,
}

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Value(Value<'a>),
}

/// The token at the start of `text`, and the text after it.
pub(super) fn split_token(text: &str) -> Result<(Token<'_>, &str), Cause> {
    let unclosed = || Cause::Truncated("the game's closing )");
    let token = match text.bytes().next().ok_or_else(unclosed)? {
        b'(' => Token::Open,
        b')' => Token::Close,
        b';' => Token::Node,
        _ => {
            let name = &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()];
            let Some(rest) = text[name.len()..].trim_start().strip_prefix('[') else {
                let found = excerpt(text);
                return Err(Cause::Malformed(format!("expected a property, found {found:?}")));
            };
            let (raw, rest) =
                split_at_unescaped(rest, b']').ok_or(Cause::Truncated("a closing ]"))?;
            return Ok((Token::Value(Value { name, raw }), rest));
        }
    };
    Ok((token, &text[1..]))
}

pub(super) fn split_at_unescaped(raw: &str, separator: u8) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let at = raw.bytes().position(|byte| {
        let is_found = byte == separator && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_found
    })?;
    Some((&raw[..at], &raw[at + 1..]))
}

/// A backslash keeps the next character, but removes a line break.
pub(super) fn unescaped(raw: &str) -> String {
    let (mut text, mut letters) = (String::with_capacity(raw.len()), raw.chars().peekable());
    while let Some(letter) = letters.next() {
        match if letter == '\\' { letters.next() } else { Some(letter) } {
            Some(end @ ('\n' | '\r')) if letter == '\\' => {
                letters.next_if(|&other| other != end && matches!(other, '\n' | '\r'));
            }
            kept => text.extend(kept),
        }
    }
    text
}

/// Old files pad a name with small letters, as in `AddBlack`.
pub(super) fn property_name(written: &str) -> String {
    match written.contains(|letter: char| letter.is_ascii_uppercase()) {
        true => written.chars().filter(|letter| !letter.is_ascii_lowercase()).collect(),
        false => written.to_ascii_uppercase(),
    }
}
