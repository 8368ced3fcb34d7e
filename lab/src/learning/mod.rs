//! What the learning of every game shares.

pub mod adam;
pub mod checkpoint;
pub mod evolve;
pub mod natural;
pub mod optimiser;
pub mod shard;
pub mod stream;
pub mod tune;
pub mod vectors;

use anyhow::Result;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The random numbers of one game or epoch of a run.
pub fn rng_for(seed: u32, number: u32) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(number))
}

/// Runs `work` with that many threads for its parallel parts, or one for each core.
pub fn with_jobs<R: Send>(jobs: Option<u16>, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
    rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build()?.install(work)
}
