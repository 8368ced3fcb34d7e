//! `lab datagen`: the engine plays itself, and its games and scores go to a shard.

mod starts;

use std::fs::OpenOptions;
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use qipan::game::GameResult;
use qipan::xiangqi::{Engine, Evaluator, Position, Xiangqi};
use qipan::{Limits, Score};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learning::shard::{self, DECISIVE, ScoredGame};
use crate::progress;

/// A start that scores more than this teaches little.
const LOPSIDED: i16 = 700;
/// A game is drawn once the score has stayed within `LEVEL` for `LEVEL_PLIES` without a capture.
const LEVEL: i16 = 25;
const LEVEL_PLIES: u32 = 20;
/// Plies without a capture that draw. The search still plays for the usual limit.
const PATIENCE: u16 = 70;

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
    /// A search ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// A file of games whose positions are used as starts
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    /// Play with this network, and not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with the hand evaluation
    #[arg(long, conflicts_with = "network")]
    hand: bool,
}

pub fn run(settings: &Settings) -> Result<()> {
    let starts = settings.starts.as_deref().map(starts::read).transpose()?.unwrap_or_default();
    let mut engine =
        Engine::builder().hash_mib(1 + (settings.nodes / 2_000).min(63) as usize).build()?;
    if let Some(path) = &settings.network {
        engine.set_evaluator(
            Evaluator::open(path).with_context(|| format!("cannot use {}", path.display()))?,
        );
    } else if settings.hand {
        engine.set_evaluator(Evaluator::hand());
    }
    let limits = Limits::new().soft_nodes(settings.nodes).nodes(20 * settings.nodes + 2_000);

    let failed = || format!("cannot write {}", settings.output.display());
    let mut options = OpenOptions::new();
    let mut file =
        options.read(true).append(true).create(true).open(&settings.output).with_context(failed)?;
    file.try_lock().map_err(|_| anyhow!("another process is writing it")).with_context(failed)?;
    let (mut bytes, mut done, mut positions) = (Vec::new(), 0, 0);
    file.read_to_end(&mut bytes).with_context(failed)?;
    let count = |game: ScoredGame| (done, positions) = (done + 1, positions + game.plies.len());
    let (sound_end, _) = shard::scan(&bytes, count).with_context(failed)?;
    file.set_len(sound_end as u64).with_context(failed)?;

    let bar = progress::bar(settings.games.into(), "games").with_position(done.into());
    for number in done..settings.games {
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(u64::from(settings.seed) << 32 | u64::from(number));
        engine.clear();
        let game = loop {
            if let Some(game) = play(&mut engine, starts::draw(&starts, &mut rng), &limits) {
                break game;
            }
        };
        file.write_all(&game.to_bytes()).with_context(failed)?;
        positions += game.plies.len();
        bar.inc(1);
    }
    bar.finish_and_clear();
    let games = done.max(settings.games);
    println!("{}: {games} games, {positions} positions", settings.output.display());
    Ok(())
}

/// `None` if the start is decided already.
fn play(engine: &mut Engine, start: Position, limits: &Limits) -> Option<ScoredGame> {
    let (mut game, mut plies, mut level_plies) = (Xiangqi::from(start), Vec::new(), 0);
    let result = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.into();
        }
        let report = engine.search(&game, limits.clone());
        let score = match report.score {
            Score::Points(points) => points.clamp((-DECISIVE).into(), DECISIVE.into()) as i16,
            Score::WinIn(_) => DECISIVE,
            Score::LossIn(_) => -DECISIVE,
        };
        if plies.is_empty() && score.abs() > LOPSIDED {
            return None;
        }
        let (mv, mover) = (report.best_move()?, game.position().side_to_move());
        game.play(mv).ok()?;
        plies.push((mv, score));
        if matches!(report.score, Score::WinIn(_)) {
            break GameResult::Win(mover.into());
        }
        let idle = game.position().halfmove_clock();
        level_plies = if score.abs() <= LEVEL && idle > 0 { level_plies + 1 } else { 0 };
        if level_plies >= LEVEL_PLIES || idle >= PATIENCE {
            break GameResult::Draw;
        }
    };
    (!plies.is_empty()).then_some(ScoredGame { start, result, plies })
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
                nodes: 50,
                starts: None,
                network: None,
                hand: false,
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
