//! `qipan xiangqi book`, and the `--book` of other commands.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qipan::xiangqi::book::{Book, Builder, Tally};
use qipan::xiangqi::{Notation, Opening, Xiangqi};
use serde_json::{Value, json};

use super::files::{self, Reading, Warnings};
use super::moves;
use super::position::Source;
use crate::atomic::AtomicFile;
use crate::files::{Inputs, each_game};
use crate::progress::Progress;
use crate::terminal;

const JSON_VERSION: u32 = 1;
const EXAMPLES: &str = "\
Examples:
  qipan xiangqi book probe --moves '炮二平五 马8进7'
  qipan xiangqi book probe startpos --book BOOK.DAT
  qipan xiangqi book build games/ more.pgn --min-games 3 -o mine.qbk
  qipan xiangqi book build games/ -o mine.obk
  qipan xiangqi book name game.pgn";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Makes a book from games
    Build(Build),
    /// Prints a book's moves in a position, with their results for the side to move
    Probe(Probe),
    /// Prints the ECCO code and the names of a game's opening
    Name(Source),
}

#[derive(clap::Args)]
struct Build {
    /// Record files, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// The book to write
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    /// The book's format [default: obk if its name ends so, or else qipan]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// How far to go into each game
    #[arg(long, value_name = "N", default_value_t = Builder::DEFAULT_PLIES as u16, value_parser = clap::value_parser!(u16).range(1..))]
    plies: u16,
    /// Leave out the moves made in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Take each variation too, as a game with no result
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// qipan's own, which is the smallest
    #[value(alias = "qbk")]
    Qipan,
    /// For TCHESS, 兵河五四 and other programs
    Obk,
}

#[derive(clap::Args)]
struct Probe {
    /// A book: qipan's, BOOK.DAT, .obk, .pfBook or .xqb [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// How to write moves after their ICCS
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

/// The book that the engine plays from.
#[derive(clap::Args)]
pub struct ForPlay {
    /// A xiangqi opening book: qipan's, BOOK.DAT, .obk, .pfBook or .xqb [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
}

impl ForPlay {
    pub fn open(&self) -> anyhow::Result<Option<Book>> {
        (!self.no_book).then(|| open(self.book.as_deref())).transpose()
    }
}

fn open(path: Option<&Path>) -> anyhow::Result<Book> {
    let Some(path) = path else { return Ok(Book::built_in()) };
    Book::open(path).with_context(|| format!("cannot use the book {}", path.display()))
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    match &options.command {
        Command::Build(options) => build(options, out),
        Command::Probe(options) => probe(options, out),
        Command::Name(source) => {
            let name = opening_text(&source.game()?);
            Ok(writeln!(out, "{}", name.as_deref().unwrap_or("unknown"))?)
        }
    }
}

fn build(options: &Build, out: &mut impl Write) -> anyhow::Result<()> {
    let (sources, path) = (files::list(&options.inputs)?, &options.output);
    let is_input = Inputs::of(sources.iter().map(|source| source.path.as_path())).contains(path);
    ensure!(!is_input, "{} is an input: choose another output", path.display());
    let ends_in = |name| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(name));
    ensure!(
        options.to.is_some() || !["dat", "pfbook", "xqb"].into_iter().any(ends_in),
        "{}: that format is read but not written; end the name in .qbk or .obk",
        path.display()
    );
    let mut file = AtomicFile::create(path)?;

    let mut builder = Builder::new().plies(options.plies.into()).min_games(options.min_games);
    let (progress, mut warnings) =
        (Progress::new("{pos}/{len} files, {eta} left")?, Warnings::default());
    let (report, mut games) = (progress.reporter(), 0u64);
    for (done, source) in (0..).zip(&sources) {
        report(done, sources.len() as u64);
        let warn = |error: &_| progress.suspend(|| warnings.add(error));
        let reader = options.reading.reader(crate::files::open(&source.path)?, &source.path);
        each_game(reader, source, warn, |record, _| {
            games += 1;
            builder.add_record(record);
            if options.variations {
                builder.add_variations(record);
            }
        })?;
    }
    drop((progress, warnings));
    ensure!(games > 0, "no game found");

    let mut write = || -> anyhow::Result<()> {
        if options.to.map_or(ends_in("obk"), |format| format == Format::Obk) {
            // SQLite needs a real file, which the output need not be.
            let draft = tempfile::NamedTempFile::new()?.into_temp_path();
            builder.write_obk(&draft)?;
            return Ok(io::copy(&mut File::open(&draft)?, &mut file).map(drop)?);
        }
        Ok(file.write_all(&builder.to_bytes()?)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    file.commit()?;
    Ok(writeln!(out, "wrote {} from {}", path.display(), count_of_games(games))?)
}

fn probe(options: &Probe, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options.source.game()?;
    let position = game.position();
    let entries = open(options.book.as_deref())?.moves(position).context("cannot use the book")?;
    let mut listed = Vec::new();
    for entry in &entries {
        let text = position.notate(entry.mv, options.notation)?.to_string();
        if options.json {
            let fields = json!({ "move": entry.mv.to_string(), "text": text, "weight": entry.weight, "note": entry.note });
            listed.push(with_tally(fields, entry.tally));
            continue;
        }
        let results = if entry.tally.games() > 0 { tally_text(entry.tally) } else { String::new() };
        let note = terminal::printable(entry.note.split_whitespace().collect::<Vec<_>>().join(" "));
        let line = format!(
            "{}  {}  weight {:<6}  {results}  {note}",
            entry.mv,
            moves::padded(text, 8),
            entry.weight
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    if options.json {
        let (fen, opening) = (position.to_string(), opening_json(&game));
        writeln!(
            out,
            "{}",
            json!({ "version": JSON_VERSION, "fen": fen, "opening": opening, "moves": listed })
        )?;
    } else if entries.is_empty() {
        terminal::report("note", "the book has no move here");
    }
    Ok(())
}

pub fn count_of_games(games: u64) -> String {
    format!("{games} game{}", if games == 1 { "" } else { "s" })
}

pub fn tally_text(tally: Tally) -> String {
    let score = tally.score().map_or("-".into(), |score| format!("{:.0}%", 100.0 * score));
    let Tally { wins, draws, losses, .. } = tally;
    format!(
        "games {:<6} wins {wins:<6} draws {draws:<6} losses {losses:<6} score {score}",
        tally.games()
    )
}

/// The object `fields`, with those of `tally` added.
pub fn with_tally(mut fields: Value, tally: Tally) -> Value {
    fields["games"] = tally.games().into();
    for (name, count) in [("wins", tally.wins), ("draws", tally.draws), ("losses", tally.losses)] {
        fields[name] = count.into();
    }
    fields
}

pub fn opening_text(game: &Xiangqi) -> Option<String> {
    Opening::of(game).map(|named| format!("{} {} ({})", named.ecco, named.chinese, named.english))
}

pub fn opening_json(game: &Xiangqi) -> Option<Value> {
    let fields = |named: Opening| json!({ "ecco": named.ecco, "chinese": named.chinese, "english": named.english });
    Opening::of(game).map(fields)
}
