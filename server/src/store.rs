//! The database, as the hub writes it.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::clock::{Reading, TimeControl};
use crate::games::{Ending, Reason, Setup, Side};
use crate::refusal::{Result, refuse};
use crate::text::Name;
use crate::wire::{GameId, Player, RoomId, UserId};
use crate::{Error, limits};

pub const FILE_NAME: &str = "qipan.sqlite3";
/// Each brings the database to the next version, from 0 for an empty one.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("studies.sql")];
const VERSION: i64 = MIGRATIONS.len() as i64;
/// Without `fullfsync`, macOS leaves a commit in the drive's cache.
const DURABILITY: &str =
    "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";

pub fn unix_time() -> i64 {
    jiff::Timestamp::now().as_second()
}

pub fn json_column<T: DeserializeOwned>(row: &Row, name: &str) -> rusqlite::Result<T> {
    let value = serde_json::from_str(row.get_ref(name)?.as_str()?);
    Ok(value.map_err(|cause| rusqlite::types::FromSqlError::Other(cause.into()))?)
}

pub struct Account {
    pub id: UserId,
    pub token: String,
    pub name: String,
    pub game: Option<GameId>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedGame {
    pub id: GameId,
    #[serde(skip)]
    pub room: RoomId,
    pub setup: Setup,
    pub players: [Player; 2],
    pub clock: Option<TimeControl>,
    #[serde(skip)]
    pub milliseconds_left: Option<[u32; 2]>,
    pub moves: Vec<String>,
    pub result: Option<Ending>,
    pub started: i64,
    pub updated: i64,
}

impl SavedGame {
    pub fn find(database: &Connection, id: GameId) -> Result<SavedGame> {
        let mut query = database.prepare_cached("SELECT * FROM games WHERE id = ?")?;
        let found = query.query_row([id], SavedGame::from_row).optional()?;
        let Some(game) = found else { refuse!(NotFound, "there is no game {id}") };
        Ok(game)
    }

    pub fn from_row(row: &Row) -> rusqlite::Result<SavedGame> {
        let player = |[user, name, level]: [&str; 3]| -> rusqlite::Result<Player> {
            Ok(Player { user: row.get(user)?, name: row.get(name)?, level: row.get(level)? })
        };
        let pair = |[first, second]: [&str; 2]| -> rusqlite::Result<Option<[u32; 2]>> {
            Ok(row.get::<_, Option<u32>>(first)?.zip(row.get(second)?).map(<[u32; 2]>::from))
        };
        let winner = row
            .get::<_, Option<bool>>("winner")?
            .map(|is_second| Side::ALL[usize::from(is_second)]);
        Ok(SavedGame {
            id: row.get("id")?,
            room: row.get("room")?,
            setup: json_column(row, "setup")?,
            players: [
                player(["first_user", "first_name", "first_level"])?,
                player(["second_user", "second_name", "second_level"])?,
            ],
            clock: pair(["seconds", "increment"])?
                .map(|[seconds, increment]| TimeControl { seconds, increment }),
            milliseconds_left: pair(["first_ms", "second_ms"])?,
            moves: row.get::<_, String>("moves")?.split_whitespace().map(String::from).collect(),
            result: row
                .get::<_, Option<String>>("reason")?
                .map(|code| Ending::new(winner, Reason::from_code(code))),
            started: row.get("started")?,
            updated: row.get("updated")?,
        })
    }
}

pub struct Store {
    database: Connection,
    /// Two servers would each referee the same games.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> std::result::Result<Store, Error> {
        let unusable = |source| Error::Folder { path: folder.to_owned(), source };
        create_private_folder(folder).map_err(unusable)?;
        let lock = File::create(folder.join("qipan.lock")).map_err(unusable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse { path: folder.to_owned() },
            TryLockError::Error(source) => unusable(source),
        })?;

