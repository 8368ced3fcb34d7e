//! Every script reduced to ASCII, so that Chinese and WXF moves share one grammar.

use arrayvec::ArrayVec;

/// The longest move is `Ra10xa1`, and check marks may follow.
const MAX_SYMBOLS: usize = 12;

/// A move without its spaces and closing marks. `+`, `=` and `-` stand for the three directions,
/// and also for front, middle and rear.
pub(super) struct Spelling {
    pub ascii: ArrayVec<u8, MAX_SYMBOLS>,
    pub is_chinese: bool,
    /// Whether a `=` was written as a dot, which in Vietnamese means forward.
    pub has_dot: bool,
}

impl Spelling {
    #[inline]
    pub fn of(text: &str) -> Option<Spelling> {
        let mut spelling = Spelling { ascii: ArrayVec::new(), is_chinese: false, has_dot: false };
        for character in text.chars() {
            if let Some(symbol) = from_chinese(character) {
                spelling.is_chinese = true;
                spelling.ascii.try_push(symbol).ok()?;
            } else if matches!(character, '.' | '．' | '。') {
                spelling.has_dot = true;
                spelling.ascii.try_push(b'=').ok()?;
            } else if !character.is_whitespace() {
                spelling.ascii.try_push(from_latin(character)?).ok()?;
            }
        }
        while let Some(b'+' | b'#' | b'!' | b'?') = spelling.ascii.last() {
            spelling.ascii.pop();
        }
        Some(spelling)
    }
}

#[inline]
fn from_chinese(character: char) -> Option<u8> {
    Some(match character {
        '帅' | '帥' | '将' | '將' => b'K',
        '仕' | '士' => b'A',
        '相' | '象' => b'E',
        '马' | '馬' | '傌' | '㐷' => b'H',
        '车' | '車' | '俥' | '伡' => b'R',
        '炮' | '砲' | '包' => b'C',
        '兵' | '卒' => b'P',
        '进' | '進' | '上' | '前' => b'+',
        '平' | '中' => b'=',
        '退' | '下' | '后' | '後' => b'-',
        '一' => b'1',
        '二' => b'2',
        '三' => b'3',
        '四' => b'4',
        '五' => b'5',
        '六' => b'6',
        '七' => b'7',
        '八' => b'8',
        '九' => b'9',
        _ => return None,
    })
}

#[inline]
fn from_latin(character: char) -> Option<u8> {
    Some(match character {
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '!'..='~' => character as u8,
        '！'..='～' => (character as u32 - '！' as u32) as u8 + b'!',
        _ => return None,
    })
}
