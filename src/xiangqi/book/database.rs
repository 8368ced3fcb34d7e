//! The books that are SQLite files: `.obk`, `.pfBook` and `.xqb`.

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, params};

use super::keys::{OBK, foreign_code, foreign_move};
use super::xqb::Standard;
use super::{BookError, BookMove, Pages, Tally, mirrored};
use crate::xiangqi::{Move, Position};

/// Up to here, a file is checked whole when it is opened. That takes under a second.
const CHECKED_BYTES: u64 = 32 << 20;
/// Far more than any position has moves.
const MOST_ROWS: usize = 1_000;
/// An `.xqb` has these columns, and the others have them with a `v` in front. Only the first two
/// are needed, and the values are for a book that lacks the column.
const COLUMNS: [(&str, Option<&str>); 8] = [
    ("key", None),
    ("move", None),
    ("score", Some("0")),
    ("win", Some("0")),
    ("draw", Some("0")),
    ("lost", Some("0")),
    ("valid", Some("1")),
    ("memo", Some("NULL")),
];

pub struct Database {
    connection: Mutex<Connection>,
    is_xqb: bool,
    query: String,
}

fn failure(cause: rusqlite::Error) -> BookError {
    match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => {
            BookError::Damaged(cause.to_string())
        }
        Some(_) => io::Error::other(cause.to_string()).into(),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, BookError> {
    // SQLite takes some relative names for commands, such as `:memory:`.
    Connection::open_with_flags(std::path::absolute(path)?, flags).map_err(failure)
}

impl Database {
    pub fn open(path: &Path) -> Result<Database, BookError> {
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let text = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
            connection
                .query_row(sql, values, |row| row.get::<_, String>(0))
                .optional()
                .map_err(failure)
        };
        // Only a stored table will do: a view could run for ever.
        let table = |names: &str| {
            let wanted = format!("type = 'table' AND rootpage > 0 AND lower(name) IN ({names})");
            text(&format!("SELECT lower(name) FROM sqlite_master WHERE {wanted}"), &[])
        };
        let name = table("'bhobk', 'pfbook', 'book'")?.ok_or(BookError::NotABook)?;
        let is_xqb = name == "book";
        if is_xqb && table("'information'")?.is_some() {
            let fact = |name| text("SELECT value || '' FROM information WHERE name = ?", &[&name]);
            if fact("type")?.is_some_and(|game| game != "xiangqi") {
                return Err(BookError::NotABook);
            }
            if let Some(later @ 2..) = fact("version")?.and_then(|version| version.parse().ok()) {
                return Err(BookError::Version(later));
            }
        }
        if path.metadata()?.len() <= CHECKED_BYTES
            && let Some(fault) =
                text("PRAGMA quick_check(1)", &[])?.filter(|verdict| verdict != "ok")
        {
            return Err(BookError::Damaged(fault.lines().last().unwrap_or_default().into()));
        }

        let mut columns = Vec::new();
        for (column, otherwise) in COLUMNS {
            let column = format!("{}{column}", if is_xqb { "" } else { "v" });
            let sql = "SELECT lower(name) FROM pragma_table_info(?) WHERE lower(name) = ?";
            let found = text(sql, &[&name, &column])?.map(|found| format!("\"{found}\""));
            let missing = || BookError::Damaged(format!("its table {name} has no column {column}"));
            columns.push(found.or(otherwise.map(String::from)).ok_or_else(missing)?);
        }
        let [key, numbers @ .., memo] = &columns[..] else { unreachable!() };
        let numbers: String = numbers.iter().map(|at| format!("CAST({at} AS INTEGER), ")).collect();
        let wanted = if is_xqb { "?" } else { "?, ?, ?, ?" };
        let query = format!(
            "SELECT {numbers}{memo} FROM {name} WHERE {key} IN ({wanted}) LIMIT {MOST_ROWS}"
        );
        Ok(Database { connection: connection.into(), is_xqb, query })
    }

    /// Each with whether it may be played.
    fn rows(
        &self,
        key: impl Params,
        read_move: impl Fn([u8; 2]) -> Option<Move>,
    ) -> rusqlite::Result<Vec<(BookMove, bool)>> {
        let read = |row: &Row| {
            let number = |at| row.get::<_, Option<i64>>(at).ok().flatten().unwrap_or(0);
            let count = |at| number(at).clamp(0, u32::MAX.into()) as u32;
            let entry = |mv| BookMove {
                mv,
                weight: number(1).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                tally: Tally::of_counts([count(2), count(3), count(4), 0]),
                note: row.get_ref(6).map(note).unwrap_or_default(),
            };
            // Some writers hold a move in a signed short.
            Ok(read_move((number(0) as u16).to_be_bytes()).map(|mv| (entry(mv), number(5) == 1)))
        };
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let mut query = connection.prepare_cached(&self.query)?;
        query.query_map(key, read)?.filter_map(Result::transpose).collect()
    }
}

