//! Bringing an index in line with its sources.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use rusqlite::{Connection, TransactionBehavior, params};

use super::postings::{self, BATCH_BITS};
use super::{Explorer, ExplorerError, Failure, games};
use crate::xiangqi::record::Record;

/// Something that holds games, such as a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Source {
    /// What it is known by.
    pub name: String,
    /// Any text that changes when its games do.
    pub edition: String,
}

impl Source {
    /// The source with this name and edition.
    pub fn new(name: impl Into<String>, edition: impl Into<String>) -> Source {
        Source { name: name.into(), edition: edition.into() }
    }
}

/// What an update did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The games of sources that were new or had changed.
    pub added: u64,
    /// The games of sources that were gone or had changed.
    pub removed: u64,
    /// The games that the index now holds.
    pub games: u64,
}

impl Explorer {
    /// Makes the index hold just the games of `sources`. `read` is asked, with its place in that
    /// list, for each one that the index lacks in that edition. If it fails, nothing has changed.
    pub fn update<G: IntoIterator<Item = Record>>(
        &self,
        sources: impl IntoIterator<Item = Source>,
        mut read: impl FnMut(usize) -> G,
    ) -> Result<Summary, ExplorerError> {
        let sources: Vec<Source> = sources.into_iter().collect();
        self.with(|database| {
            let database = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let (mut summary, mut batches) = (Summary::default(), BTreeSet::new());
            let (mut unclaimed, mut seen) = (indexed(&database)?, HashSet::new());
            // Ids are not used again at once, so that one from an old answer finds no other game.
            let mut next_id = unclaimed.values().map(|(_, ids)| ids.end).max().unwrap_or(0);
            let mut note = |ids: Range<i64>| {
                batches.extend(ids.clone().map(|id| id >> BATCH_BITS));
                ids.count() as u64
            };
            for (place, source) in
                sources.iter().enumerate().filter(|&(_, source)| seen.insert(source))
            {
                if let Some((_, ids)) = unclaimed.remove(source) {
                    summary.games += ids.count() as u64;
                    continue;
                }
                let first = next_id;
                let sql = "INSERT INTO sources (name, edition, first, games) VALUES (?, ?, ?, 0)";
                let id = database.prepare_cached(sql)?.insert(params![
                    source.name,
                    source.edition,
                    first
                ])?;
                for record in read(place) {
                    games::insert(&database, next_id, id, &record)?;
                    next_id += 1;
                }
                let sql = "UPDATE sources SET games = ? WHERE id = ?";
                database.prepare_cached(sql)?.execute([next_id - first, id])?;
                summary.added += note(first..next_id);
            }
            for (id, ids) in unclaimed.into_values() {
                database.prepare_cached("DELETE FROM sources WHERE id = ?")?.execute([id])?;
                let sql = "DELETE FROM games WHERE id >= ? AND id < ?";
                database.prepare_cached(sql)?.execute([ids.start, ids.end])?;
                summary.removed += note(ids);
            }
            batches.into_iter().try_for_each(|batch| postings::rebuild(&database, batch))?;
            database.commit()?;
            summary.games += summary.added;
            Ok(summary)
        })
    }
}

/// Each source with its own id and those of its games.
fn indexed(database: &Connection) -> Result<HashMap<Source, (i64, Range<i64>)>, Failure> {
    let mut query = database.prepare("SELECT name, edition, id, first, games FROM sources")?;
    let rows = query.query_map([], |row| {
        let (first, games) = (i64::from(row.get::<_, u32>(3)?), i64::from(row.get::<_, u32>(4)?));
        Ok((
            Source { name: row.get(0)?, edition: row.get(1)? },
            (row.get(2)?, first..first + games),
        ))
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}
