//! What every game's `review` shares: the files, the search, the summary and the page.

mod page;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf, is_separator};
use std::time::Duration;

use anyhow::{Context, ensure};
use qipan::game::{Game, Side};
use qipan::search::{Engine, Fault, Judgement, Score, Strategy};

use crate::engine::SearchOptions;
use crate::files::Inputs;
use crate::progress::Progress;
use crate::{atomic, terminal};
pub use page::Page;

const DEFAULT_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[group(skip)]
pub struct Files {
    /// A record file, or - for standard input
    pub file: PathBuf,
    /// The game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Write the record and the page as PATH with their extensions, or into this folder
    /// [default: NAME.review in the current one]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl Files {
    /// `read` gives the game with a number, and whether more follow it.
    pub fn record<R>(
        &self,
        read: impl FnOnce(&Path, u32) -> anyhow::Result<(R, bool)>,
    ) -> anyhow::Result<R> {
        let (record, has_more) = read(&self.file, self.game.unwrap_or(1))?;
        if has_more && self.game.is_none() {
            terminal::report(
                "warning",
                "this is only the first game of the file: --game picks another",
            );
        }
        Ok(record)
    }

    /// The paths of the record, which has `extension`, and of the page. They are settled before the
    /// long search, so that a bad one costs nothing.
    pub fn paths(&self, extension: &str) -> anyhow::Result<[PathBuf; 2]> {
        let stem = self.file.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
        let mut name = stem.to_owned();
        name.push(self.game.map_or(".review".to_owned(), |game| format!("-{game}.review")));
        let is_ours = |own: &OsStr| own == extension || own == "html";
        let base = match self.output.as_deref() {
            None => PathBuf::from(name),
            Some(path) if path.is_dir() || path.to_string_lossy().ends_with(is_separator) => {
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
            let is_input = Inputs::of([self.file.as_path()]).contains(path);
            ensure!(!is_input, "{} is the input: choose another output", path.display());
            atomic::AtomicFile::create(path)?;
        }
        Ok(paths)
    }
}

pub fn judge<G: Game, S: Strategy<Game = G>>(
    mut engine: Engine<S>,
    turns: &[(G, G::Move)],
    search: &SearchOptions,
) -> anyhow::Result<Vec<Judgement<G::Move>>> {
    let progress = Progress::new("{pos}/{len} moves, {eta} left")?;
    let report = progress.reporter();
    let limits = search.limits(DEFAULT_TIME);
    Ok(engine.review(turns, &limits, |done| report(done as u64, turns.len() as u64)))
}

/// A judged move, in words.
pub struct Row {
    mover: Side,
    /// With its number and mark.
    text: String,
    pub fault: Option<Fault>,
    loss: f64,
    /// The first player's score with the best move, and with the one played.
    scores: [Score; 2],
    /// Empty unless it is a fault.
    pub advice: String,
    best_line: String,
    comment: String,
}

/// How a game writes what is judged.
pub struct Words<'a> {
    /// The first player's colour, with a capital.
    pub first: &'a str,
    /// With its number.
    pub played: String,
    pub best: String,
    pub best_line: String,
    /// The record's own.
    pub comment: &'a str,
}

impl Row {
    pub fn new<M>(judged: &Judgement<M>, mover: Side, words: Words<'_>) -> Row {
        let Words { first, played, best, best_line, comment } = words;
        let scores = [judged.best_score, judged.played_score];
        let scores @ [from, to] =
            scores.map(|score| if mover == Side::First { score } else { -score });
        let advise =
            |fault| format!("{fault}: {first}'s score goes from {from} to {to}; {best} was better");
        let fault = judged.fault();
        Row {
            mover,
            text: played + fault.map_or("", Fault::mark),
            fault,
            loss: judged.loss(),
            scores,
            advice: fault.map(advise).unwrap_or_default(),
            best_line,
            comment: comment.to_owned(),
        }
    }
}

/// As in `blunder 1, mistake 0, inaccuracy 2`.
fn tally(rows: &[Row], side: Side) -> String {
    let count = |kind: Fault| {
        let own = rows.iter().filter(|row| row.mover == side && row.fault == Some(kind));
        format!("{kind} {}", own.count())
    };
    Fault::ALL.map(count).join(", ")
}

/// The value of the tag `Annotator` once we have joined those in it.
pub fn annotators(earlier: Option<&str>) -> String {
    earlier.map_or("qipan".into(), |own| format!("{own}; qipan"))
}

/// Writes the page, and prints the faults. The record is at the first of the `paths` already.
pub fn finish(page: &Page<'_>, paths: &[PathBuf; 2], out: &mut impl Write) -> anyhow::Result<()> {
    atomic::write(&paths[1], page.html()?)?;
    for row in page.rows.iter().filter(|row| row.fault.is_some()) {
        writeln!(out, "{}  {}", row.text, row.advice)?;
    }
    for (colour, side) in page.colours.iter().zip([Side::First, Side::Second]) {
        writeln!(out, "{}: {}", colour.to_lowercase(), tally(page.rows, side))?;
    }
    Ok(writeln!(out, "wrote {} and {}", paths[0].display(), paths[1].display())?)
}
