//! The tokens of a line of moves.

use super::MARKS;
use super::header::{self, Tag, strip};
use crate::game::GameResult;
use crate::xiangqi::record::tags::{self, fold, folded};

pub(super) enum Token<'a> {
    /// A move number, and whether a dot follows it.
    Number(&'a str, bool),
    /// What ought to be a move.
    Word(&'a str),
    Glyph(u8),
    Result(Option<GameResult>),
    OpenVariation,
    CloseVariation,
    OpenComment(Bracket),
    /// A whole comment.
    Comment(&'a str),
    Tag(Tag),
    /// WXF's `START{`.
    Start,
    /// WXF's `}END`.
    End,
    /// Dots, a footnote's number, or a sign for check or for who stands better.
    Noise,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bracket {
    Brace,
    WideBrace,
    SlashStar,
}

impl Bracket {
    /// The comment on this line, and the rest of the line if the comment ends on it.
    pub fn split(self, text: &str) -> (&str, Option<&str>) {
        let parts = match self {
            Bracket::Brace => text.split_once('}'),
            Bracket::WideBrace => text.split_once(['}', '｝']),
            Bracket::SlashStar => text.split_once("*/").or_else(|| text.split_once("＊／")),
        };
        parts.map_or((text, None), |(comment, rest)| (comment, Some(rest)))
    }
}

#[inline]
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\0' | '\x1a' | '\u{feff}' | '\u{200b}' | ',' | '，' | '、')
}

#[inline]
pub(super) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

#[inline]
fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !belongs(fold(character))).unwrap_or(text.len()))
}

#[inline]
fn split_word(text: &str) -> (&str, &str) {
    let ends = |c| is_blank(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '!' | '?');
    split_while(text, |character| !ends(character))
}

/// The first token of `text`, which starts with no blank, and the text after it.
#[inline]
pub(super) fn first(text: &str) -> Option<(Token<'_>, &str)> {
    let mut characters = text.chars();
    let (start, after) = (characters.next()?, characters.as_str());
    if let Some(length) = chinese_move(start, after) {
        let (word, rest) = text.split_at(start.len_utf8() + length);
        return Some((Token::Word(word), rest.trim_start_matches(['+', '#'])));
    }
    Some(match fold(start) {
        '0'..='9' => numeral(text),
        '(' => (Token::OpenVariation, after),
        ')' => (Token::CloseVariation, after),
        '{' if start == '{' => (Token::OpenComment(Bracket::Brace), after),
        '{' => (Token::OpenComment(Bracket::WideBrace), after),
        '/' if let Some(rest) = strip(after, '*') => (Token::OpenComment(Bracket::SlashStar), rest),
        '}' if let Some(rest) = keyword(after, "END") => (Token::End, rest),
        'S' | 's' if let Some(rest) = keyword(text, "START{") => (Token::Start, rest),
        '[' if let Some((tag, rest)) = header::tag(text) => (Token::Tag(tag), rest),
        // Chinese prose puts a full-width semicolon between moves.
        ';' if start != ';' && starts_with_move(trim_start(after)) => (Token::Noise, after),
        ';' => (Token::Comment(after), ""),
        '.' | '①'..='⑳' => (Token::Noise, after),
        '!' | '?' => {
            let (marks, rest) = split_while(text, |c| c == '!' || c == '?');
            let marks: String = marks.chars().take(2).map(fold).collect();
            let glyph = MARKS.iter().position(|&known| known == marks).unwrap_or(0);
            (Token::Glyph(glyph as u8 + 1), rest)
        }
        '$' => {
            let (digits, rest) = split_while(after, |c| c.is_ascii_digit());
            let word = Token::Word(&text[..text.len() - rest.len()]);
            (folded(digits).parse().map_or(word, Token::Glyph), rest)
        }
        symbol => {
            let (word, rest) = text.split_at(text.len() - split_word(after).1.len());
            if symbol.is_ascii_alphabetic() {
                return Some((Token::Word(word.trim_end_matches(|c| fold(c) == '.')), rest));
            }
            let signs = ["+", "#", "=", "+-", "-+", "+/-", "-/+", "+=", "=+", "±", "∓", "∞"];
            let is_sign = word.len() < 10 && signs.contains(&&*folded(word));
            let other = if is_sign { Token::Noise } else { Token::Word(word) };
            (tags::result(word).map_or(other, Token::Result), rest)
        }
    })
}

