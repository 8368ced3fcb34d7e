//! The file of openings, and which of them each pair of games gets.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Settings;
use crate::text;

#[derive(Debug)]
pub struct Book<T> {
    openings: Vec<T>,
    pub random_plies: u8,
    seed: u64,
}

impl<T> Book<T> {
    /// Reads the lines of `--openings` with `parse`. Without that file, all games begin at `start`.
    pub fn new(settings: &Settings, start: T, parse: impl Fn(&str) -> Result<T>) -> Result<Self> {
        let mut openings = match &settings.openings {
            Some(path) => text::parse_file(path, parse)?,
            None => vec![start],
        };
        let total = openings.len();
        ensure!(total > 0, "the file of openings holds no position");
        if let Some(range) = &settings.range {
            openings = openings.into_iter().take(range.end).skip(range.start).collect();
            ensure!(!openings.is_empty(), "the range holds none of the {total} openings");
        }
        if settings.random_plies == 0 && openings.len() < settings.game_count() / 2 {
            let games = 2 * openings.len();
            eprintln!("the openings repeat after {games} games; --random-plies varies them");
        }
        openings.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(settings.seed));
        Ok(Book { openings, random_plies: settings.random_plies, seed: settings.seed })
    }

    /// The opening, and the source of the random plies after it. They depend on nothing but the
    /// settings and `pair`, so that a match can resume.
    pub fn for_pair(&self, pair: usize) -> (&T, Xoshiro256PlusPlus) {
        let random = Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ pair as u64);
        (&self.openings[pair % self.openings.len()], random)
    }
}
