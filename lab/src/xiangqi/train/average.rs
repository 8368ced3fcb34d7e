//! `lab average`: the mean of networks that were fitted from a common one. Each fit has noise of its
//! own, and the mean has less.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::RngExt;

use super::calibration::Calibration;
use super::evidence::evidence;
use super::rounding::rounded;
use super::weights::Weights;
use super::{export, read_network};
use crate::learning::stream::Stream;
use crate::learning::vectors::{Matrix, add};
use crate::learning::{checkpoint, rng_for};

#[derive(clap::Args)]
pub struct Settings {
    /// Networks of one shape, all fitted from the same one
    #[arg(required = true)]
    networks: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
    /// Files of `lab datagen`, by whose positions the mean is rounded with less loss
    #[arg(long, value_name = "SHARD", num_args = 1..)]
    shards: Vec<PathBuf>,
}

pub fn run(settings: &Settings) -> Result<()> {
    average(&settings.networks, &settings.shards, &settings.output)
}

pub fn average(paths: &[impl AsRef<Path>], shards: &[PathBuf], output: &Path) -> Result<()> {
    let networks: Vec<_> =
        paths.iter().map(|path| read_network(path.as_ref())).collect::<Result<_>>()?;
    let first = networks.first().context("there is no network")?;
    let mut mean = Weights::zeros(first.shape);
    for (network, path) in networks.iter().zip(paths) {
        let path = path.as_ref().display();
        ensure!(network.shape == first.shape, "{path} has another shape than the first");
        let mut weights = export::to_floats(network);
        for (mean, part) in mean.matrices_mut().into_iter().zip(weights.matrices_mut()) {
            add(mean.cells_mut(), part.cells(), 1.0 / paths.len() as f32);
        }
    }
    break_ties(&mut mean);
    let mean = rounded(mean.layers(), &evidence(&Stream::open(shards)?)?);
    let calibration = Calibration { stretch: 1.0, draws: first.heads.map(|head| head.draws) };
    checkpoint::write_whole(output, &export::quantise(mean.layers(), &calibration).to_bytes())
}

/// Otherwise every half step would be rounded away from 0.
fn break_ties(weights: &mut Weights) {
    let mut rng = rng_for(0, 0);
    for weight in weights.matrices_mut().into_iter().flat_map(Matrix::cells_mut) {
        *weight += export::UNIT_STEP * rng.random_range(-0.01..0.01);
    }
}
