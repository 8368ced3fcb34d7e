//! `qipan gomoku play`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use qipan::game::Side;
use qipan::gomoku::{Engine, Gomoku, Point, Psq, Rule, Size};

use super::position::read_psq;
use crate::atomic;
use crate::play::{self, Effort, Table};

const NOTES: &str = "\
Examples:
  qipan gomoku play --level 2
  qipan gomoku play --rule renju --side white --level 8
  qipan gomoku play --load game.psq";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The board: a side from 5 to 22, or WIDTHxHEIGHT
    #[arg(long, default_value = "15")]
    size: Size,
    /// freestyle, exact, renju, caro or caro-long
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Go on from a .psq record, which does not hold the rule
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    play: play::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let game = Gomoku::new(options.size, options.rule);
    let mut table = GomokuTable { game, engine: Engine::builder().build()? };
    options.load.iter().try_for_each(|path| table.load(path))?;
    play::run(table, &options.play, out)
}

struct GomokuTable {
    game: Gomoku,
    engine: Engine,
}

impl Table for GomokuTable {
    type Move = Point;
    const SIDES: [&str; 2] = ["black", "white"];
    const HELP: &str = "Type a point such as h8. Black is X.";
    const FILES: Option<&str> = Some(".psq");

    fn draw(&self, _: Side) -> String {
        self.game.to_string()
    }

    fn side_to_move(&self) -> Side {
        self.game.side_to_move().into()
    }

    fn ending(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.to_string())
    }

    fn parse(&self, text: &str) -> anyhow::Result<Point> {
        let point = text.parse()?;
        self.game.clone().play(point)?;
        match self.game.forbidden(point) {
            Some(kind) if !self.game.legal_moves().contains(&point) => {
                bail!("the point is forbidden: {kind}")
            }
            _ => Ok(point),
        }
    }

    fn choose(&mut self, effort: Effort) -> anyhow::Result<Option<Point>> {
        Ok(self.engine.search(&self.game, effort.request()).best_move())
    }

    fn describe(&self, point: Point) -> String {
        point.to_string()
    }

    fn play(&mut self, point: Point) -> anyhow::Result<()> {
        Ok(self.game.play(point)?)
    }

    fn undo(&mut self) -> bool {
        self.game.undo().is_some()
    }

    fn save(&self, path: &Path, _: Option<Side>) -> anyhow::Result<()> {
        let mut record = Psq::new(self.game.size());
        self.game.moves().try_for_each(|point| record.push(point, None))?;
        atomic::write(path, record.to_string())
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let game = read_psq(path).and_then(|record| Ok(record.replay(self.game.rule())?));
        self.game = game.with_context(|| path.display().to_string())?;
        Ok(())
    }
}
