//! `lab endings`: the experts that the engine has in place of tables.

mod pupil;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::tables::{Generator, Material, Tables};
use qipan::xiangqi::teaching::pack;
use rayon::prelude::*;

use crate::learning::with_jobs;

/// The most that the library embeds.
const BYTES: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Settings {
    /// A folder of tables, all of which are taught
    tables: PathBuf,
    /// The file to write, such as src/xiangqi/eval/endings/experts.bin
    #[arg(long)]
    out: PathBuf,
    /// Passes over the positions
    #[arg(long, default_value_t = 8)]
    epochs: u32,
    /// Experts taught at a time [default: one for each core]
    #[arg(long)]
    jobs: Option<u16>,
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut classes = BTreeMap::<String, Vec<Material>>::new();
    for material in Tables::open([&settings.tables])?.materials() {
        classes.entry(material.to_string().replace(['A', 'B'], "")).or_default().push(material);
    }
    ensure!(!classes.is_empty(), "there are no tables in {}", settings.tables.display());
    let tables = Generator::new(&settings.tables);
    let lists: Vec<&[Material]> = classes.values().map(Vec::as_slice).collect();
    let jobs: Vec<_> = classes.iter().zip(pupil::widths(&tables, &lists, BYTES)?).collect();
    let teach = |((attackers, materials), width): ((&String, &Vec<Material>), usize)| {
        let (expert, marks) = pupil::teach(&tables, materials, width, settings.epochs)?;
        let (mistakes, surprises) = (100.0 * marks.mistakes, 100.0 * marks.surprises);
        say!("{attackers:<8} wrong in {mistakes:.2}%, and a constant in {surprises:.2}%");
        Ok(pack(materials, &expert))
    };
    let parts: Vec<Vec<u8>> =
        with_jobs(settings.jobs, || jobs.into_par_iter().map(teach).collect())?;
    std::fs::write(&settings.out, parts.concat())
        .with_context(|| settings.out.display().to_string())
}
