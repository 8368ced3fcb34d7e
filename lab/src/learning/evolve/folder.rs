//! The loop's folder. Every change to it is one rename or one append, so a kill leaves it usable.

use std::fs::{self, File};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::learning::checkpoint::write_whole;
use crate::learning::shard::{self, Scored};

/// A dropped file that changed more recently than this may still be arriving.
const SETTLING: Duration = Duration::from_secs(5);

pub struct Folder<G> {
    root: PathBuf,
    _lock: File,
    game: PhantomData<G>,
}

/// The visible entries of a folder, sorted, or none if it is not there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    Ok(paths)
}

impl<G: Scored> Folder<G> {
    /// Makes the folder if need be, with `built_in` as its best network.
    pub fn open(root: &Path, built_in: &[u8]) -> Result<Folder<G>> {
        let lock = || {
            fs::create_dir_all(root.join("shards"))?;
            let lock = File::create(root.join(".lock"))?;
            lock.try_lock().map_err(|_| anyhow!("another `lab evolve` is running there"))?;
            anyhow::Ok(lock)
        };
        let lock = lock().with_context(|| format!("cannot use {}", root.display()))?;
        let folder = Folder { root: root.into(), _lock: lock, game: PhantomData };
        if !folder.best().exists() {
            write_whole(&folder.best(), built_in)?;
        }
        Ok(folder)
    }

    pub fn best(&self) -> PathBuf {
        self.root.join("best.nnue")
    }

    pub fn ledger(&self) -> PathBuf {
        self.root.join("generations.tsv")
    }

    /// The processor time spent so far, in seconds.
    pub fn clock(&self) -> PathBuf {
        self.root.join("seconds")
    }

    /// The folder of a generation's shards and network.
    pub fn generation(&self, number: usize) -> PathBuf {
        self.root.join("generations").join(format!("{number:04}"))
    }

    /// A generation's network, until the generation is finished.
    pub fn candidate(&self, number: usize) -> PathBuf {
        self.generation(number).join("candidate.nnue")
    }

    /// Puts a finished generation's candidate in its place, unless that has been done.
    pub fn settle(&self, number: usize, is_promoted: bool) -> Result<()> {
        let candidate = self.candidate(number);
        if candidate.exists() {
            if is_promoted {
                write_whole(&self.best(), &fs::read(&candidate)?)?;
            }
            fs::rename(&candidate, candidate.with_file_name("network.nnue"))?;
        }
        Ok(())
    }

    pub fn shards(&self, number: usize) -> Result<Vec<PathBuf>> {
        let mut paths = entries(&self.generation(number))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
        Ok(paths)
    }

    /// A name for a new shard of that generation.
    pub fn new_shard(&self, number: usize, kind: &str) -> Result<PathBuf> {
        let folder = self.generation(number);
        fs::create_dir_all(&folder)?;
        let mut names = (1_u32..).map(|count| folder.join(format!("{kind}-{count}.shard")));
        names.find(|path| !path.exists()).context("there are too many shards")
    }

    /// Moves the shards that others have dropped in to that generation, and returns their positions.
    /// One that is still being written waits, and one that cannot be read is set aside.
    pub fn take_in(&self, number: usize) -> Result<u64> {
        let mut taken = 0;
        for path in [entries(&self.root)?, entries(&self.root.join("shards"))?].concat() {
            let is_at_rest = || {
                let file = File::open(&path).ok().filter(|file| file.try_lock_shared().is_ok())?;
                // A time in the future is from a machine whose clock is ahead.
                Some(
                    file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or(SETTLING)
                        >= SETTLING,
                )
            };
            if !path.is_file() || !shard::is_shard_file::<G>(&path) || is_at_rest() != Some(true) {
                continue;
            }
            match positions::<G>(&path) {
                Ok(positions) => {
                    fs::rename(&path, self.new_shard(number, "dropped")?)?;
                    taken += positions;
                }
                Err(error) => {
                    let aside = self.root.join("refused");
                    eprintln!("warning: {error:#}; it goes to {}", aside.display());
                    fs::create_dir_all(&aside)?;
                    let name = |count: u32| {
                        aside
                            .join(path.file_name().unwrap_or_default())
                            .with_added_extension(count.to_string())
                    };
                    fs::rename(
                        &path,
                        (1..).map(name).find(|name| !name.exists()).unwrap_or_default(),
                    )?;
                }
            }
        }
        Ok(taken)
    }

    /// The latest shards up to generation `number` that reach `wanted` positions, and their count.
    /// That generation's own are all there, but for its match.
    pub fn window(&self, number: usize, wanted: u64) -> Result<(Vec<PathBuf>, u64)> {
        let (mut window, mut total) = (Vec::new(), 0);
        for generation in (1..=number).rev() {
            for path in self.shards(generation)? {
                if if generation == number { path != self.duel(number) } else { total < wanted } {
                    total += positions::<G>(&path)?;
                    window.push(path);
                }
            }
        }
        Ok((window, total))
    }

    /// The games of a generation's match.
    pub fn duel(&self, number: usize) -> PathBuf {
        self.generation(number).join("match.shard")
    }

    /// Deletes the oldest files of the generations up to `number`, until the rest fit in `most` bytes.
    pub fn prune(&self, number: usize, most: u64) -> Result<()> {
        let mut kept = fs::metadata(self.best())?.len() + fs::metadata(self.ledger())?.len();
        for generation in (1..=number).rev() {
            for path in entries(&self.generation(generation))? {
                let is_ours =
                    path.extension().is_some_and(|kind| kind == "shard" || kind == "nnue")
                        || path.ends_with("loss");
                kept += fs::metadata(&path)?.len();
                if kept > most && is_ours {
                    fs::remove_file(&path)?;
                }
            }
            // This fails, as it should, if anything is left.
            let _ = fs::remove_dir(self.generation(generation));
        }
        Ok(())
    }
}

fn positions<G: Scored>(path: &Path) -> Result<u64> {
    let mut positions = 0;
    let count = |game: G, _| positions += game.positions() as u64;
    let read = File::open(path).map_err(Into::into).and_then(|file| shard::scan(file, count));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(positions)
}
