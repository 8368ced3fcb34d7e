//! Tag names and results as files spell them.

use super::Record;
use crate::game::{GameResult, Side};

/// Names that are written in this letter case, however they were read.
const KNOWN: [&str; 32] = [
    "Game",
    "Title",
    "Subtitle",
    "Event",
    "Site",
    "Date",
    "Round",
    "Table",
    "Red",
    "RedTeam",
    "RedElo",
    "RedTime",
    "Black",
    "BlackTeam",
    "BlackElo",
    "BlackTime",
    "White",
    "Result",
    "FEN",
    "Format",
    "SetUp",
    "Variant",
    "ECCO",
    "Opening",
    "Variation",
    "TimeControl",
    "Termination",
    "Annotator",
    "Author",
    "PlyCount",
    "Generator",
    "ResultText",
];

pub(super) fn known(name: &str) -> Option<&'static str> {
    KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// The ASCII character that a full-width form or a typesetter's variant stands for.
#[inline]
pub(super) fn fold(character: char) -> char {
    match character {
        '\u{a0}' | '\u{3000}' => ' ',
        '\0'..='\u{200f}' => character,
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '。' | '…' => '.',
        '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        '‐'..='―' | '−' => '-',
        _ => character,
    }
}

pub(super) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// What `text` says of the result, or `None` if it is no way to write one.
pub(super) fn result(text: &str) -> Option<Option<GameResult>> {
    let symbols = text.chars().map(fold).filter(|symbol| !symbol.is_whitespace());
    Some(match symbols.take(12).collect::<String>().as_str() {
        "1-0" | "1:0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" | "红方胜" | "紅方勝" => {
            Some(GameResult::Win(Side::First))
        }
        "0-1" | "0:1" | "黑胜" | "黑勝" | "红先负" | "紅先負" | "黑方胜" | "黑方勝" => {
            Some(GameResult::Win(Side::Second))
        }
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "和棋" | "和局" | "红先和" | "紅先和" => {
            Some(GameResult::Draw)
        }
        "*" | "?" | "" | "未知" => None,
        _ => return None,
    })
}

/// The index of a result in XQF's order: unknown, Red, Black, draw.
pub(super) fn result_code(result: Option<GameResult>) -> usize {
    RESULTS.iter().position(|&listed| listed == result).unwrap_or(0)
}

pub(super) const RESULTS: [Option<GameResult>; 4] = [
    None,
    Some(GameResult::Win(Side::First)),
    Some(GameResult::Win(Side::Second)),
    Some(GameResult::Draw),
];

/// Sets the result from a tag. Words that are not understood are kept in a tag of their own.
pub(super) fn state_result(record: &mut Record, text: &str) {
    match result(text) {
        Some(result) => record.set_result(result),
        None => record.set_tag("ResultText", text),
    }
}
