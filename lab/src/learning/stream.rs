//! Shards as a shuffled stream of games, of which only a part is in memory at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::shard::{self, Scored};

/// Games are read in runs of about this many bytes, in random order.
const RUN_BYTES: u64 = if cfg!(test) { 1 << 12 } else { 1 << 18 };
/// The games of this many runs are shuffled together.
const RUNS_IN_MEMORY: usize = if cfg!(test) { 8 } else { 256 };
/// More held-out games than this would add nothing but time and memory.
const MOST_HELD_OUT: usize = 20_000;

/// A game as a trainer counts it.
pub trait Lesson: Scored {
    /// Depends on the game alone, so that it stays on its side whatever is read with it.
    fn is_held_out(&self) -> bool;

    /// The positions to learn from.
    fn samples(&self) -> usize;
}

pub struct Stream<'a, G> {
    runs: Vec<(&'a Path, Range<u64>)>,
    /// These two leave out what is held out.
    pub games: usize,
    pub samples: usize,
    pub held_out: Vec<G>,
}

impl<'a, G: Lesson> Stream<'a, G> {
    fn empty() -> Self {
        Stream { runs: Vec::new(), games: 0, samples: 0, held_out: Vec::new() }
    }

    /// Reads the shards through once, to find and count their games.
    pub fn open(shards: &'a [PathBuf]) -> Result<Self> {
        shards.par_iter().map(|path| Stream::of_file(path)).try_reduce(
            Stream::empty,
            |mut all, more| {
                all.runs.extend(more.runs);
                all.held_out
                    .extend(more.held_out.into_iter().take(MOST_HELD_OUT - all.held_out.len()));
                Ok(Stream {
                    games: all.games + more.games,
                    samples: all.samples + more.samples,
                    ..all
                })
            },
        )
    }

    fn of_file(path: &'a Path) -> Result<Self> {
        let mut stream = Stream::empty();
        shard::read(path, |game: G, place| {
            match stream.runs.last_mut() {
                Some((_, run)) if run.end == place.start && run.end - run.start < RUN_BYTES => {
                    run.end = place.end;
                }
                _ => stream.runs.push((path, place)),
            }
            if !game.is_held_out() {
                (stream.games, stream.samples) =
                    (stream.games + 1, stream.samples + game.samples());
            } else if stream.held_out.len() < MOST_HELD_OUT {
                stream.held_out.push(game);
            }
        })?;
        Ok(stream)
    }

    /// Gives `take` each game that is not held out, `batch` at a time and then the rest.
    pub fn epoch(
        &self,
        batch: usize,
        rng: &mut Xoshiro256PlusPlus,
        mut take: impl FnMut(&[G], &mut Xoshiro256PlusPlus),
    ) -> Result<()> {
        let (mut runs, mut games): (Vec<_>, _) = (self.runs.iter().collect(), Vec::new());
        runs.shuffle(rng);
        for runs in runs.chunks(RUNS_IN_MEMORY) {
            let read = |(path, place): &&(&Path, Range<u64>)| {
                read_run(path, place).with_context(|| format!("cannot read {}", path.display()))
            };
            games.extend(
                runs.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten(),
            );
            games.shuffle(rng);
            games.chunks_exact(batch).for_each(|batch| take(batch, rng));
            games.drain(..games.len() / batch * batch);
        }
        if !games.is_empty() {
            take(&games, rng);
        }
        Ok(())
    }
}

fn read_run<G: Lesson>(path: &Path, place: &Range<u64>) -> Result<Vec<G>> {
    let (mut file, mut games) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(place.start))?;
    shard::scan(file.take(place.end - place.start), |game: G, _| {
        games.extend((!game.is_held_out()).then_some(game));
    })?;
    Ok(games)
}
