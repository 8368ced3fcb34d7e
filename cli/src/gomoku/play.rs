//! `qipan gomoku play`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use qipan::game::{GameResult, Side};
use qipan::gomoku::record::Record;
use qipan::gomoku::{Engine, Gomoku, Move, Rule, Size};

use super::convert::Target;
use super::files::{Reading, rule_of};
use crate::play::{self, Effort, Table};
use crate::terminal;

const NOTES: &str = "\
Examples:
  qipan gomoku play --level 2
  qipan gomoku play --rule renju --side white --level 8
  qipan gomoku play --load game.sgf";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The board: a side from 5 to 22, or WIDTHxHEIGHT
    #[arg(long, default_value = "15")]
    size: Size,
    /// freestyle, exact, renju, caro or caro-long [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Go on from a record
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    play: play::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = Gomoku::new(options.size, options.rule.unwrap_or_default());
    let mut table =
        GomokuTable { game, engine: Engine::builder().build()?, rule: options.rule, loaded: None };
    options.load.iter().try_for_each(|path| table.load(path))?;
    play::run(table, &options.play, out)
}

struct GomokuTable {
    game: Gomoku,
    engine: Engine,
    /// It overrules a record's.
    rule: Option<Rule>,
    /// Its tags, notes and variations are saved again with the game.
    loaded: Option<Record>,
}

impl Table for GomokuTable {
    type Move = Move;
    const SIDES: [&str; 2] = ["black", "white"];
    const HELP: &str = "Type a point such as h8, or pass. Black is X.";
    const FILES: Option<&str> = Some(".sgf, .lib or .psq");

    fn draw(&self, _: Side) -> String {
        self.game.to_string()
    }

    fn side_to_move(&self) -> Side {
        self.game.side_to_move().into()
    }

    fn ending(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.to_string())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Move> {
        let mv = text.parse()?;
        self.game.clone().play_move(mv)?;
        let Move::Place(point) = mv else { return Ok(mv) };
        match self.game.forbidden(point) {
            Some(kind) if !self.game.legal_moves().contains(&point) => {
                bail!("the point is forbidden: {kind}")
            }
            _ => Ok(mv),
        }
    }

    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Move>> {
        Ok(self.engine.search(&self.game, effort.request()).best_move().map(Move::Place))
    }

    fn describe(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        Ok(self.game.play_move(mv)?)
    }

    fn undo(&mut self) -> bool {
        self.game.undo_move().is_some()
    }

    fn save(&self, path: &Path, resigned: Option<Side>) -> anyhow::Result<()> {
        let (mut record, history) = (Record::from(&self.game), self.game.history());
        let result = resigned.map(|side| GameResult::Win(!side)).or(record.result());
        let leads_here =
            |loaded: &&Record| history.starts_with(&Vec::from_iter(loaded.main_line()));
        if let Some(loaded) = self.loaded.as_ref().filter(leads_here) {
            let mut editor = loaded.clone().edit();
            history.iter().try_for_each(|&mv| editor.play(mv))?;
            record = editor.finish();
        }
        if result.is_some() || self.loaded.as_ref() != Some(&record) {
            record.set_result(result);
        }
        record.set_rule(Some(self.game.rule()));
        Target::of_path(path).unwrap_or(Target::Psq).save(&record, path)
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let (record, has_more) = Reading::default().game(path, 1)?;
        if has_more {
            terminal::report("warning", "this is only the first game of the file");
        }
        self.game =
            record.game(rule_of(&record, self.rule)).with_context(|| path.display().to_string())?;
        self.loaded = Some(record);
        Ok(())
    }
}
