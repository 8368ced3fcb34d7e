//! `lab endings`: the experts that the engine has in place of tables.

mod lessons;
mod pupil;
mod sparring;
mod widths;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use qipan::xiangqi::tables::{Generator, Material, Tables};
use qipan::xiangqi::teaching::pack;
use rayon::prelude::*;

use self::lessons::Subject;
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
    /// Rounds of play and teaching; more of them also take more positions
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..))]
    epochs: u8,
    /// Experts taught at a time [default: one for each core]
    #[arg(long)]
    jobs: Option<u16>,
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut classes = BTreeMap::<String, Vec<Material>>::new();
    let tables = Tables::open([&settings.tables])?;
    for material in tables.materials() {
        classes.entry(material.to_string().replace(['A', 'B'], "")).or_default().push(material);
    }
    ensure!(!classes.is_empty(), "there are no tables in {}", settings.tables.display());
    let generator = &Generator::new(&settings.tables);
    let subjects: Vec<_> =
        classes.values().map(|materials| Subject { generator, materials }).collect();
    let widths = with_jobs(settings.jobs, || widths::share(&tables, &subjects, BYTES))?;
    let jobs: Vec<_> = classes.keys().zip(subjects).zip(widths).collect();
    let teach = |((attackers, subject), width): ((&String, Subject<'_>), usize)| {
        let (expert, marks) = pupil::teach(&tables, subject, width, settings.epochs.into())?;
        let (at_random, in_play) = (100.0 * marks.at_random, 100.0 * marks.in_play);
        say!(
            "{attackers:<8} width {width}: wrong in {at_random:.1}% at random, and {in_play:.1}% in play"
        );
        Ok(pack(subject.materials, &expert))
    };
    let parts: Vec<Vec<u8>> =
        with_jobs(settings.jobs, || jobs.into_par_iter().map(teach).collect())?;
    std::fs::write(&settings.out, parts.concat())
        .with_context(|| settings.out.display().to_string())
}
