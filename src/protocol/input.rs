//! Reading lines of bounded length from bytes that may be anything.

use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Why a line cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LineFault {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUtf8,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// Without a byte order mark or outer whitespace. After a fault, what could be made out.
    pub text: String,
    pub fault: Option<LineFault>,
}

/// The next line, or `None` at the end of input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let most = MAX_LINE_BYTES + "\r\n".len();
    if input.take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() == most {
        input.skip_until(b'\n')?;
    }
    bytes.pop_if(|last| *last == b'\r');
    let fault = if bytes.len() > MAX_LINE_BYTES {
        Some(LineFault::TooLong)
    } else {
        str::from_utf8(&bytes).err().map(|_| LineFault::NotUtf8)
    };
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(Line { text, fault }))
}

/// The start of `text` in quotes, short and plain enough for an error message.
pub(super) fn quoted(text: &str) -> String {
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(32).collect();
    format!("{start:?}{}", if chars.next().is_some() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_the_next_line_survives() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = format!("{}{ending}next", "x".repeat(MAX_LINE_BYTES + excess));
                let mut input = text.as_bytes();
                let fault = read_line(&mut input).unwrap().unwrap().fault;
                assert_eq!(fault, (excess > 0).then_some(LineFault::TooLong));
                assert_eq!(read_line(&mut input).unwrap().unwrap().text, "next");
                assert_eq!(read_line(&mut input).unwrap(), None);
            }
        }
    }
}
