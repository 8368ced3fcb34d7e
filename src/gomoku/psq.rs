//! Piskvork's `.psq` game records.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{Gomoku, IllegalMove, Point, Rule, Size, SizeError};

/// Piskvork takes a name without this prefix for the file of a brain.
const PERSON: &str = "homo-";

/// A `.psq` record, as Piskvork and Gomocup write them. It holds neither the rule nor the winner.
///
/// Two records are equal if they are written alike.
///
/// ```
/// use qipan::gomoku::{Psq, Rule};
///
/// let text = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,312\nfirst\nsecond\n-1\n";
/// let record: Psq = text.parse()?;
/// assert_eq!(record.replay(Rule::Renju)?.moves().last(), Some("i9".parse()?));
/// assert_eq!(record.to_string(), text);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Psq {
    size: Size,
    /// The two players' time levels, 0 for a person, and which of them began.
    settings: [i64; 3],
    moves: Vec<Entry>,
    names: Vec<String>,
    /// Whether each name is written after [`PERSON`].
    is_person: [bool; 2],
    status: Option<i32>,
}

#[derive(Clone, Debug)]
struct Entry {
    point: Point,
    millis: Option<i64>,
    line: usize,
}

/// Why a record cannot be read or replayed. It displays with its line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct PsqError {
    line: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("expected a header like \"Piskvorky 15x15, 11:11, 0\", found {0:?}")]
    Header(String),
    #[error("{0}")]
    Size(SizeError),
    #[error("expected a move like \"8,8,0\", found {0:?}")]
    Move(String),
    #[error("{0},{1} is off the {2} board, whose points count from 1")]
    OffBoard(i64, i64, Size),
    #[error("move {0}: {1}")]
    Illegal(usize, IllegalMove),
}

impl PsqError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    #[cfg(feature = "records")]
    pub(super) fn fault_text(&self) -> String {
        self.fault.to_string()
    }
}

impl Psq {
    /// A record with no moves, names or status. Its players are people: for a program, Piskvork
    /// would look for a brain with the player's name.
    pub fn new(size: Size) -> Psq {
        Psq {
            size,
            settings: [0, 0, 0],
            moves: Vec::new(),
            names: Vec::new(),
            is_person: [false; 2],
            status: None,
        }
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// Names are often in a code page that the file does not state. Anything else is therefore read
    /// as Windows-1252, which keeps every byte.
    pub fn from_bytes(bytes: &[u8]) -> Result<Psq, PsqError> {
        Psq::decode(bytes).parse()
    }

    pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
        let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        unmarked.decode(bytes).0
    }

    /// Whether the second name is black's.
    #[cfg(feature = "records")]
    pub(super) fn second_player_began(&self) -> bool {
        self.settings[2] == 1
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The moves, black first, each with its thinking time unless that is missing or negative.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Point, Option<Duration>)> {
        let time = |entry: &Entry| Some(Duration::from_millis(entry.millis?.try_into().ok()?));
        self.moves.iter().map(move |entry| (entry.point, time(entry)))
    }

    /// Adds a move on an empty point of the board. Its time is kept in whole milliseconds.
    pub fn push(&mut self, point: Point, time: Option<Duration>) -> Result<(), IllegalMove> {
        let millis = time.map(|time| time.as_millis().try_into().unwrap_or(i64::MAX));
        self.add(Entry { point, millis, line: self.moves.last().map_or(2, |last| last.line + 1) })
    }

    fn add(&mut self, entry: Entry) -> Result<(), IllegalMove> {
        if !self.size.contains(entry.point) {
            return Err(IllegalMove::OffBoard(entry.point, self.size));
        } else if self.moves.iter().any(|earlier| earlier.point == entry.point) {
            return Err(IllegalMove::Occupied(entry.point));
        }
        self.moves.push(entry);
        Ok(())
    }

