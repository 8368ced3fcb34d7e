//! Making tables: which, in what order, and beside other processes.

mod exits;
mod graph;
mod retrograde;
mod solve;
mod traps;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::file::{self, TableFile};
use super::layout::row_count;
use super::solved::{Solved, available_memory, check_memory};
use super::verify::{self, Census};
use super::{Material, TableError};

/// The rows that a thread takes at a time.
pub(super) const CHUNK: usize = 4096;

/// What has happened to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A sound file was there already, or another process has made it.
    Found,
    /// Its file is damaged, and will be replaced.
    Damaged,
    /// Another process is making it, and nothing else can be done meanwhile.
    Waiting,
    /// Work on it has begun.
    Begun,
    /// Its file is written, and has this many bytes.
    Written(u64),
}

/// A report from [`Generator::generate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The table.
    pub material: Material,
    /// What has happened to it.
    pub stage: Stage,
    /// The size of the tables that are ready, in the units of `total`.
    pub done: u64,
    /// The size of all the tables of the job.
    pub total: u64,
}

/// Makes and verifies the tables of one folder.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    folder: PathBuf,
    threads: usize,
    memory: u128,
}

impl Generator {
    /// With one thread, and the memory that is free now, or 8 GiB on systems other than Linux.
    pub fn new(folder: impl Into<PathBuf>) -> Generator {
        Generator { folder: folder.into(), threads: 1, memory: available_memory() }
    }

    /// Sets the number of threads. The files are the same for any number.
    pub fn threads(self, threads: usize) -> Generator {
        Generator { threads: threads.clamp(1, crate::search::MAX_THREADS), ..self }
    }

    /// Sets the memory that the work may take.
    pub fn memory_mib(self, mib: u64) -> Generator {
        Generator { memory: u128::from(mib) << 20, ..self }
    }

    /// Makes the tables of `wanted`, and all that their captures lead to, unless they are there.
    ///
    /// What would not fit in memory is refused before anything is made. A file appears whole or not
    /// at all, so a job that was broken off goes on from its last table. Processes may share a
    /// folder, and then share the work.
    pub fn generate(
        &self,
        wanted: &[Material],
        mut progress: impl FnMut(Progress),
    ) -> Result<(), TableError> {
        let absent = wanted.iter().filter(|&&material| !self.path(material).exists());
        absent.copied().try_for_each(|material| self.need(material).map(drop))?;
        let mut remaining = with_successors(wanted);
        let size = |tables: &[Material]| tables.iter().map(|&it| row_count(it) as u64).sum::<u64>();
        let total = size(&remaining);
        let mut done = 0;
        let mut report = |material, stage| {
            done += if matches!(stage, Stage::Found | Stage::Written(_)) {
                size(&[material])
            } else {
                0
            };
            progress(Progress { material, stage, done, total });
        };
        fs::create_dir_all(&self.folder).map_err(TableError::io(&self.folder))?;
        for material in std::mem::take(&mut remaining) {
            if self.is_sound(material)? {
                report(material, Stage::Found);
                continue;
            }
            if self.path(material).exists() {
                report(material, Stage::Damaged);
            }
            remaining.push(material);
        }
        let mut in_memory = BTreeMap::new();
        while !remaining.is_empty() {
            let (material, lock) = self.claim(&remaining, &mut report)?;
            if self.is_sound(material)? {
                report(material, Stage::Found);
            } else {
                report(material, Stage::Begun);
                report(material, Stage::Written(self.make(material, &mut in_memory)?));
            }
            // Whoever still gets this lock, or a new one, finds the table and writes nothing.
            drop(lock);
            let _ = fs::remove_file(self.path(material).with_extension("lock"));
            remaining.retain(|&other| other != material);
            let of_use: BTreeSet<_> = remaining.iter().flat_map(|it| it.successors()).collect();
            in_memory.retain(|material, _| of_use.contains(material));
        }
        Ok(())
    }

