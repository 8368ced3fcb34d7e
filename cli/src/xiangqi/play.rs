//! `qipan xiangqi play`.

use std::io::Write;
use std::path::{Path, PathBuf};

use qipan::game::{GameResult, Side};
use qipan::xiangqi::book::Book;
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{Engine, Move, Notation, Position, Xiangqi};

use super::board::Board;
use super::book::ForPlay;
use super::convert::Target;
use super::encoding::OutputEncoding;
use super::files::Reading;
use super::moves;
use super::rules::Rules;
use super::tables::Folders;
use crate::play::{self, Effort, Table};
use crate::terminal;

const NOTES: &str = "\
Examples:
  qipan xiangqi play --level 2
  qipan xiangqi play --side black --level 8 --notation wxf
  qipan xiangqi play --load game.pgn";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Start from this position
    #[arg(long, conflicts_with = "load")]
    fen: Option<Position>,
    /// Go on from the end of the first game in a record file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// How to write moves. Every notation is read
    #[arg(long, default_value = "chinese", value_parser = moves::notation(), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    encoding: OutputEncoding,
    #[command(flatten)]
    play: play::Options,
    #[command(flatten)]
    book: ForPlay,
    #[command(flatten)]
    tables: Folders,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    options.encoding.check_notation(options.notation)?;
    let mut table = XiangqiTable {
        game: options.rules.applied_to(options.fen.unwrap_or_default().into()),
        rules: options.rules,
        loaded: None,
        engine: Engine::builder().build()?,
        book: options.book.open()?,
        notation: options.notation,
        encoding: options.encoding,
    };
    let _warning = options.tables.give_to(&mut table.engine)?;
    options.load.iter().try_for_each(|path| table.load(path))?;
    play::run(table, &options.play, out)
}

struct XiangqiTable {
    game: Xiangqi,
    rules: Rules,
    /// The record that the game came from, whose tags, comments and variations are saved with it.
    loaded: Option<Record>,
    engine: Engine,
    book: Option<Book>,
    notation: Notation,
    encoding: OutputEncoding,
}

impl Table for XiangqiTable {
    type Move = Move;
    const SIDES: [&str; 2] = ["red", "black"];
    const HELP: &str = "Type a move in any notation: h2e2, C2=5 or 炮二平五.";
    const FILES: Option<&str> = Some(".pgn, .xqf or .ubb");

    fn draw(&self, viewer: Side) -> String {
        let (position, last_move) = (self.game.position(), self.game.moves().next_back());
        let (flip, colour) = (viewer == Side::Second, terminal::has_colour());
        let check = if position.is_check() { "\ncheck!" } else { "" };
        format!("{}{check}", Board { position, last_move, flip, colour })
    }

    fn side_to_move(&self) -> Side {
        self.game.position().side_to_move().into()
    }

    fn ending(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.to_string())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Move> {
        Ok(self.game.position().parse_move_preferring(text, self.notation)?)
    }

    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Move>> {
        let known =
            self.book.as_ref().map_or(Ok(None), |book| book.choose(&self.game, effort.seed));
        let known =
            known.inspect_err(|cause| terminal::report("warning", format_args!("--book: {cause}")));
        Ok(known
            .unwrap_or_default()
            .or_else(|| self.engine.search(&self.game, effort.request()).best_move()))
    }

    fn describe(&self, mv: Move) -> String {
        match self.game.position().notate(mv, self.notation) {
            Ok(text) if self.notation != Notation::Iccs => format!("{text} ({mv})"),
            _ => mv.to_string(),
        }
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        Ok(self.game.play(mv)?)
    }

    fn undo(&mut self) -> bool {
        self.game.undo().is_some()
    }

    fn save(&self, path: &Path, resigned: Option<Side>) -> anyhow::Result<()> {
        let mut record = Record::from(&self.game);
        let result = resigned.map(|side| GameResult::Win(!side)).or(record.result());
        if let Some(loaded) = self.loaded.as_ref().filter(|loaded| self.goes_on_from(loaded)) {
            let mut editor = loaded.clone().edit();
            self.game.moves().try_for_each(|mv| editor.play(mv))?;
            record = editor.finish();
            record.set_settings(&self.game);
        }
        if result.is_some() || self.loaded.as_ref() != Some(&record) {
            record.set_result(result);
        }
        let target = Target::of_path(path).unwrap_or(Target::Pgn);
        target.save(&record, self.notation, self.encoding, path)
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let (record, has_more) = Reading::default().game(path, 1)?;
        if has_more {
            terminal::report("warning", "this is only the first game of the file");
        }
        self.game = self.rules.applied_to(record.end().game());
        self.loaded = Some(record);
        Ok(())
    }
}

impl XiangqiTable {
    fn goes_on_from(&self, record: &Record) -> bool {
        let mut played = self.game.moves();
        record.main_line().all(|mv| played.next() == Some(mv))
    }
}