/// A shortcut through most of a file: the next move and the text after it, if the move has its
/// usual form and only spaces and a number other than 1 come before it.
#[inline]
pub(super) fn plain_move(text: &str) -> Option<(&str, &str)> {
    let mut text = text.trim_ascii_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 0 {
        let is_number = digits < 4 && !text.starts_with("1.");
        text = text[digits..].strip_prefix('.').filter(|_| is_number)?.trim_ascii_start();
    }
    let length = match text.as_bytes() {
        [
            b'A'..=b'Z' | b'a'..=b'z',
            b'0'..=b'9',
            b'a'..=b'i' | b'+' | b'-' | b'=',
            b'0'..=b'9',
            ..,
        ] => 4,
        [b'A'..=b'I', b'0'..=b'9', b'-', b'A'..=b'I', b'0'..=b'9', ..] => 5,
        [0xe0..=0xef, ..] if matches!(text.get(6..9), Some("平" | "进" | "退" | "進")) => 12,
        _ => return None,
    };
    let (word, rest) = text.split_at_checked(length)?;
    let is_move = length < 12 || word.starts_with(is_chinese_subject);
    (is_move && matches!(rest.as_bytes(), [] | [b' ', ..])).then_some((word, rest))
}

pub(super) fn all(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let token;
        (token, line) = first(trim_start(line))?;
        Some(token)
    })
}

fn starts_with_move(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(|start| {
        fold(start).is_ascii_digit() || chinese_move(start, characters.as_str()).is_some()
    })
}

/// What follows `keyword`, which may have any letter case and blanks inside.
fn keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    keyword.chars().try_fold(text, |rest, wanted| {
        rest.trim_start().strip_prefix(|c| fold(c).eq_ignore_ascii_case(&wanted))
    })
}

/// Whether a Chinese move can begin so.
#[inline]
pub(super) fn is_chinese_subject(character: char) -> bool {
    #[rustfmt::skip]
    let is_subject = matches!(character,
        '车' | '車' | '俥' | '伡' | '马' | '馬' | '傌' | '㐷' | '炮' | '砲' | '包' | '兵' | '卒'
        | '仕' | '士' | '相' | '象' | '帅' | '帥' | '将' | '將'
        | '前' | '中' | '后' | '後' | '一' | '二' | '三' | '四' | '五');
    is_subject
}

/// The bytes after `start` that complete a Chinese move. Such a move ends one character after its
/// direction, so it needs no space behind it and may have spaces inside.
#[inline]
fn chinese_move(start: char, after: &str) -> Option<usize> {
    if !is_chinese_subject(start) {
        return None;
    }
    let is_direction = |c| matches!(c, '进' | '進' | '退' | '平' | '上' | '下');
    let mut symbols = after.char_indices().filter(|(_, c)| !c.is_whitespace()).skip(1);
    symbols.by_ref().take(2).find(|&(_, c)| is_direction(c))?;
    symbols.next().map(|(at, number)| at + number.len_utf8())
}

/// A move number, a result, or a WXF pawn move such as `13+1` or `27.8`.
#[inline]
fn numeral(text: &str) -> (Token<'_>, &str) {
    let (digits, after) = split_while(text, |c| c.is_ascii_digit());
    let mut symbols = after.chars().map(fold);
    if let (Some(sign), Some('0'..='9')) = (symbols.next(), symbols.next()) {
        let (word, rest) = split_word(text);
        if let Some(result) = tags::result(word) {
            return (Token::Result(result), rest);
        }
        if sign != '.' || (digits.chars().count(), word.chars().take(5).count()) == (2, 4) {
            let is_number = is_blank(sign) || !sign.is_ascii() || sign.is_ascii_alphabetic();
            if !is_number && !"(){".contains(sign) {
                return (Token::Word(word), rest);
            }
        }
    }
    let (dots, rest) = split_while(after, |c| c == '.' || c == ':');
    (Token::Number(digits, !dots.is_empty() || after.starts_with('、')), rest)
}