    /// Checks every value of a table against the values after the moves that
    /// [`Position::legal_moves`](crate::xiangqi::Position::legal_moves) gives, and counts them.
    pub fn verify(&self, material: Material) -> Result<Census, TableError> {
        if material.is_dead() {
            return Err(TableError::Missing(material));
        }
        check_memory(material, 0, self.memory)?;
        let table = self.load(material)?;
        let successors = material.successors().map(|rest| Ok((rest, self.load(rest)?)));
        verify::verify(&table, &successors.collect::<Result<_, TableError>>()?, self.threads)
    }

    pub(super) fn path(&self, material: Material) -> PathBuf {
        self.folder.join(file::name(material))
    }

    fn need(&self, material: Material) -> Result<u128, TableError> {
        check_memory(material, solve::working_memory(material), self.memory)
    }

    fn load(&self, material: Material) -> Result<Solved, TableError> {
        match TableFile::open(&self.path(material), material) {
            Err(TableError::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                Err(TableError::Missing(material))
            }
            file => file?.read_all(self.threads),
        }
    }

    fn is_sound(&self, material: Material) -> Result<bool, TableError> {
        match TableFile::open(&self.path(material), material).and_then(|file| file.check()) {
            Ok(()) => Ok(true),
            Err(TableError::Damaged { .. }) => Ok(false),
            Err(TableError::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Locks a table that can be made now. If other processes have them all, waits for the first.
    fn claim(
        &self,
        remaining: &[Material],
        report: &mut impl FnMut(Material, Stage),
    ) -> Result<(Material, File), TableError> {
        let lock_file = |material| {
            let path = self.path(material).with_extension("lock");
            let file = File::options().create(true).truncate(false).write(true).open(&path);
            Ok((file.map_err(TableError::io(&path))?, path))
        };
        for &material in remaining {
            if !material.successors().any(|rest| remaining.contains(&rest)) {
                let (lock, path) = lock_file(material)?;
                match lock.try_lock() {
                    Ok(()) => return Ok((material, lock)),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(cause)) => return Err(TableError::Io { path, cause }),
                }
            }
        }
        report(remaining[0], Stage::Waiting);
        let (lock, path) = lock_file(remaining[0])?;
        lock.lock().map_err(TableError::io(&path))?;
        Ok((remaining[0], lock))
    }

    /// Returns the size of the file.
    fn make(
        &self,
        material: Material,
        in_memory: &mut BTreeMap<Material, Solved>,
    ) -> Result<u64, TableError> {
        // Keeping a table saves reading it again, but others need memory too.
        let mut spare = (self.memory - self.need(material)?) / 4;
        in_memory.retain(|&kept, _| {
            material.successors().any(|rest| rest == kept)
                || spare.checked_sub(Solved::bytes(kept)).inspect(|&left| spare = left).is_some()
        });
        for rest in material.successors() {
            if let Entry::Vacant(slot) = in_memory.entry(rest) {
                slot.insert(self.load(rest)?);
            }
        }
        let table = solve::solve(material, in_memory, self.threads)?;
        let bytes = file::write(&table, self.threads);
        replace(&self.path(material), &bytes)?;
        in_memory.insert(material, table);
        Ok(bytes.len() as u64)
    }
}

/// Each table comes after all that it needs.
fn with_successors(wanted: &[Material]) -> Vec<Material> {
    fn add(material: Material, seen: &mut BTreeSet<Material>, order: &mut Vec<Material>) {
        if !material.is_dead() && seen.insert(material) {
            material.successors().for_each(|rest| add(rest, seen, order));
            order.push(material);
        }
    }
    let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
    wanted.iter().for_each(|&material| add(material, &mut seen, &mut order));
    order
}

fn replace(path: &Path, bytes: &[u8]) -> Result<(), TableError> {
    let draft = path.with_extension("part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(TableError::io(path))
}