/// Older programs write their remarks in GBK.
fn note(value: ValueRef<'_>) -> String {
    let (ValueRef::Text(bytes) | ValueRef::Blob(bytes)) = value else { return String::new() };
    let text = str::from_utf8(bytes).map_or_else(|_| encoding_rs::GBK.decode(bytes).0, Into::into);
    text.trim_matches(|letter: char| letter == '\0' || letter.is_whitespace()).to_owned()
}

impl Pages for Database {
    fn look_up(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let mut rows = Vec::new();
        if self.is_xqb {
            let standard = Standard::of(position);
            rows = self.rows([&standard.key], |code| standard.read_move(code)).map_err(failure)?;
        } else {
            let [own, mirror] = OBK.of(position).0;
            for (key, is_mirrored) in [(own, false), (mirror, true)] {
                if is_mirrored && own == mirror {
                    break;
                }
                // Writers differ in how they store a key with its top bit set.
                let forms =
                    params![key as i64, stored(key), key.to_string(), (key as i64).to_string()];
                // They differ in the order of a move's bytes too, and only one can be legal.
                let read_move = |[first, second]: [u8; 2]| {
                    let moves =
                        [[first, second], [second, first]].into_iter().filter_map(foreign_move);
                    moves.map(|mv| mirrored(mv, is_mirrored)).find(|&mv| position.is_legal(mv))
                };
                rows.extend(self.rows(forms, read_move).map_err(failure)?);
            }
        }
        // A move that is struck out stays so, whatever a later row or the mirror image says.
        let is_valid = |mv| rows.iter().find(|(first, _)| first.mv == mv).is_some_and(|row| row.1);
        Ok(rows.iter().filter(|(entry, _)| is_valid(entry.mv)).map(|row| row.0.clone()).collect())
    }
}

/// An `.obk` holds a key with its top bit set as the REAL with the same bits. SQLite has no NaN.
fn stored(key: u64) -> Value {
    match (key as i64, f64::from_bits(key)) {
        (..0, real) if !real.is_nan() => Value::Real(real),
        (integer, _) => Value::Integer(integer),
    }
}

pub fn write_obk(
    path: &Path,
    rows: impl Iterator<Item = (u64, BookMove)>,
) -> Result<(), BookError> {
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        return Err(io::Error::from(io::ErrorKind::AlreadyExists).into());
    }
    let connection =
        connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    let write = || {
        connection.execute_batch(
            "BEGIN; CREATE TABLE bhobk (id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, \
             vscore INTEGER, vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER)",
        )?;
        let mut insert = connection.prepare(
            "INSERT INTO bhobk (vkey, vmove, vscore, vwin, vdraw, vlost, vvalid) VALUES (?, ?, ?, ?, ?, ?, 1)",
        )?;
        for (key, BookMove { mv, weight, tally, .. }) in rows {
            let code = u16::from_be_bytes([mv.from(), mv.to()].map(foreign_code));
            insert.execute(params![
                stored(key),
                code,
                weight,
                tally.wins,
                tally.draws,
                tally.losses
            ])?;
        }
        connection.execute_batch("CREATE INDEX idxkey ON bhobk (vkey); COMMIT")
    };
    write().map_err(failure)
}
