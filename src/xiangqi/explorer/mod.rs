//! An index of a collection of games: for any position, the moves played there with their results,
//! and the games that reached it, by any order of moves or in the mirror image.
//!
//! ```
//! use qipan::xiangqi::Position;
//! use qipan::xiangqi::explorer::{Explorer, Source};
//! use qipan::xiangqi::record::Reader;
//!
//! let file = "[Red \"许银川\"]\n1. 炮二平五 马８进７ 1-0";
//! let explorer = Explorer::in_memory()?;
//! explorer.update([Source::new("a file", "first edition")], |_| Reader::new(file.as_bytes()).flatten())?;
//!
//! let answer = explorer.explore(&Position::new(), 0..10)?;
//! assert_eq!((answer.moves[0].0, answer.moves[0].1.wins), ("h2e2".parse()?, 1));
//! assert_eq!(answer.games[0].record.tag("Red"), Some("许银川"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod files;
mod games;
mod postings;
mod update;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use rusqlite::{Connection, OptionalExtension};

pub use update::{Source, Summary};

use super::book::keys::OWN;
use super::book::{Tally, mirrored};
use super::record::Record;
use super::{Move, Position};

/// `QPEX`, as SQLite's `application_id`.
const MARK: i32 = 0x5150_4558;
const VERSION: i32 = 1;
/// How long to wait for another program that is updating the same index.
const PATIENCE: Duration = Duration::from_secs(120);

/// Why an index cannot be used. It holds nothing that its sources lack, so it can be deleted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExplorerError {
    /// The file is something else, and is left as it was.
    #[error("it is not an index of games")]
    NotAnIndex,
    /// A later release wrote it.
    #[error("it has format version {0}, which needs a later qipan")]
    Version(i32),
    /// It holds what no index can.
    #[error("it is damaged: delete it, and it will be made again")]
    Damaged,
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Keeps SQLite's error type out of the public API.
struct Failure(ExplorerError);

impl From<rusqlite::Error> for Failure {
    fn from(cause: rusqlite::Error) -> Failure {
        Failure(match cause.sqlite_error_code() {
            Some(rusqlite::ErrorCode::NotADatabase) => ExplorerError::NotAnIndex,
            Some(rusqlite::ErrorCode::DatabaseCorrupt) | None => ExplorerError::Damaged,
            Some(_) => io::Error::other(cause.to_string()).into(),
        })
    }
}

const DAMAGED: Failure = Failure(ExplorerError::Damaged);

/// What a collection has for a position. Results are those of the side to move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// All the games that reached it, those that ended there included.
    pub tally: Tally,
    /// The moves played, commonest first. A game that came back counts for its first move here.
    pub moves: Vec<(Move, Tally)>,
    /// The games asked for, latest first.
    pub games: Vec<Visit>,
}

/// A game that reached a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// For [`Explorer::game`]. It holds until the game's source changes.
    pub id: u64,
    /// The name of its [`Source`].
    pub source: String,
    /// Its place among the games taken from there, from 1.
    pub number: u32,
    /// The game, as its source has it.
    pub record: Record,
    /// The moves that it took to get there.
    pub ply: usize,
    /// Whether it reached the mirror image.
    pub is_mirrored: bool,
    /// Its next move, as it would be made in the position asked about.
    pub next: Option<Move>,
}

/// The index, in an SQLite file. Clones are cheap, and any thread may use them.
#[derive(Clone)]
pub struct Explorer(Arc<Mutex<Connection>>);

impl Explorer {
    /// Opens the index at `path`, or makes an empty one there.
    pub fn open(path: impl AsRef<Path>) -> Result<Explorer, ExplorerError> {
        Explorer::of(Connection::open(std::path::absolute(path)?))
    }

    /// An empty index that lasts as long as its clones.
    pub fn in_memory() -> Result<Explorer, ExplorerError> {
        Explorer::of(Connection::open_in_memory())
    }

    fn of(opened: rusqlite::Result<Connection>) -> Result<Explorer, ExplorerError> {
        let explorer = Explorer(Arc::new(opened.map_err(|cause| Failure::from(cause).0)?.into()));
        explorer.with(|database| {
            database.busy_timeout(PATIENCE)?;
            let number = |sql| database.query_row(sql, [], |row| row.get::<_, i32>(0));
            if number("SELECT count(*) FROM sqlite_master")? == 0 {
                let schema = include_str!("schema.sql");
                let marks =
                    format!("PRAGMA application_id = {MARK}; PRAGMA user_version = {VERSION}");
                database.execute_batch(&format!("BEGIN IMMEDIATE; {schema} {marks}; COMMIT"))?;
            }
            match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
                (MARK, VERSION) => Ok(()),
                (MARK, version) => Err(Failure(ExplorerError::Version(version))),
                _ => Err(Failure(ExplorerError::NotAnIndex)),
            }
        })?;
        Ok(explorer)
    }

    fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T, Failure>,
    ) -> Result<T, ExplorerError> {
        let mut database: MutexGuard<_> = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut database).map_err(|failure| failure.0)
    }

    /// The moves played in `position`, and a range of the games that reached it.
    pub fn explore(
        &self,
        position: &Position,
        games: Range<usize>,
    ) -> Result<Answer, ExplorerError> {
        let images = OWN.of(position);
        self.with(|database| {
            let database = database.transaction()?;
            let (mut answer, mut moves, mut latest) =
                (Answer::default(), BTreeMap::new(), Vec::new());
            postings::find(&database, images.shared(), |group| {
                let tally = group.tally();
                answer.tally += tally;
                if let Some(mv) = group.mv.map(|mv| images.turn(mv)) {
                    *moves.entry(mv).or_default() += tally;
                }
                latest.extend(group.latest(games.end).map(Reverse));
            })?;
            answer.moves = moves.into_iter().filter(|&(mv, _)| position.is_legal(mv)).collect();
            answer.moves.sort_by_key(|(_, tally): &(Move, Tally)| Reverse(tally.games()));
            if latest.len() > games.end {
                latest.select_nth_unstable(games.end);
                latest.truncate(games.end);
            }
            latest.sort_unstable();
            for Reverse((_, id)) in latest.into_iter().skip(games.start) {
                let (source, number, record) = games::read(&database, id)?.ok_or(DAMAGED)?;
                let mut steps = OWN.along(record.start_position(), record.main_line()).enumerate();
                let reached = steps.find(|(_, step)| step.0.shared() == images.shared());
                drop(steps);
                // A posting keeps only part of its key, so a stranger could have slipped in.
                let Some((ply, (own, _, next))) = reached else { continue };
                let is_mirrored = own.0 != images.0;
                let next = next.map(|mv| mirrored(mv, is_mirrored));
                answer.games.push(Visit { id, source, number, record, ply, is_mirrored, next });
            }
            Ok(answer)
        })
    }

    /// The game with the `id` of a [`Visit`], with its comments and variations.
    pub fn game(&self, id: u64) -> Result<Option<Record>, ExplorerError> {
        self.with(|database| Ok(games::read(database, id)?.map(|(.., record)| record)))
    }

    /// How many games it holds.
    pub fn game_count(&self) -> Result<u64, ExplorerError> {
        let sql = "SELECT sum(games) FROM sources";
        let count = |row: &rusqlite::Row| row.get::<_, Option<i64>>(0);
        self.with(|database| {
            Ok(database.query_row(sql, [], count).optional()?.flatten().unwrap_or(0) as u64)
        })
    }
}

impl fmt::Debug for Explorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer").finish_non_exhaustive()
    }
}
