//! `lab calibrate`: makes the scores that a search reports agree with the results of its games.
//!
//! Training keeps a network's scale. But a stronger engine converts a lead more surely, and a
//! search's score says more than a static one.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use qipan::xiangqi::training::bucket;

use super::calibration::{Calibration, Marked};
use super::export::POINTS;
use super::read_network;
use super::targets::{FRESH, is_sample, targets};
use crate::learning::{checkpoint, shard};
use crate::xiangqi::shard::ScoredGame;

/// With fewer, the factor would mostly be luck.
const FEWEST_GAMES: usize = 200;

#[derive(clap::Args)]
pub struct Settings {
    /// Files of `lab datagen`, with whole games that the network played
    #[arg(required = true)]
    pub shards: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    pub output: PathBuf,
    /// The network to scale
    #[arg(long, value_name = "NETWORK")]
    pub from: PathBuf,
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut network = read_network(&settings.from)?;
    let (mut seen, mut games) = (Vec::new(), 0);
    for path in &settings.shards {
        shard::read(path, |game: ScoredGame, _| {
            if game.result.is_some() {
                seen.extend(recorded(&game));
                games += 1;
            }
        })?;
    }
    ensure!(games >= FEWEST_GAMES, "it takes {FEWEST_GAMES} whole games, and there are {games}");
    let Calibration { stretch, draws } = Calibration::to_results(&seen);
    network.scale = (network.scale as f32 * stretch).round() as u32;
    for (head, draws) in network.heads.iter_mut().zip(draws) {
        (head.bias, head.draws) = ((f32::from(head.bias) * stretch).round() as i16, draws);
    }
    say!("{games} games; scores are multiplied by {stretch:.3}");
    checkpoint::write_whole(&settings.output, &network.to_bytes())
}

/// The search's scores of the fresh, quiet positions, each with the result.
fn recorded(game: &ScoredGame) -> impl Iterator<Item = Marked> {
    let plies = game.positions_and_plies().zip(targets(game, 1.0));
    plies.filter(|((at, ply), _)| is_sample(at, *ply) && at.halfmove_clock() <= FRESH).map(
        |((at, (_, score)), target)| Marked {
            logit: f32::from(score) / POINTS,
            target,
            bucket: bucket(&at),
            has_result: true,
        },
    )
}
