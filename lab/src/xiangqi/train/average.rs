//! `lab average`: the mean of networks that were fitted from a common one. Each fit has noise of its
//! own, and the mean has less.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::calibration::Calibration;
use super::weights::Weights;
use super::{export, read_network};
use crate::learning::vectors::add;
use crate::learning::{checkpoint, rng_for};

#[derive(clap::Args)]
pub struct Settings {
    /// Networks of one shape, all fitted from the same one
    #[arg(required = true)]
    networks: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    output: PathBuf,
}

pub fn run(settings: &Settings) -> Result<()> {
    average(&settings.networks, &settings.output)
}

pub fn average(paths: &[impl AsRef<Path>], output: &Path) -> Result<()> {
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
    // Otherwise every half step would be rounded away from 0.
    export::dither(&mut mean, &mut rng_for(0, 0));
    let calibration = Calibration { stretch: 1.0, draws: first.heads.map(|head| head.draws) };
    checkpoint::write_whole(output, &export::quantise(mean.layers(), &calibration).to_bytes())
}
