//! Reading values from the files of some folders, on demand and from any thread.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::file::{self, TableFile};
use super::lanes::lane_of;
use super::solved::Row;
use super::value::{self, Code, DRAW, before};
use super::ways::Army;
use super::{Material, TableError, Value};
use crate::hash::split_mix;
use crate::xiangqi::{Color, Move, Position};

/// With 10 KB in a block, the cache grows to 85 MB at most.
const CACHED_BLOCKS: usize = 8192;

struct Entry {
    material: Material,
    path: PathBuf,
    file: OnceLock<TableFile>,
    /// Set once a search has failed to read it.
    is_faulty: AtomicBool,
}

#[derive(Default)]
struct CachedBlock {
    /// The table, the side to move and the block.
    key: Option<(usize, usize, usize)>,
    rows: Vec<Row>,
}

#[derive(Default)]
struct Shelf {
    /// In the order of their material.
    entries: Vec<Entry>,
    cache: Vec<Mutex<CachedBlock>>,
    faults: Mutex<Vec<TableError>>,
}

/// The endgame tables in some folders. The default has none. Clones are cheap and share a cache.
#[derive(Clone, Default)]
pub struct Tables(Arc<Shelf>);

impl Tables {
    /// Lists the tables in `folders`. No file is read until a position needs it.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Tables, TableError> {
        let mut paths = BTreeMap::new();
        for folder in folders {
            let failed = TableError::io(folder.as_ref());
            for entry in
                std::path::absolute(folder.as_ref()).and_then(std::fs::read_dir).map_err(&failed)?
            {
                let path = entry.map_err(&failed)?.path();
                if let Some(material) = file::material_of(&path) {
                    paths.entry(material).or_insert(path);
                }
            }
        }
        let entry = |(material, path)| Entry {
            material,
            path,
            file: OnceLock::new(),
            is_faulty: false.into(),
        };
        Ok(Tables(Arc::new(Shelf {
            cache: (0..if paths.is_empty() { 0 } else { CACHED_BLOCKS })
                .map(|_| Mutex::default())
                .collect(),
            entries: paths.into_iter().map(entry).collect(),
            faults: Mutex::default(),
        })))
    }

    /// The endings that have a file.
    pub fn materials(&self) -> impl ExactSizeIterator<Item = Material> {
        self.0.entries.iter().map(|entry| entry.material)
    }

    /// The value of `position`, or `None` if there is no table for it.
    pub fn probe(&self, position: &Position) -> Result<Option<Value>, TableError> {
        Ok(self.code(position)?.map(value::unpack))
    }

    /// Every legal move with the value that it gives the mover, best first. Playing the first move
    /// each time wins a won position, and puts a mate off for longest.
    pub fn probe_moves(
        &self,
        position: &Position,
    ) -> Result<Vec<(Move, Option<Value>)>, TableError> {
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            moves.push((mv, worth(position, mv, self.code(&position.child(mv))?)));
        }
        moves.sort_by_key(|&(_, code)| rank(code));
        Ok(moves.into_iter().map(|(mv, code)| (mv, code.map(value::unpack))).collect())
    }

    /// Why searches have had to do without some tables, once for each table.
    pub fn take_faults(&self) -> Vec<TableError> {
        std::mem::take(&mut self.0.faults.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The pieces of the largest ending, with the kings.
    pub(crate) fn most_pieces(&self) -> u32 {
        self.materials().map(Material::pieces).max().unwrap_or(0)
    }

    /// As [`probe`](Tables::probe), but a table that cannot be read counts as missing.
    pub(crate) fn consult(&self, position: &Position) -> Option<Value> {
        self.sound_code(position).map(value::unpack)
    }

    /// Puts the best moves first, and keeps the order of equal ones.
    pub(crate) fn sort(&self, position: &Position, moves: &mut [Move]) {
        moves.sort_by_cached_key(|&mv| {
            rank(worth(position, mv, self.sound_code(&position.child(mv))))
        });
    }

    fn code(&self, position: &Position) -> Result<Option<Code>, TableError> {
        let read = |(table, is_flipped)| self.read(table, is_flipped, position);
        Ok(self.find(position).map(read).transpose()?.or(position.is_dead().then_some(DRAW)))
    }

    fn sound_code(&self, position: &Position) -> Option<Code> {
        let Some((table, is_flipped)) = self.find(position) else {
            return position.is_dead().then_some(DRAW);
        };
        let is_faulty = &self.0.entries[table].is_faulty;
        let note = |fault| {
            if !is_faulty.swap(true, Relaxed) {
                self.0.faults.lock().unwrap_or_else(PoisonError::into_inner).push(fault);
            }
        };
        if is_faulty.load(Relaxed) {
            None
        } else {
            self.read(table, is_flipped, position).map_err(note).ok()
        }
    }

    /// The table of `position`, and whether its colours are swapped.
    fn find(&self, position: &Position) -> Option<(usize, bool)> {
        let (material, is_flipped) = Material::oriented(position);
        let table = self.0.entries.binary_search_by_key(&material, |entry| entry.material);
        Some((table.ok()?, is_flipped))
    }

    fn read(
        &self,
        table: usize,
        is_flipped: bool,
        position: &Position,
    ) -> Result<Code, TableError> {
        let entry = &self.0.entries[table];
        let file = match entry.file.get() {
            Some(file) => file,
            None => {
                let file = TableFile::open(&entry.path, entry.material)?;
                entry.file.get_or_init(|| file)
            }
        };
        let (row, order) = file.layout.locate(&Army::of(position), is_flipped);
        let lane = order[lane_of(position.king(Color::Red), position.king(Color::Black))];
        let mover = position.side_to_move() as usize ^ usize::from(is_flipped);
        let block = row / file.block_rows;
        // A table's blocks take consecutive slots, so a small one never evicts its own.
        let slot =
            (split_mix(table as u64) as usize).wrapping_add(2 * block + mover) % CACHED_BLOCKS;
        let mut cached = self.0.cache[slot].lock().unwrap_or_else(PoisonError::into_inner);
        if cached.key != Some((table, mover, block)) {
            cached.key = None;
            file.read_block(mover, block, &mut cached.rows)?;
            cached.key = Some((table, mover, block));
        }
        Ok(cached.rows[row % file.block_rows][usize::from(lane)])
    }
}

/// What `mv` gives the mover, if the position after it has `code`.
fn worth(position: &Position, mv: Move, code: Option<Code>) -> Option<Code> {
    code.map(|code| before(code, position.piece_at(mv.to()).is_some()))
}

/// A move of unknown worth comes just after those that draw.
fn rank(worth: Option<Code>) -> impl Ord {
    Reverse((worth.unwrap_or(DRAW), worth.is_some()))
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tables({} files)", self.0.entries.len())
    }
}
