//! From bytes to games.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::iter::{self, FusedIterator};
use std::path::Path;

use super::{Cause, Encoding, Format, MAX_FILE_BYTES, Place, ReadError, Record};
use super::{list, piskvork, renlib, rif, sgf};

type Games = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + Sync>;

/// The games of a file. It holds the file in memory, and builds one game at a time.
///
/// A broken game is an `Err`, and the games after it are still read. A file without any game gives
/// one `Err`.
#[must_use]
pub struct Reader<R> {
    input: Option<R>,
    games: iter::Fuse<Games>,
    name: Option<String>,
    format: Option<Format>,
    encoding: Option<Encoding>,
    count: u64,
}

impl Reader<File> {
    /// Opens a file, under its [`name`](Reader::name).
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        Ok(Reader::new(File::open(&path)?).name(path.as_ref().display().to_string()))
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Reader<R> {
        let games = (Box::new(iter::empty()) as Games).fuse();
        Reader { input: Some(input), games, name: None, format: None, encoding: None, count: 0 }
    }

    /// Sets the file name for errors. Its extension gives the format if the content does not.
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

    fn load(&self, input: R) -> Result<Games, Cause> {
        let mut bytes = Vec::new();
        input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Cause::Io)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Cause::FileTooLarge);
        } else if bytes.is_empty() {
            return Err(Cause::NoGame);
        }
        let named = self.name.as_ref().and_then(Format::of_path);
        let format = self.format.or_else(|| Format::of_content(&bytes)).or(named);
        let text = |declared: Option<Encoding>| {
            let detected = || Encoding::of(&bytes, declared.unwrap_or(Encoding::UTF_8));
            self.encoding.unwrap_or_else(detected).decode(&bytes).into_owned()
        };
        Ok(match format {
            Some(Format::Sgf) => Box::new(sgf::Games::new(text(declared(&bytes, b"CA[")))),
            Some(Format::Rif) => Box::new(rif::games(text(declared(&bytes, b"encoding=\"")))),
            Some(Format::Lib) => Box::new(iter::once(renlib::read(&bytes, self.encoding))),
            Some(Format::Pos) => Box::new(iter::once(renlib::read_position(&bytes))),
            Some(Format::Psq) => Box::new(iter::once(piskvork::read(&bytes, self.encoding))),
            Some(Format::Moves) => Box::new(list::games(text(None))),
            None => Box::new(list::games(
                Some(text(None)).filter(|text| list::fits(text)).ok_or(Cause::NoGame)?,
            )),
        })
    }
}

/// The encoding whose name follows `key` near the start of the file.
fn declared(bytes: &[u8], key: &[u8]) -> Option<Encoding> {
    let start = bytes.windows(key.len()).take(1024).position(|window| window == key)? + key.len();
    Encoding::declared(bytes[start..].split(|byte| b"]\"".contains(byte)).next()?)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Result<Record, ReadError>> {
        let game = match self.input.take() {
            None => self.games.next()?,
            Some(input) => self
                .load(input)
                .and_then(|games| {
                    self.games = games.fuse();
                    self.games.next().ok_or(Cause::NoGame)
                })
                .unwrap_or_else(|cause| Err(ReadError::new(Place::Line(1), cause))),
        };
        self.count += 1;
        Some(game.map_err(|mut error| {
            (error.0.file, error.0.game) = (self.name.clone(), self.count);
            error
        }))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("name", &self.name)
            .field("games", &self.count)
            .finish_non_exhaustive()
    }
}

/// Counts the lines of a text that is read from front to back.
#[derive(Default)]
pub(super) struct LineCounter {
    offset: usize,
    ended: u64,
}

impl LineCounter {
    /// The line of `offset`, which is no less than at the last call.
    pub fn place(&mut self, text: &str, offset: usize) -> Place {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.ended += (self.offset..offset).filter(ends_line).count() as u64;
        self.offset = offset;
        Place::Line(self.ended + 1)
    }
}
