//! `lab datagen`: the engine plays itself, and its games and scores go to a shard.

mod coach;
pub mod starts;

use std::fs::OpenOptions;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use qipan::xiangqi::Evaluator;

pub use self::coach::{Coach, Players, Style, limits};
use super::shard::ScoredGame;
use super::survey::Survey;
use crate::learning::rng_for;
use crate::learning::shard::{self, Scored};
use crate::progress;

#[derive(clap::Args)]
pub struct Settings {
    /// The shard to write, or to go on with
    #[arg(long, short)]
    output: PathBuf,
    /// Decides every game of the shard; give each shard its own
    #[arg(long)]
    seed: u32,
    /// The games that the shard is to hold
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    #[command(flatten)]
    style: Style,
    /// Play with this network, and not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with the hand evaluation
    #[arg(long, conflicts_with = "network")]
    hand: bool,
    /// Give the two sides different margins, those of a plan or all, for `lab effects`
    #[arg(long, value_name = "PLAN")]
    vary: Option<Option<PathBuf>>,
}

pub fn open_network(path: &Path) -> Result<Evaluator> {
    Evaluator::open(path).with_context(|| format!("cannot use {}", path.display()))
}

pub fn run(settings: &Settings) -> Result<()> {
    let coach = &Coach::new(&settings.style)?;
    let evaluator = match &settings.network {
        Some(path) => open_network(path)?,
        None if settings.hand => Evaluator::hand(),
        None => Evaluator::default(),
    };

    let failed = || format!("cannot write {}", settings.output.display());
    let mut options = OpenOptions::new();
    let mut file = options
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&settings.output)
        .with_context(failed)?;
    file.try_lock().map_err(|_| anyhow!("another process is writing it")).with_context(failed)?;
    let (mut sound_end, mut done, mut positions) = (0, 0, 0);
    let count = shard::scan(&mut file, |game: ScoredGame, place| {
        (sound_end, done, positions) = (place.end, done + 1, positions + game.plies.len());
    });
    count.with_context(failed)?;
    file.set_len(sound_end).with_context(failed)?;
    file.seek(SeekFrom::End(0)).with_context(failed)?;

    let mut play: Box<dyn FnMut(_) -> Result<ScoredGame>> = match &settings.vary {
        Some(plan) => {
            let mut survey = Survey::new(plan.as_deref(), coach, evaluator, &settings.output)?;
            Box::new(move |mut rng| survey.play(coach, &mut rng))
        }
        None => {
            let mut engine = coach.engine(evaluator)?;
            Box::new(move |mut rng| Ok(coach.practise(&mut engine, &mut rng)))
        }
    };

    let bar = progress::bar(settings.games.into(), "games").with_position(done.into());
    for number in done..settings.games {
        let game = play(rng_for(settings.seed, number))?;
        file.write_all(&game.to_bytes()).with_context(failed)?;
        positions += game.plies.len();
        bar.inc(1);
    }
    bar.finish_and_clear();
    let games = done.max(settings.games);
    say!("{}: {games} games, {positions} positions", settings.output.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_depends_on_its_seed_alone_however_often_it_was_killed() {
        let folder = tempfile::tempdir().unwrap();
        let generate = |name: &str, seed| {
            let output = folder.path().join(name);
            let settings = Settings {
                output,
                seed,
                games: 4,
                style: Style { nodes: 50, cut: 0.5, endings: 0.3, tables: None, starts: None },
                network: None,
                hand: false,
                vary: None,
            };
            run(&settings).and_then(|()| Ok(std::fs::read(&settings.output)?))
        };
        let whole = generate("whole", 1).unwrap();
        assert_ne!(generate("other", 2).unwrap(), whole);
        for cut in [2, whole.len() / 2, whole.len() - 1, whole.len()] {
            std::fs::write(folder.path().join("torn"), &whole[..cut]).unwrap();
            assert_eq!(generate("torn", 1).unwrap(), whole);
        }
        std::fs::write(folder.path().join("notes"), "keep me").unwrap();
        assert!(generate("notes", 1).is_err());
        assert_eq!(std::fs::read(folder.path().join("notes")).unwrap(), b"keep me");
    }
}
