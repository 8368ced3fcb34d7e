//! From bytes to games.

use std::fmt;
use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::iter::FusedIterator;
use std::path::Path;

use super::ccbridge::{cbf, cbl, cbr};
use super::lines::{Lines, read_chunk};
use super::{Cause, Encoding, Format, MAX_GAME_BYTES, Place, ReadError, Record};
use super::{che, detect, dhtmlxq, mxq, pgn, xqf};

/// The games of a file, one at a time and in constant memory.
///
/// A broken game is an `Err`, and the games after it are still read. A file without any game gives
/// one `Err`. The reader has its own buffer.
#[must_use]
pub struct Reader<R> {
    state: State<R>,
    name: Option<String>,
    format: Option<Format>,
    encoding: Option<Encoding>,
    games: u64,
}

enum State<R> {
    Unread(R),
    Pgn(Lines<R>, Box<pgn::Games>),
    DhtmlXq(Lines<R>, dhtmlxq::Games),
    Cbf(Lines<R>),
    Cbl(Box<cbl::Library<Chain<Cursor<Vec<u8>>, R>>>),
    Ended,
}

impl Reader<File> {
    /// Opens a file, and names it in every [`ReadError`].
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        Ok(Reader::new(File::open(&path)?).name(path.as_ref().display().to_string()))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Reader<R> {
        Reader { state: State::Unread(input), name: None, format: None, encoding: None, games: 0 }
    }

    /// Sets the file name for errors.
    pub fn name(self, name: impl Into<String>) -> Reader<R> {
        Reader { name: Some(name.into()), ..self }
    }

    /// Overrides the detected format. It has no effect once a game has been read.
    pub fn format(self, format: impl Into<Option<Format>>) -> Reader<R> {
        Reader { format: format.into(), ..self }
    }

    /// Overrides the detected encoding. It has no effect once a game has been read.
    pub fn encoding(self, encoding: impl Into<Option<Encoding>>) -> Reader<R> {
        Reader { encoding: encoding.into(), ..self }
    }

    fn read_game(&mut self) -> Result<Option<Record>, ReadError> {
        match &mut self.state {
            State::Pgn(lines, games) => games.next(lines),
            State::DhtmlXq(lines, games) => games.next(lines),
            State::Cbf(lines) => cbf::next(lines),
            State::Cbl(library) => library.next(),
            _ => match std::mem::replace(&mut self.state, State::Ended) {
                State::Unread(input) => self.read_first_game(input),
                _ => Ok(None),
            },
        }
    }

    fn read_first_game(&mut self, mut input: R) -> Result<Option<Record>, ReadError> {
        let mut bytes = Vec::new();
        let mut read_more = |bytes: &mut Vec<u8>| {
            let ended = read_chunk(&mut input, bytes);
            ended.map_err(|error| ReadError::at_offset(bytes.len() as u64, Cause::Io(error)))
        };
        let mut has_ended = read_more(&mut bytes)?;
        let no_game = || ReadError::new(Place::Line(1), Cause::NoGame);
        let gbk_unless_given = self.encoding.unwrap_or(Encoding::Gbk);
        self.state = match self.format.or_else(|| Format::of_signature(&bytes)) {
            Some(format @ (Format::Xqf | Format::Cbr | Format::Mxq)) => {
                while !has_ended && bytes.len() <= MAX_GAME_BYTES {
                    has_ended = read_more(&mut bytes)?;
                }
                if bytes.len() > MAX_GAME_BYTES {
                    return Err(ReadError::at_offset(MAX_GAME_BYTES as u64, Cause::TooLarge));
                }
                return match format {
                    Format::Xqf => xqf::read(bytes, gbk_unless_given),
                    Format::Cbr => cbr::read(&bytes, 0),
                    _ => mxq::read(&bytes, self.encoding),
                }
                .map(Some);
            }
            Some(Format::Cbl) => {
                let input = Cursor::new(bytes).chain(input);
                State::Cbl(Box::new(cbl::Library::open(input, gbk_unless_given)?))
            }
            _ if is_binary(&bytes) && self.encoding.or_else(|| detect::wide(&bytes)).is_none() => {
                return Err(no_game());
            }
            format => {
                let mut lines = Lines::new(input, bytes, has_ended, self.encoding);
                let start = lines.line().ahead;
                match format.unwrap_or_else(|| Format::of_text(start)) {
                    Format::Che => return che::read(&lines.gather(None)?.0).map(Some),
                    Format::Cbf => State::Cbf(lines),
                    Format::DhtmlXq => {
                        let games = dhtmlxq::Games::new(dhtmlxq::is_page(start));
                        State::DhtmlXq(lines, games)
                    }
                    format => State::Pgn(lines, Box::new(pgn::Games::new(format == Format::Wxf))),
                }
            }
        };
        self.read_game()?.ok_or_else(no_game).map(Some)
    }
}

/// Text may be padded with NULs at its end, and hold a stray control character.
fn is_binary(bytes: &[u8]) -> bool {
    let unpadded = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let start = &bytes[..unpadded.min(1024)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    start.is_empty() || start[0] != b'[' && controls > 2 + start.len() / 32
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Result<Record, ReadError>> {
        let game = self.read_game().transpose()?;
        self.games += 1;
        Some(game.map_err(|error| error.located(self.name.as_deref(), self.games)))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("name", &self.name)
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
