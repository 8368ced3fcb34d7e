//! A stream of bytes as lines of text, in constant memory.

use std::io::{self, Read};

use encoding_rs::Decoder;

use super::detect::{self, Detector, surely_utf8};
use super::{Cause, Encoding, MAX_GAME_BYTES, Place, ReadError};

const CHUNK: usize = 64 << 10;
/// This much text after the current line can be looked at, if the file has it.
const LOOKAHEAD: usize = 16 << 10;

/// Appends the next chunk of `input`, and says whether the input has ended.
pub(super) fn read_chunk(input: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<bool> {
    bytes.reserve(CHUNK);
    Ok(input.take(CHUNK as u64).read_to_end(bytes)? < CHUNK)
}

pub(super) struct Lines<R> {
    input: R,
    has_ended: bool,
    /// Reported once the lines before it have been read.
    failure: Option<Cause>,
    /// Turns UTF-16 into UTF-8 before anything else, so that a line end is always one byte.
    wide: Option<Decoder>,
    given: Option<Encoding>,
    detector: Detector,
    /// Bytes after the last whole line.
    undecoded: Vec<u8>,
    text: String,
    /// The unread part of the current line, and the start of the next one.
    at: usize,
    end: usize,
    next: usize,
    number: u64,
    is_untouched: bool,
}

/// The unread part of a line.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The text after the line.
    pub ahead: &'a str,
    pub place: Place,
    /// Whether `text` is the whole line.
    pub is_whole: bool,
}

impl<R: Read> Lines<R> {
    /// `start` is what has been read from `input` so far.
    pub fn new(input: R, start: Vec<u8>, has_ended: bool, given: Option<Encoding>) -> Lines<R> {
        let encoding = given.or_else(|| detect::wide(&start));
        let wide = encoding.filter(|e| matches!(e, Encoding::Utf16Le | Encoding::Utf16Be));
        let mut lines = Lines {
            input,
            has_ended,
            failure: None,
            wide: wide.map(|wide| wide.codec().new_decoder()),
            given: wide.map(|_| Encoding::Utf8).or(given),
            detector: Detector::default(),
            undecoded: Vec::new(),
            text: String::new(),
            at: 0,
            end: 0,
            next: 0,
            number: 0,
            is_untouched: false,
        };
        lines.take_in(&start);
        lines.fill();
        lines
    }

    /// Moves to the next line. False at the end of the file.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        self.fill();
        let rest = &self.text.as_bytes()[self.next..];
        if rest.is_empty() {
            let failure = self.failure.take();
            let place = Place::Line(self.number + 1);
            (self.at, self.end, self.is_untouched) = (self.next, self.next, false);
            return failure.map_or(Ok(false), |cause| Err(ReadError::new(place, cause)));
        }
        let length = rest.iter().position(is_line_end).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        (self.at, self.end) = (self.next, self.next + length);
        self.next = (self.end + ending).min(self.text.len());
        self.number += 1;
        self.is_untouched = true;
        Ok(true)
    }

    pub fn line(&self) -> Line<'_> {
        Line {
            text: &self.text[self.at..self.end],
            ahead: &self.text[self.next..],
            place: Place::Line(self.number.max(1)),
            is_whole: self.is_untouched,
        }
    }

    /// Marks the current line as read, but for its last `unread` bytes.
    pub fn keep(&mut self, unread: usize) {
        self.is_untouched &= unread > 0 && self.end - unread == self.at;
        self.at = self.end - unread;
    }

    /// The text up to the end of the next `end`, or of the file, and the number of its first line.
    pub fn gather(&mut self, end: Option<&str>) -> Result<(String, u64), ReadError> {
        let (mut text, first_line) = (String::new(), self.number.max(1));
        if self.number == 0 {
            self.advance()?;
        }
        loop {
            let Line { text: line, place, .. } = self.line();
            let length = end.and_then(|end| Some(line.find(end)? + end.len()));
            let (own, rest) = line.split_at(length.unwrap_or(line.len()));
            if text.len() + own.len() > MAX_GAME_BYTES {
                self.close();
                return Err(ReadError::new(place, Cause::TooLarge));
            }
            text.extend([own, "\n"]);
            self.keep(rest.len());
            if length.is_some() || !self.advance()? {
                return Ok((text, first_line));
            }
        }
    }

    /// Reads no further.
    pub fn close(&mut self) {
        self.text.clear();
        (self.at, self.end, self.next, self.has_ended, self.failure) = (0, 0, 0, true, None);
    }

    fn fill(&mut self) {
        let mut chunk = Vec::new();
        while !self.has_ended && self.text.len() - self.next < LOOKAHEAD {
            self.text.drain(..self.next);
            (self.at, self.end, self.next) = (0, 0, 0);
            chunk.clear();
            match read_chunk(&mut self.input, &mut chunk) {
                Ok(has_ended) => self.has_ended = has_ended,
                Err(error) => self.failure = Some(Cause::Io(error)),
            }
            self.take_in(&chunk);
            if self.undecoded.len() > MAX_GAME_BYTES {
                self.failure = Some(Cause::TooLarge);
            }
            self.has_ended |= self.failure.is_some();
        }
    }

    /// Decodes the lines that `chunk` completes.
    fn take_in(&mut self, chunk: &[u8]) {
        let mut bytes = std::mem::take(&mut self.undecoded);
        let searched = bytes.len().saturating_sub(1);
        match &mut self.wide {
            Some(decoder) => {
                let mut text = String::with_capacity(2 * chunk.len() + 16);
                let _ = decoder.decode_to_string(chunk, &mut text, self.has_ended);
                bytes.extend_from_slice(text.as_bytes());
            }
            None => bytes.extend_from_slice(chunk),
        }
        // A last CR may be half of a CRLF.
        let settled = &bytes.strip_suffix(b"\r").unwrap_or(&bytes)[searched..];
        let whole = settled.iter().rposition(is_line_end).map_or(0, |end| searched + end + 1);
        let whole = if self.has_ended { bytes.len() } else { whole };
        match self.given {
            Some(encoding) => self.text += &encoding.decode(&bytes[..whole]),
            None => self.decode_by_game(&bytes[..whole]),
        }
        bytes.drain(..whole);
        self.undecoded = bytes;
    }

    /// Files joined by `cat` change their encoding where a block of tags begins.
    fn decode_by_game(&mut self, bytes: &[u8]) {
        if let Some(text) = surely_utf8(bytes) {
            return self.text.push_str(text);
        }
        let (mut start, mut end, mut was_tag) = (0, 0, true);
        for line in bytes.split_inclusive(is_line_end) {
            let is_tag = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).starts_with(b"[");
            if is_tag && !was_tag {
                self.text += &self.detector.decode(&bytes[start..end]);
                start = end;
            }
            was_tag = is_tag || (was_tag && line.len() == 1);
            end += line.len();
        }
        self.text += &self.detector.decode(&bytes[start..]);
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
