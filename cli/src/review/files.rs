//! Which games are reviewed, and where the results go.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, ensure};

use super::{Language, Reviewed, page};
use crate::convert::Broken;
use crate::convert::sources::Source;
use crate::files::{self, Inputs};
use crate::{atomic, terminal};

#[derive(clap::Args)]
#[group(skip)]
pub struct Files {
    /// Record files, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// Only this game of each file, from 1 [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Write the record and the page as PATH with their extensions, or into this folder
    /// [default: NAME.review in the current one]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The language of the comments and the page
    #[arg(long, visible_alias = "lang", default_value = "en", ignore_case = true)]
    pub language: Language,
}

/// One game's readers and engine.
pub trait Reviewer {
    type Record: Clone;
    type Error: Broken<Self::Record> + Into<anyhow::Error>;
    /// That of the annotated record.
    const EXTENSION: &str;

    /// The files that `inputs` stand for.
    fn list(inputs: &[PathBuf]) -> anyhow::Result<Vec<Source>>;

    fn read(&self, path: &Path) -> anyhow::Result<Games<Self>>;

    /// `earlier` games have been reviewed for the same files.
    fn review(&mut self, record: &Self::Record, earlier: usize) -> anyhow::Result<Reviewed>;
}

pub type Games<R> =
    Box<dyn Iterator<Item = Result<<R as Reviewer>::Record, <R as Reviewer>::Error>>>;

/// Each input gets one record and one page, which are written again after each of its games.
pub fn run<R: Reviewer>(
    reviewer: &mut R,
    files: &Files,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut sources = R::list(&files.inputs)?;
    let is_earlier_review =
        |path: &Path| path.with_extension("").extension() == Some("review".as_ref());
    sources.retain(|source| source.is_named || !is_earlier_review(&source.path));
    let inputs = Inputs::of(sources.iter().map(|source| source.path.as_path()));
    let is_many = !matches!(&sources[..], [only] if only.is_named);
    let (mut taken, mut count, mut failures) = (HashSet::new(), 0, 0);
    let mut fail = |error: &dyn std::fmt::Display| {
        terminal::report("error", format_args!("{error:#}"));
        failures += 1;
    };
    for source in &sources {
        let mut games = Vec::new();
        let read = reviewer.read(&source.path).and_then(|all| match files.game {
            Some(number) => {
                files::pick(all, &source.path, number).map(|game| games.push((game.0, number)))
            }
            None => {
                let warn = |error: &R::Error| match error.pruned() {
                    Some(_) => terminal::report(
                        "warning",
                        format_args!("{error}; that variation is left out"),
                    ),
                    None => fail(error),
                };
                files::each_game(all, source, warn, |record, number| {
                    games.push((record.clone(), number))
                })
            }
        });
        read.unwrap_or_else(|error| fail(&error));
        if games.is_empty() {
            continue;
        }
        let paths = files.paths(source, is_many, R::EXTENSION, &inputs, &mut taken)?;
        let mut done = Vec::<Reviewed>::new();
        for (record, number) in &games {
            let place = format!("{}: game {number}", files::name(&source.path));
            match reviewer.review(record, done.len()) {
                Ok(reviewed) => done.push(reviewed),
                Err(error) => {
                    fail(&error.context(place));
                    continue;
                }
            }
            atomic::write(
                &paths[0],
                done.iter().flat_map(|game| &game.record).copied().collect::<Vec<_>>(),
            )?;
            atomic::write(&paths[1], page::document(&done, files.language))?;
            let Reviewed { title, summary, .. } = &done[done.len() - 1];
            if is_many || games.len() > 1 {
                writeln!(out, "{}", terminal::printable(format_args!("{place}: {title}")))?;
            }
            write!(out, "{summary}")?;
            count += 1;
        }
        if !done.is_empty() {
            let wrote = format!("wrote {} and {}", paths[0].display(), paths[1].display());
            writeln!(out, "{}", terminal::printable(wrote))?;
        }
    }
    ensure!(failures == 0, "{failures} could not be reviewed, {count} reviewed");
    ensure!(count > 0, "no game found");
    Ok(())
}

impl Files {
    /// The paths of the record, which has `extension`, and of the page. They are settled before the
    /// long search, so that a bad one costs nothing.
    fn paths(
        &self,
        source: &Source,
        is_many: bool,
        extension: &str,
        inputs: &Inputs,
        taken: &mut HashSet<PathBuf>,
    ) -> anyhow::Result<[PathBuf; 2]> {
        let game = self.game.map(|game| format!("-{game}")).unwrap_or_default();
        let named = |copy: u32| {
            let mut name = source.relative.with_extension("").into_os_string();
            name.push(if copy == 1 {
                format!("{game}.review")
            } else {
                format!("{game}_{copy}.review")
            });
            PathBuf::from(name)
        };
        let name = (1..).map(named).find(|name| taken.insert(name.clone())).unwrap_or_default();
        let is_ours = |own: &OsStr| own == extension || own == "html";
        let base = match self.output.as_deref() {
            None => name,
            Some(path)
                if is_many || path.is_dir() || path.to_string_lossy().ends_with(is_separator) =>
            {
                path.join(name)
            }
            Some(path) if path.extension().is_some_and(is_ours) => path.with_extension(""),
            Some(path) => path.to_owned(),
        };
        let folder = base.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let paths = [extension, "html"].map(|extension| base.with_added_extension(extension));
        for path in &paths {
            ensure!(
                !inputs.contains(path),
                "{} is the input: choose another output",
                path.display()
            );
            atomic::AtomicFile::create(path)?;
        }
        Ok(paths)
    }
}
