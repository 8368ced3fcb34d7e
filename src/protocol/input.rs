//! Reading lines of bounded length from bytes that may be anything.

use std::io::{self, BufRead};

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
    pub bytes: Vec<u8>,
}

/// The next line, or `None` at the end of input. CR and LF each end one, so CRLF adds an empty line.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    loop {
        let buffer = match input.fill_buf() {
            Ok([]) if bytes.is_empty() => return Ok(None),
            Ok(buffer) => buffer,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let length = end.unwrap_or(buffer.len());
        // One byte past the limit is kept, to show that it was passed.
        bytes.extend_from_slice(&buffer[..length.min(MAX_LINE_BYTES + 1 - bytes.len())]);
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            break;
        }
    }
    let fault = if bytes.len() > MAX_LINE_BYTES {
        Some(LineFault::TooLong)
    } else {
        str::from_utf8(&bytes).err().map(|_| LineFault::NotUtf8)
    };
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(Line { text, fault, bytes }))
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
        for ending in ["\n", "\r"] {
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
