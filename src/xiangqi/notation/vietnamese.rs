//! Vietnamese moves. They have WXF's grammar, with other letters and signs.

use arrayvec::ArrayVec;

use super::relative::Relative;
use super::spelling::Spelling;

/// Reads `P2-5`, `Tg5.1`, `Xt/2` (front), `Bs7.1` or `B7s.1` (rear, on file 7) and `B27-8` (second).
#[inline]
pub(super) fn parse(spelling: &Spelling) -> Option<Relative> {
    let &[letter, ref subject @ .., direction, number] = &spelling.ascii[..] else { return None };
    let direction = match direction {
        b'=' if spelling.has_dot => b'+',
        b'-' => b'=',
        b'/' => b'-',
        _ => return None,
    };
    let (role, subject) = match (letter.to_ascii_uppercase(), subject) {
        (b'T', [b'g' | b'G', rest @ ..]) => (b'K', rest),
        (b'P', [b'h' | b'H', rest @ ..]) | (b'P', rest) => (b'C', rest),
        (b'S', _) => (b'A', subject),
        (b'T' | b'V', _) => (b'E', subject),
        (b'M', _) => (b'H', subject),
        (b'X', _) => (b'R', subject),
        (b'B', _) => (b'P', subject),
        _ => return None,
    };
    let mut wxf = ArrayVec::<u8, 5>::new();
    match *subject {
        [file @ b'1'..=b'9'] => wxf.extend([role, file]),
        [word] => wxf.extend([role, place(word)?]),
        [ordinal @ b'1'..=b'5', file @ b'1'..=b'9'] => wxf.extend([ordinal, role, file]),
        [word, file @ b'1'..=b'9'] | [file, word] => wxf.extend([place(word)?, role, file]),
        _ => return None,
    }
    wxf.extend([direction, number]);
    Relative::parse(&wxf)
}

/// Trước, giữa and sau, as WXF's signs.
fn place(letter: u8) -> Option<u8> {
    match letter.to_ascii_lowercase() {
        b't' => Some(b'+'),
        b'g' => Some(b'='),
        b's' => Some(b'-'),
        _ => None,
    }
}