    /// Keeps only the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
    }

    /// The players' names in the order of the file: two, or fewer if it lacks them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Sets the names. The format has no quoting, so a name is put on one line, and `?` goes before
    /// one that is empty or would read as a move or a status.
    ///
    /// A person's name is written after `homo-`, as Piskvork needs, and is read back without it.
    pub fn set_names(&mut self, first: &str, second: &str) {
        let writable = |name: &str| {
            let name = clean(name).replace(['\r', '\n'], " ");
            if is_ambiguous(&name) { format!("?{name}") } else { name }
        };
        self.names = vec![writable(first), writable(second)];
        self.is_person = [0, 1].map(|player| self.settings[player] == 0);
    }

    /// How the game ended: 0 normally, 15 on time, -1 unknown.
    pub fn status(&self) -> Option<i32> {
        self.status
    }

    /// Sets the [`status`](Psq::status).
    pub fn set_status(&mut self, status: Option<i32>) {
        self.status = status;
    }

    /// The game after the last move. It is an error if `rule` ends the game before that.
    pub fn replay(&self, rule: Rule) -> Result<Gomoku, PsqError> {
        let mut game = Gomoku::new(self.size, rule);
        for (number, &Entry { point, line, .. }) in (1..).zip(&self.moves) {
            game.play(point)
                .map_err(|why| PsqError { line, fault: Fault::Illegal(number, why) })?;
        }
        Ok(game)
    }

    fn from_header(text: &str) -> Result<Psq, Fault> {
        let fault = || Fault::Header(excerpt(text));
        let lowercase = text.to_ascii_lowercase();
        let mut fields = lowercase.strip_prefix("piskvorky").ok_or_else(fault)?.split([',', ':']);
        let size = fields.next().ok_or_else(fault)?.trim().parse().map_err(Fault::Size)?;
        let mut record = Psq::new(size);
        for (setting, field) in record.settings.iter_mut().zip(fields) {
            *setting = field.trim().parse().map_err(|_| fault())?;
        }
        Ok(record)
    }

    fn read_move(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        let (x, y, millis) = move_fields(text).ok_or_else(|| Fault::Move(excerpt(text)))?;
        let index = |number: i64| u8::try_from(number).ok()?.checked_sub(1);
        let point = index(x).zip(index(y)).and_then(|(x, y)| Point::new(x, y));
        let point = point.filter(|&point| self.size.contains(point));
        let point = point.ok_or(Fault::OffBoard(x, y, self.size))?;
        let number = self.moves.len() + 1;
        self.add(Entry { point, millis, line }).map_err(|why| Fault::Illegal(number, why))
    }
}

/// The line without spaces at its ends, a byte order mark or DOS's end-of-file mark.
fn clean(line: &str) -> &str {
    line.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a}".contains(letter))
}

fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

fn move_fields(text: &str) -> Option<(i64, i64, Option<i64>)> {
    let mut fields = text.trim_end_matches(',').split(',').map(|field| field.trim().parse());
    let (x, y) = (fields.next()?.ok()?, fields.next()?.ok()?);
    let millis = fields.next().transpose().ok()?;
    fields.next().is_none().then_some((x, y, millis))
}

/// Whether the line is a move, perhaps a damaged one, which must not pass for a name.
fn starts_like_a_move(text: &str) -> bool {
    let is_number = |field: &str| field.trim().parse::<i64>().is_ok();
    text.split_once([',', ';']).is_some_and(|(first, _)| is_number(first))
        || (text.contains(char::is_whitespace) && text.split_whitespace().all(is_number))
}

fn is_status(text: &str) -> bool {
    text.parse::<i32>().is_ok()
}

fn is_ambiguous(name: &str) -> bool {
    name.is_empty() || starts_like_a_move(name) || is_status(name)
}

impl FromStr for Psq {
    type Err = PsqError;

    fn from_str(text: &str) -> Result<Psq, PsqError> {
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let mut lines = (1..).zip(lines.map(clean)).filter(|(_, text)| !text.is_empty()).peekable();
        let (line, header) = lines.next().unwrap_or((1, ""));
        let mut record = Psq::from_header(header).map_err(|fault| PsqError { line, fault })?;
        while let Some((line, text)) = lines.next_if(|(_, text)| starts_like_a_move(text)) {
            record.read_move(line, text).map_err(|fault| PsqError { line, fault })?;
        }

        let rest: Vec<(usize, &str)> = lines.take(3).collect();
        // If moves go on, then what seemed to end them was a damaged move.
        if rest.iter().any(|(_, text)| move_fields(text).is_some()) {
            return Err(PsqError { line: rest[0].0, fault: Fault::Move(excerpt(rest[0].1)) });
        }
        // A name can be a number, so the status is the last number of the three lines.
        let status_at = rest.iter().rposition(|(_, text)| is_status(text));
        record.status = status_at.and_then(|at| rest[at].1.parse().ok());
        let names = rest.iter().take(status_at.unwrap_or(2));
        for (&(_, written), is_person) in names.zip(&mut record.is_person) {
            // Piskvork's own `homo-1` and `homo-2` stay whole.
            let name = written.strip_prefix(PERSON).filter(|name| !is_ambiguous(name));
            *is_person = name.is_some();
            record.names.push(name.unwrap_or(written).to_owned());
        }
        Ok(record)
    }
}

impl fmt::Display for Psq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second, beginner] = self.settings;
        writeln!(f, "Piskvorky {}, {first}:{second}, {beginner}", self.size)?;
        for Entry { point, millis, .. } in &self.moves {
            write!(f, "{},{}", point.x() + 1, point.y() + 1)?;
            millis.iter().try_for_each(|millis| write!(f, ",{millis}"))?;
            writeln!(f)?;
        }
        for (name, is_person) in self.names.iter().zip(self.is_person) {
            writeln!(f, "{}{name}", if is_person { PERSON } else { "" })?;
        }
        self.status.iter().try_for_each(|status| writeln!(f, "{status}"))
    }
}

impl PartialEq for Psq {
    fn eq(&self, other: &Psq) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Psq {}
