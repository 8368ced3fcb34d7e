//! The Smart Game Format.

mod read;
mod tokens;
mod write;

pub(super) use read::Games;

use super::Record;
use crate::game::{GameResult, Side};

/// Each property about the whole game, and its tag. The last two are our own.
const TAGS: [(&str, &str); 21] = [
    ("GN", "Title"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("DT", "Date"),
    ("PC", "Site"),
    ("PB", "Black"),
    ("BR", "BlackRank"),
    ("BT", "BlackTeam"),
    ("PW", "White"),
    ("WR", "WhiteRank"),
    ("WT", "WhiteTeam"),
    ("ON", "Opening"),
    ("TM", "TimeControl"),
    ("OT", "Overtime"),
    ("AN", "Annotator"),
    ("US", "Author"),
    ("SO", "Source"),
    ("CP", "Copyright"),
    ("GC", "Summary"),
    ("SWAPS", "Swaps"),
    ("FIFTHS", "Fifths"),
];

/// The offset of the first `(;`, which may have spaces in it.
fn game_start(text: &str) -> Option<usize> {
    let mut opens = text.match_indices('(').map(|(offset, _)| offset);
    opens.find(|&offset| text[offset + 1..].trim_start().starts_with(';'))
}

/// Text may come before the first game, as in a mail.
pub(super) fn has_signature(start: &str) -> bool {
    game_start(start).is_some_and(|offset| {
        let root = &start[offset..];
        start[..offset].trim().is_empty()
            || ["GM[", "SZ[", "B["].iter().any(|key| root.contains(key))
    })
}

/// Sets the result from the value of `RE`. Words that are not understood are kept in a tag.
fn state_result(record: &mut Record, text: &str) {
    let (winner, reason) = text.split_once('+').unwrap_or((text, ""));
    let result = match winner.trim().to_ascii_lowercase().as_str() {
        "b" | "black" | "1-0" | "黑胜" => Some(GameResult::Win(Side::First)),
        "w" | "white" | "0-1" | "白胜" => Some(GameResult::Win(Side::Second)),
        "0" | "draw" | "1/2-1/2" | "和棋" if reason.is_empty() => Some(GameResult::Draw),
        _ => None,
    };
    record.set_result(result);
    record.set_tag("Termination", if result.is_some() { reason } else { "" });
    record.set_tag("ResultText", if result.is_none() && text.trim() != "?" { text } else { "" });
}
