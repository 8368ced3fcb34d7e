//! Analyses that are saved under a name. Anyone may read one, and only its owner change it.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::games::Setup;
use crate::limits;
use crate::records::tree::Tree;
use crate::refusal::{Refusal, Result, refuse};
use crate::store::{json_column, unix_time};
use crate::text::study_name;
use crate::wire::{Person, UserId};

pub type StudyId = i64;

const PAGE: usize = 30;
const SUMMARIES: &str = "\
    SELECT studies.id, studies.name, owner, users.name, setup, moves, revision, updated
    FROM studies JOIN users ON users.id = owner";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudySummary"))]
pub struct Summary {
    id: StudyId,
    name: String,
    owner: Person,
    setup: Setup,
    moves: u32,
    revision: i64,
    updated: i64,
}

impl Summary {
    fn from_row(row: &Row) -> rusqlite::Result<Summary> {
        Ok(Summary {
            id: row.get(0)?,
            name: row.get(1)?,
            owner: Person { id: row.get(2)?, name: row.get(3)? },
            setup: json_column(row, "setup")?,
            moves: row.get("moves")?,
            revision: row.get("revision")?,
            updated: row.get("updated")?,
        })
    }

    fn find(database: &Connection, id: StudyId) -> Result<Summary> {
        let mut query = database.prepare_cached(&format!("{SUMMARIES} WHERE studies.id = ?"))?;
        let found = query.query_row([id], Summary::from_row).optional()?;
        let Some(study) = found else { refuse!(NoStudy, "there is no study {id}") };
        Ok(study)
    }

    fn owned_by(self, user: UserId) -> Result<Summary> {
        if self.owner.id != user {
            refuse!(NotOwner, "the study belongs to someone else");
        }
        Ok(self)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudyAnswer"))]
pub struct Study {
    pub study: Summary,
    pub tree: Tree,
}

pub fn read(database: &Connection, id: StudyId) -> Result<Study> {
    // One snapshot, so that the revision is that of the tree.
    let database = database.unchecked_transaction()?;
    let study = Summary::find(&database, id)?;
    let mut query = database.prepare_cached("SELECT tree FROM studies WHERE id = ?")?;
    let tree: Tree = query.query_row([id], |row| json_column(row, "tree"))?;
    Ok(Study { study, tree: tree.checked()? })
}

#[derive(Deserialize)]
pub struct Filter {
    /// Part of the study's name or its owner's.
    name: Option<String>,
    user: Option<UserId>,
    #[serde(default)]
    skip: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudiesAnswer"))]
pub struct Page {
    studies: Vec<Summary>,
    more: bool,
}

/// The last saved first.
pub fn search(database: &Connection, Filter { name, user, skip }: Filter) -> Result<Page> {
    let mut query = database.prepare_cached(&format!(
        "{SUMMARIES} WHERE (?1 IS NULL OR owner = ?1)
         AND (?2 IS NULL OR instr(lower(studies.name), lower(?2)) OR instr(lower(users.name), lower(?2)))
         ORDER BY updated DESC, studies.id DESC LIMIT {} OFFSET ?3",
        PAGE + 1
    ))?;
    let rows = query.query_map(params![user, name, skip], Summary::from_row)?;
    let mut studies = rows.collect::<rusqlite::Result<Vec<_>>>()?;
    let more = studies.len() > PAGE;
    studies.truncate(PAGE);
    Ok(Page { studies, more })
}

#[derive(Deserialize)]
pub struct Submission {
    name: String,
    /// That of the study which it replaces.
    revision: Option<i64>,
    tree: Tree,
}

/// A submission that has been checked, so that the referee's thread has only to write it.
pub struct Draft {
    name: String,
    revision: Option<i64>,
    setup: String,
    moves: u32,
    tree: String,
}

impl Draft {
    pub fn of(Submission { name, revision, tree }: Submission) -> Result<Draft> {
        let (name, tree) = (study_name(&name)?, tree.checked()?.bare());
        let (setup, moves) = (serde_json::json!(tree.setup).to_string(), tree.moves.len() as u32);
        let tree = serde_json::to_string(&tree).map_err(Refusal::storage)?;
        Ok(Draft { name, revision, setup, moves, tree })
    }

    /// Replaces the study `id`, or makes a new one.
    pub fn save(self, database: &Connection, user: UserId, id: Option<StudyId>) -> Result<Summary> {
        let Draft { name, revision, setup, moves, tree } = self;
        let earlier = id.map(|id| Summary::find(database, id)?.owned_by(user)).transpose()?;
        if earlier.as_ref().is_some_and(|earlier| Some(earlier.revision) != revision) {
            refuse!(StaleStudy, "the study has been saved elsewhere since it was opened here");
        }
        let (own, all): (u32, f64) = database.query_row(
            "SELECT count(*) FILTER (WHERE owner = ?), total(bytes) FROM studies WHERE id IS NOT ?",
            params![user, id],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )?;
        if own >= limits::STUDIES_PER_USER {
            refuse!(TooManyStudies, "a player has at most {} studies", limits::STUDIES_PER_USER);
        }
        if all as u64 + tree.len() as u64 > limits::STUDY_BYTES {
            refuse!(ServerFull, "the server holds {} GiB of studies", limits::STUDY_BYTES >> 30);
        }
        let revision = earlier.map_or(1, |earlier| earlier.revision + 1);
        database.execute(
            "INSERT OR REPLACE INTO studies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, user, name, setup, moves, revision, unix_time(), tree.len() as i64, tree],
        )?;
        Summary::find(database, database.last_insert_rowid())
    }
}

pub fn delete(database: &Connection, user: UserId, id: StudyId) -> Result<Summary> {
    let study = Summary::find(database, id)?.owned_by(user)?;
    database.execute("DELETE FROM studies WHERE id = ?", [id])?;
    Ok(study)
}
