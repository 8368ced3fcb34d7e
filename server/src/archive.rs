//! Past games and studies, read through a connection of their own so that no query delays a move.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::{Connection, OpenFlags, params};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::games::Reason;
use crate::refusal::{Refusal, Result};
use crate::store::{FILE_NAME, SavedGame};
use crate::wire::{GameId, UserId};

const PAGE: usize = 30;

#[derive(Deserialize)]
pub struct Filter {
    game: Option<String>,
    /// Part of either name.
    player: Option<String>,
    user: Option<UserId>,
    finished: Option<bool>,
    before: Option<GameId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GamesAnswer"))]
pub struct Page {
    games: Vec<SavedGame>,
    more: bool,
}

#[derive(Clone)]
pub struct Archive(Arc<Mutex<Connection>>);

pub fn reading_connection(folder: &Path) -> std::result::Result<Connection, Error> {
    let path = folder.join(FILE_NAME);
    let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    database.map_err(|cause| Error::database(&path, cause))
}

impl Archive {
    pub fn open(folder: &Path) -> std::result::Result<Archive, Error> {
        Ok(Archive(Arc::new(Mutex::new(reading_connection(folder)?))))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let database = self.0.clone();
        let read = move || query(&database.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(read).await.map_err(Refusal::storage)?
    }

    pub async fn game(&self, id: GameId) -> Result<SavedGame> {
        self.read(move |database| SavedGame::find(database, id)).await
    }

    /// Newest first.
    pub async fn search(&self, filter: Filter) -> Result<Page> {
        self.read(move |database| {
            let mut query = database.prepare_cached(
                "SELECT * FROM games WHERE id < ?1 AND reason IS NOT ?2
                 AND (?3 IS NULL OR kind = ?3)
                 AND (?4 IS NULL OR instr(lower(first_name), lower(?4)) OR instr(lower(second_name), lower(?4)))
                 AND (?5 IS NULL OR ?5 IN (first_user, second_user))
                 AND (?6 IS NULL OR ?6 = (reason IS NOT NULL))
                 ORDER BY id DESC",
            )?;
            let Filter { game, player, user, finished, before } = filter;
            let values = params![before.unwrap_or(GameId::MAX), Reason::Aborted.code(), game, player, user, finished];
            let rows = query.query_map(values, SavedGame::from_row)?;
            let mut games = rows.take(PAGE + 1).collect::<rusqlite::Result<Vec<_>>>()?;
            let more = games.len() > PAGE;
            games.truncate(PAGE);
            Ok(Page { games, more })
        })
        .await
    }
}
