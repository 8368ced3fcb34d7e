//! The explorer's index of the xiangqi games that were played on this server.

use std::path::{Path, PathBuf};

use qipan::xiangqi::explorer::{Explorer, Source};
use qipan::xiangqi::record::Record;
use rusqlite::{Connection, Row};

use crate::games::Setup;
use crate::records::export::xiangqi_record;
use crate::records::tree::Tree;
use crate::refusal::{Code, Refusal, Result};
use crate::store::SavedGame;
use crate::wire::GameId;

const FILE_NAME: &str = "explorer.sqlite3";
/// Each game is a source. An undo can reopen it, and then it ends in another edition.
const FINISHED: &str = "\
    SELECT id, format('%d %d %s', updated, length(moves), winner) FROM games
    WHERE kind = 'xiangqi' AND reason IS NOT NULL AND moves != '' ORDER BY id";

pub struct Club {
    database: Connection,
    path: PathBuf,
    /// Opened on first use, so that no fault in it keeps the server from starting.
    index: Option<Explorer>,
    /// SQLite's count of commits when the games were last listed, and that list.
    seen: Option<(i64, Vec<(GameId, String)>)>,
}

impl Club {
    pub fn new(database: Connection, folder: &Path) -> Club {
        Club { database, path: folder.join(FILE_NAME), index: None, seen: None }
    }

    /// The index, with every game that has ended by now.
    pub fn explorer(&mut self) -> Result<Explorer> {
        let unusable = |cause| Refusal::new(Code::Storage, format_args!("{FILE_NAME}: {cause}"));
        let index = self.index.clone().map_or_else(|| Explorer::open(&self.path), Ok);
        let index = self.index.insert(index.map_err(unusable)?).clone();
        let commits = self.database.query_row("PRAGMA data_version", [], |row| row.get(0))?;
        if self.seen.as_ref().is_some_and(|seen| seen.0 == commits) {
            return Ok(index);
        }
        let edition = |row: &Row| Ok((row.get(0)?, row.get(1)?));
        let mut query = self.database.prepare_cached(FINISHED)?;
        let games: Vec<(GameId, String)> =
            query.query_map([], edition)?.collect::<rusqlite::Result<_>>()?;
        if self.seen.as_ref().is_none_or(|seen| seen.1 != games) {
            let sources = games.iter().map(|(id, edition)| Source::new(id.to_string(), edition));
            index.update(sources, |place| self.record(games[place].0)).map_err(unusable)?;
        }
        self.seen = Some((commits, games));
        Ok(index)
    }

    fn record(&self, id: GameId) -> Option<Record> {
        let game = SavedGame::find(&self.database, id).ok()?;
        let Setup::Xiangqi(setup) = &game.setup else { return None };
        xiangqi_record(&setup.start().ok()?, &Tree::of_game(&game)).ok()
    }
}
