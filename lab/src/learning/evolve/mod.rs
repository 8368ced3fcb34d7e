//! `lab evolve`: self-play, training, a match and promotion, over and over.
//!
//! Each step first looks at what the folder already holds, so the loop goes on after any kill.

mod folder;
mod ledger;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::folder::Folder;
use self::ledger::Generation;
use super::checkpoint::{self, write_whole};
use super::shard::{self, Scored};
use super::stream::Lesson;
use crate::matches::stats::Pentanomial;
use crate::progress;

/// The time between looks for dropped shards.
const CHORES: Duration = Duration::from_secs(10);
/// The matches that count as the latest.
const LATEST_MATCHES: usize = 5;

/// What the loop needs to know of a game.
pub trait Course: Sync {
    type Game: Lesson;
    type Player;

    /// The file of the network to start from.
    const BUILT_IN: &[u8];

    fn player(&self, network: &Path) -> Result<Self::Player>;

    /// A player for a match.
    fn contestant(&self, network: &Path) -> Result<Self::Player> {
        self.player(network)
    }

    /// A game of self-play.
    fn practise(&self, player: &mut Self::Player, rng: &mut Xoshiro256PlusPlus) -> Self::Game;

    /// Two games from one start. The first player has the first side in the first game.
    fn play_pair(
        &self,
        players: &mut [Self::Player; 2],
        rng: &mut Xoshiro256PlusPlus,
    ) -> [Self::Game; 2];

    /// What the first side made of a game of a pair, from 0 to 2.
    fn half_points(game: &Self::Game) -> usize;

    /// Fits the network `from` to `shards`, writes it to `output`, and returns its held-out loss.
    fn train(&self, shards: &Shards, from: &Path, output: &Path, seed: u32) -> Result<f64>;
}

/// What a generation learns from.
pub struct Shards {
    /// The latest games of every kind.
    pub window: Vec<PathBuf>,
    /// The games of the latest matches, whether or not the window reaches back to them.
    pub matches: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Settings {
    /// The folder to fill, or to go on from
    #[arg(long)]
    dir: PathBuf,
    /// Stop after this long [default: never]
    #[arg(long)]
    hours: Option<f64>,
    /// Stop once the folder has this many generations
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Threads [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// New positions for each generation; for gomoku 3000000 by default
    #[arg(long, value_name = "N", default_value_t = 30_000_000)]
    #[arg(default_value_if("game", "gomoku", "3000000"), value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// The latest positions that a network is fitted to; for gomoku 30000000 by default
    #[arg(long, value_name = "N", default_value_t = 120_000_000)]
    #[arg(default_value_if("game", "gomoku", "30000000"))]
    window: u64,
    /// The games of each match, rounded up to whole pairs; for gomoku 2000 by default
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    #[arg(default_value_if("game", "gomoku", "2000"), value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// After each generation, delete the oldest until the folder is under this size
    #[arg(long, value_name = "MIB", default_value_t = 2_048)]
    max_size: u32,
}

/// How hard a course searches and trains.
#[derive(clap::Args)]
pub struct Effort {
    /// A search ends with the iteration that passes this many nodes [default: 100, and for gomoku 400]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub nodes: Option<u64>,
    /// Passes over the window in each generation
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The first learning rate of each generation; for gomoku 0.003 by default
    #[arg(long, default_value_t = 0.0008, default_value_if("game", "gomoku", "0.003"))]
    pub rate: f32,
    /// How much a position's target keeps of the next one's; for gomoku 0.7 by default
    #[arg(long, default_value_t = 0.85, default_value_if("game", "gomoku", "0.7"))]
    pub lambda: f32,
}

struct Loop<'a, C: Course> {
    settings: &'a Settings,
    course: &'a C,
    folder: Folder<C::Game>,
    began: (Instant, ProcessTime),
    /// Processor time spent before this run.
    earlier_seconds: f64,
}

pub fn run<C: Course>(settings: &Settings, course: &C) -> Result<()> {
    ensure!(settings.hours.is_none_or(|hours| hours >= 0.0), "--hours must be 0 or more");
    let folder = Folder::open(&settings.dir, C::BUILT_IN)?;
    let mut done = ledger::read(&folder.ledger())?;
    let clock = fs::read_to_string(folder.clock()).ok().and_then(|text| text.trim().parse().ok());
    let earlier_seconds = clock.or(done.last().map(|last| last.seconds)).unwrap_or(0.0);
    let began = (Instant::now(), ProcessTime::now());
    let state = Loop { settings, course, folder, began, earlier_seconds };
    say!("{}", ledger::HEADING);
    done.iter().for_each(|generation| say!("{generation}"));
    super::with_jobs(settings.jobs, || {
        loop {
            if let Some(last) = done.last() {
                state.folder.settle(last.number, last.is_promoted)?;
                state.folder.prune(last.number, u64::from(settings.max_size) << 20)?;
            }
            if settings.generations.is_some_and(|wanted| done.len() >= wanted) {
                return Ok(());
            }
            let Some(generation) = state.generation(done.len() + 1)? else {
                return state.note_time().map(drop);
            };
            say!("{generation}");
            done.push(generation);
            ledger::write(&state.folder.ledger(), &done)?;
        }
    })?;
    say!("the best network is {}", state.folder.best().display());
    Ok(())
}

impl<C: Course> Loop<'_, C> {
    fn is_time_up(&self) -> bool {
        self.settings
            .hours
            .is_some_and(|hours| self.began.0.elapsed().as_secs_f64() >= 3600.0 * hours)
    }