        let path = folder.join(FILE_NAME);
        let failed = |cause| Error::database(&path, cause);
        let database = Connection::open(&path).map_err(failed)?;
        let version =
            database.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(failed)?;
        if !(0..=VERSION).contains(&version) {
            return Err(Error::NewerDatabase { path, version });
        }
        database.execute_batch(DURABILITY).map_err(failed)?;
        if version < VERSION {
            let schema = MIGRATIONS[version as usize..].concat();
            let creation = format!("BEGIN; {schema} PRAGMA user_version = {VERSION}; COMMIT");
            database.execute_batch(&creation).map_err(failed)?;
        }
        Ok(Store { database, _lock: lock })
    }

    pub fn database(&self) -> &Connection {
        &self.database
    }

    fn execute(&self, sql: &str, values: &[&dyn rusqlite::ToSql]) -> Result {
        self.database.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    pub fn begin(&self) -> Result {
        self.execute("BEGIN", &[])
    }

    /// Returns once the changes are on the disk.
    pub fn commit(&self) -> Result {
        self.execute("COMMIT", &[])
    }

    pub fn roll_back(&self) {
        // It fails only if SQLite has rolled back already.
        let _ = self.execute("ROLLBACK", &[]);
    }

    pub fn last_room(&self) -> rusqlite::Result<RoomId> {
        self.database.query_row("SELECT coalesce(max(room), 0) FROM games", [], |row| row.get(0))
    }

    pub fn account(&self, token: &str) -> Result<Option<Account>> {
        let mut query =
            self.database.prepare_cached("SELECT id, name, game FROM users WHERE token = ?")?;
        let account = |row: &Row| {
            Ok(Account {
                id: row.get(0)?,
                token: token.to_owned(),
                name: row.get(1)?,
                game: row.get(2)?,
            })
        };
        Ok(query.query_row([token], account).optional()?)
    }

    pub fn add_account(&self, token: String) -> Result<Account> {
        self.execute("INSERT INTO users (token, name) VALUES (?, '')", params![token])?;
        Ok(Account {
            id: self.database.last_insert_rowid(),
            token,
            name: String::new(),
            game: None,
        })
    }

    /// Who had the name last, and whether an unfinished game still holds it for them.
    pub fn name_owner(&self, name: &Name) -> Result<Option<(UserId, bool)>> {
        let mut query = self.database.prepare_cached(
            "SELECT id, EXISTS (SELECT 1 FROM games WHERE reason IS NULL AND updated > ?2
                                AND (first_user = users.id OR second_user = users.id))
             FROM users WHERE name_key = ?1",
        )?;
        let since = unix_time() - limits::NAME_HOLD.as_secs() as i64;
        let owner = |row: &Row| Ok((row.get(0)?, row.get(1)?));
        Ok(query.query_row(params![name.key, since], owner).optional()?)
    }

    /// Finished games keep the name that they were played under.
    pub fn give_name(&self, user: UserId, name: &Name) -> Result {
        self.execute(
            "UPDATE users SET name_key = NULL WHERE name_key = ?2 AND id != ?1",
            params![user, name.key],
        )?;
        self.execute(
            "UPDATE users SET name = ?2, name_key = ?3 WHERE id = ?1",
            params![user, name.text, name.key],
        )?;
        for side in ["first", "second"] {
            let sql = format!(
                "UPDATE games SET {side}_name = ?2 WHERE {side}_user = ?1 AND reason IS NULL"
            );
            self.execute(&sql, params![user, name.text])?;
        }
        Ok(())
    }

    pub fn seat(&self, user: UserId, game: Option<GameId>) -> Result {
        self.execute(
            "UPDATE users SET game = ?2 WHERE id = ?1 AND game IS NOT ?2",
            params![user, game],
        )
    }

    pub fn game(&self, id: GameId) -> Result<SavedGame> {
        SavedGame::find(&self.database, id)
    }

    pub fn add_game(
        &self,
        room: RoomId,
        setup: &Setup,
        [first, second]: [&Player; 2],
        clock: Option<TimeControl>,
    ) -> Result<GameId> {
        self.execute(
            "INSERT INTO games (room, kind, setup, first_user, first_name, first_level,
                                second_user, second_name, second_level, seconds, increment,
                                first_ms, second_ms, moves, started, updated)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?10 * 1000, ?10 * 1000, '', ?12, ?12)",
            params![
                room, setup.kind(), serde_json::json!(setup).to_string(),
                first.user, first.name, first.level, second.user, second.name, second.level,
                clock.map(|clock| clock.seconds), clock.map(|clock| clock.increment), unix_time(),
            ],
        )?;
        Ok(self.database.last_insert_rowid())
    }

    pub fn save_game(
        &self,
        id: GameId,
        moves: &[&str],
        clocks: Option<Reading>,
        result: Option<&Ending>,
    ) -> Result {
        self.execute(
            "UPDATE games SET moves = ?2, first_ms = ?3, second_ms = ?4, winner = ?5, reason = ?6,
                              updated = ?7 WHERE id = ?1",
            params![
                id,
                moves.join(" "),
                clocks.map(|left| left.first),
                clocks.map(|left| left.second),
                result.and_then(|result| result.winner).map(|side| side == Side::Second),
                result.map(|result| result.reason.code()),
                unix_time(),
            ],
        )
    }
}

/// The database holds the tokens, so other accounts on the machine are kept out of a new folder.
fn create_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_are_flushed_through_to_the_drive() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let setting = |name| store.database.pragma_query_value(None, name, |row| row.get(0));
        assert_eq!((setting("fullfsync"), setting("synchronous")), (Ok(1), Ok(2)));
    }
}
