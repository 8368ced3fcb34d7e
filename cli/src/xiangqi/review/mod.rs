//! `qipan xiangqi review`.

mod annotate;
mod judge;
mod page;

use std::io::Write;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, ensure};
use qipan::xiangqi::{Color, Notation};

use super::convert::Target;
use super::encoding::OutputEncoding;
use super::files::{Inputs, Reading};
use super::moves;
use super::tables::Folders;
use crate::engine::SearchOptions;
use crate::{atomic, terminal};
use judge::Review;

const NOTES: &str = "\
The search limits are for each move. With none given, a move gets half a second.

Examples:
  qipan xiangqi review game.xqf
  qipan xiangqi review games.pgn --game 3 --time 2 -o reviews/third";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    /// A record file, or - for standard input
    file: PathBuf,
    /// The game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Write PATH.pgn and PATH.html, or into this folder [default: NAME.review in the current one]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How to write moves
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    encoding: OutputEncoding,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    tables: Folders,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    options.encoding.check_notation(options.notation)?;
    let (record, has_more) = options.reading.game(&options.file, options.game.unwrap_or(1))?;
    if has_more && options.game.is_none() {
        terminal::report(
            "warning",
            "this is only the first game of the file: --game picks another",
        );
    }
    ensure!(record.root().next().is_some(), "the game has no moves to review");
    let [pgn_path, page_path] = options.paths()?;

    let mut engine = options.search.engine()?;
    let _warning = options.tables.give_to(&mut engine)?;
    let review = Review::of(&record, &mut engine, &options.search)?;
    let annotated = annotate::annotated(&record, &review, options.notation)?;
    Target::Pgn.save(&annotated, options.notation, options.encoding, &pgn_path)?;
    atomic::write(&page_path, page::page(&record, &review, options.notation)?)?;

    for (ply, fault) in review.faults() {
        let (played, advice) = (ply.text(options.notation)?, ply.advice(fault, options.notation)?);
        writeln!(out, "{played}  {advice}")?;
    }
    for color in Color::ALL {
        writeln!(out, "{color}: {}", review.tally(color))?;
    }
    Ok(writeln!(out, "wrote {} and {}", pgn_path.display(), page_path.display())?)
}

impl Options {
    /// Settled before the long search, so that a bad path costs nothing.
    fn paths(&self) -> anyhow::Result<[PathBuf; 2]> {
        let stem = self.file.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
        let mut name = stem.to_owned();
        name.push(self.game.map_or(".review".to_owned(), |game| format!("-{game}.review")));
        let base = match self.output.as_deref() {
            None => PathBuf::from(name),
            Some(path) if path.is_dir() || path.to_string_lossy().ends_with(is_separator) => {
                path.join(name)
            }
            Some(path) if path.extension().is_some_and(|e| e == "pgn" || e == "html") => {
                path.with_extension("")
            }
            Some(path) => path.to_owned(),
        };
        let folder = base.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let paths = ["pgn", "html"].map(|extension| base.with_added_extension(extension));
        for path in &paths {
            let is_input = Inputs::of([self.file.as_path()]).contains(path);
            ensure!(!is_input, "{} is the input: choose another output", path.display());
            atomic::AtomicFile::create(path)?;
        }
        Ok(paths)
    }
}