    /// Saves and returns the processor time spent in this folder.
    fn note_time(&self) -> Result<f64> {
        let seconds = self.earlier_seconds + self.began.1.elapsed().as_secs_f64();
        write_whole(&self.folder.clock(), format!("{seconds:.0}\n").as_bytes())?;
        Ok(seconds)
    }

    /// `None` if the time is up first.
    fn generation(&self, number: usize) -> Result<Option<Generation>> {
        let (candidate, best) = (self.folder.candidate(number), self.folder.best());
        let loss_file = candidate.with_file_name("loss");
        // The loss is written last, so it vouches for the candidate.
        let trained = fs::read_to_string(&loss_file).ok().and_then(|text| text.parse().ok());
        let trained = trained.filter(|_| candidate.exists());
        if trained.is_none() && !self.practise(number)? {
            return Ok(None);
        }
        let (window, in_window) = self.folder.window(number, self.settings.window)?;
        let matches = (1..number).rev().take(LATEST_MATCHES).map(|it| self.folder.duel(it));
        let shards = Shards { window, matches: matches.filter(|path| path.exists()).collect() };
        let loss = match trained {
            Some(loss) => loss,
            None => {
                let train = || self.course.train(&shards, &best, &candidate, number as u32);
                let loss = train().or_else(|error| {
                    // A checkpoint from other settings or games only costs its epochs.
                    fs::remove_file(checkpoint::beside(&candidate)).map_err(|_| error)?;
                    train()
                });
                let loss = loss.with_context(|| format!("cannot train generation {number}"))?;
                File::create(self.folder.duel(number))?;
                write_whole(&loss_file, loss.to_string().as_bytes())?;
                loss
            }
        };
        self.note_time()?;
        let Some(pairs) = self.duel(number)? else { return Ok(None) };
        let [lost, behind, _, ahead, won] = pairs.0;
        Ok(Some(Generation {
            number,
            positions: self.folder.window(number, 0)?.1,
            window: in_window,
            loss,
            pairs,
            seconds: self.note_time()?,
            is_promoted: 2 * won + ahead > 2 * lost + behind,
        }))
    }

    /// Plays until the generation has its positions. False if the time is up first.
    fn practise(&self, number: usize) -> Result<bool> {
        let wanted = self.settings.positions;
        let held = self.folder.window(number, 0)?.1 + self.folder.take_in(number)?;
        if held >= wanted || self.is_time_up() {
            return Ok(!self.is_time_up());
        }
        let bar = progress::bar(wanted, "positions").with_position(held);
        let file = File::create(self.folder.new_shard(number, "played")?)?;
        let shared = Mutex::new((file, Instant::now()));
        // Training needs a game to learn from and one to hold out, which a few games may lack.
        let kinds = [false; 2].map(AtomicBool::new);
        let is_enough = || bar.position() >= wanted && kinds.iter().all(|seen| seen.load(Relaxed));
        on_every_thread(|rng| {
            let mut player = self.course.player(&self.folder.best())?;
            while !is_enough() && !self.is_time_up() {
                let game = self.course.practise(&mut player, rng);
                let (file, last_chores) = &mut *shared.lock().expect("no thread panics");
                file.write_all(&game.to_bytes()).context("cannot write a shard")?;
                bar.inc(game.positions() as u64);
                kinds[usize::from(game.is_held_out())].fetch_or(game.samples() > 0, Relaxed);
                if last_chores.elapsed() >= CHORES {
                    bar.inc(self.folder.take_in(number)?);
                    self.note_time()?;
                    *last_chores = Instant::now();
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        Ok(!self.is_time_up())
    }

    /// The candidate's match against the best network, or `None` if the time is up first. Later
    /// generations learn from its games too.
    fn duel(&self, number: usize) -> Result<Option<Pentanomial>> {
        let path = self.folder.duel(number);
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        let mut games = Vec::new();
        shard::scan(&mut file, |game, place| games.push((C::half_points(&game), place.end)))?;
        let (mut pairs, mut end) = (Pentanomial::default(), 0);
        for [first, second] in games.as_chunks().0 {
            pairs.0[2 + first.0 - second.0] += 1;
            end = second.1;
        }
        File::options().write(true).open(&path)?.set_len(end)?;

        let wanted = self.settings.games.div_ceil(2);
        let bar = progress::bar(wanted.into(), "pairs").with_position(pairs.pairs().into());
        let shared = Mutex::new((file, pairs));
        on_every_thread(|rng| {
            let [candidate, best] = [self.folder.candidate(number), self.folder.best()];
            let mut players = [self.course.contestant(&candidate)?, self.course.contestant(&best)?];
            while bar.position() < wanted.into() && !self.is_time_up() {
                let [first, second] = self.course.play_pair(&mut players, rng);
                let (file, pairs) = &mut *shared.lock().expect("no thread panics");
                if pairs.pairs() < wanted {
                    let bytes = [first.to_bytes(), second.to_bytes()].concat();
                    file.write_all(&bytes).context("cannot write a shard")?;
                    pairs.0[2 + C::half_points(&first) - C::half_points(&second)] += 1;
                    bar.inc(1);
                }
            }
            Ok(())
        })?;
        bar.finish_and_clear();
        let (_, pairs) = shared.into_inner().expect("no thread panics");
        Ok((pairs.pairs() >= wanted).then_some(pairs))
    }
}

/// Each thread gets random numbers that no other run or machine has, so no game is played twice.
fn on_every_thread(work: impl Fn(&mut Xoshiro256PlusPlus) -> Result<()> + Sync) -> Result<()> {
    let seeded = |thread| Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(thread));
    rayon::broadcast(|thread| work(&mut seeded(thread.index()))).into_iter().collect()
}
