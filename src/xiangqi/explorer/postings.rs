//! From positions to games.
//!
//! Games are indexed in batches of consecutive ids, so that a change rebuilds little. A batch is
//! split into buckets by some bits of the key. A bucket is a row of groups, one for each position
//! and move: five more bytes of the key, the two squares, a count, and that many postings. A
//! posting is a `u32` of the mover's result, the game's day and its place in the batch. They are
//! in order, so the results are counted and the latest games found without reading them all.

use rusqlite::{Connection, params};

use super::games::Line;
use super::{DAMAGED, Failure};
use crate::xiangqi::book::Tally;
use crate::xiangqi::book::keys::OWN;
use crate::xiangqi::{Move, Square};

pub const BATCH_BITS: u32 = 13;
const BUCKET_BITS: u32 = 11;
const KEY_BYTES: usize = 5;
const KEY_BITS: u32 = 8 * KEY_BYTES as u32;
const COLUMN_SHIFT: u32 = 30;
/// In place of the squares, for a game that ended there.
const NO_MOVE: [u8; 2] = [u8::MAX; 2];

/// The bits of a key that are kept. The high ones are skewed, since it is the lesser of two.
fn shortened(key: u64) -> u64 {
    key & ((1 << (BUCKET_BITS + KEY_BITS)) - 1)
}

fn bucket_id(batch: i64, short_key: u64) -> i64 {
    batch << BUCKET_BITS | (short_key >> KEY_BITS) as i64
}

/// The games of one batch that made one move in a position.
pub struct Group<'a> {
    pub mv: Option<Move>,
    batch: i64,
    postings: &'a [[u8; 4]],
}

impl Group<'_> {
    fn with_result(&self, column: u32) -> &[[u8; 4]] {
        let before = |column| {
            self.postings
                .partition_point(|&bytes| u32::from_le_bytes(bytes) >> COLUMN_SHIFT < column)
        };
        self.postings.get(before(column)..before(column + 1)).unwrap_or_default()
    }

    pub fn tally(&self) -> Tally {
        Tally::of_counts([0, 1, 2, 3].map(|column| self.with_result(column).len() as u32))
    }

    /// The days and ids of some games, among which are the latest `count`.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = (u16, u64)> {
        let postings =
            (0..4).flat_map(move |column| self.with_result(column).iter().rev().take(count));
        postings.map(|&bytes| {
            let posting = u32::from_le_bytes(bytes);
            let place = u64::from(posting % (1 << BATCH_BITS));
            ((posting >> BATCH_BITS) as u16, (self.batch as u64) << BATCH_BITS | place)
        })
    }
}

/// Shows `visit` each group of the position with this shared key.
pub fn find(database: &Connection, key: u64, mut visit: impl FnMut(Group)) -> Result<(), Failure> {
    let key = shortened(key);
    let mut next_game = database.prepare_cached("SELECT min(id) FROM games WHERE id >= ?")?;
    let mut bucket = database.prepare_cached("SELECT postings FROM buckets WHERE id = ?")?;
    let mut unseen = Some(0);
    while let Some(id) = next_game.query_row([unseen], |row| row.get::<_, Option<i64>>(0))? {
        let batch = id >> BATCH_BITS;
        unseen = (batch + 1).checked_mul(1 << BATCH_BITS);
        let mut rows = bucket.query([bucket_id(batch, key)])?;
        let Some(row) = rows.next()? else { continue };
        let mut rest = row.get_ref(0)?.as_blob().map_err(|_| DAMAGED)?;
        while !rest.is_empty() {
            let (&[own @ .., from, to, low, high], after) =
                rest.split_first_chunk::<{ KEY_BYTES + 4 }>().ok_or(DAMAGED)?;
            let count = usize::from(u16::from_le_bytes([low, high]));
            let postings;
            (postings, rest) = after.split_at_checked(4 * count).ok_or(DAMAGED)?;
            if own == key.to_le_bytes()[..KEY_BYTES] {
                let [from, to] = [from, to].map(|at| Square::ALL.get(usize::from(at)).copied());
                let mv = from.zip(to).map(|(from, to)| Move::new(from, to));
                visit(Group { mv, batch, postings: postings.as_chunks().0 });
            }
        }
    }
    Ok(())
}

/// Makes a batch's buckets anew from its games.
pub fn rebuild(database: &Connection, batch: i64) -> Result<(), Failure> {
    let columns = Line::COLUMNS;
    let sql = format!("SELECT {columns}, id FROM games WHERE id >= ? AND id < ?");
    let mut query = database.prepare_cached(&sql)?;
    let mut rows = query.query([batch << BATCH_BITS, (batch + 1) << BATCH_BITS])?;
    // Of a short key, a move's squares and a posting.
    let mut buckets = vec![Vec::<(u64, [u8; 2], u32)>::new(); 1 << BUCKET_BITS];
    while let Some(row) = rows.next()? {
        let line = Line::of(row)?;
        let place = (row.get::<_, i64>(4)? % (1 << BATCH_BITS)) as u32;
        let game = u32::from(line.day) << BATCH_BITS | place;
        for (images, mover, mv) in OWN.along(&line.start, line.moves.into_iter()) {
            let key = shortened(images.shared());
            let bucket = &mut buckets[(key >> KEY_BITS) as usize];
            let mut own =
                bucket.iter().rev().take_while(|seen| seen.2 % (1 << BATCH_BITS) == place);
            if own.all(|seen| seen.0 != key) {
                let squares = mv.map(|mv| images.turn(mv)).map(|mv| [mv.from(), mv.to()]);
                let squares = squares.map_or(NO_MOVE, |both| both.map(|at| at.index() as u8));
                let column = Tally::column(line.result, mover) as u32;
                bucket.push((key, squares, column << COLUMN_SHIFT | game));
            }
        }
    }

    let ids = [bucket_id(batch, 0), bucket_id(batch + 1, 0)];
    database.execute("DELETE FROM buckets WHERE id >= ? AND id < ?", ids)?;
    let mut insert = database.prepare_cached("INSERT INTO buckets VALUES (?, ?)")?;
    let mut bytes = Vec::new();
    for mut bucket in buckets.into_iter().filter(|bucket| !bucket.is_empty()) {
        bucket.sort_unstable();
        bytes.clear();
        for group in bucket.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            bytes.extend(&group[0].0.to_le_bytes()[..KEY_BYTES]);
            bytes.extend(group[0].1);
            bytes.extend((group.len() as u16).to_le_bytes());
            bytes.extend(group.iter().flat_map(|&(.., posting)| posting.to_le_bytes()));
        }
        insert.execute(params![bucket_id(batch, bucket[0].0), bytes])?;
    }
    Ok(())
}
