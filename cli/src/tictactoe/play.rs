//! `qipan tictactoe play`.

use std::io::Write;

use anyhow::Context;
use qipan::game::Side;
use qipan::tictactoe::{Position, Rules, choose_move};

use super::solve::size;
use crate::play::{self, Effort, Table};

const NOTES: &str = "\
Examples:
  qipan tictactoe play --level 8 --side o
  qipan tictactoe play --size 5x5 --line 4";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = NOTES)]
pub struct Options {
    /// Columns and rows, up to 64 cells
    #[arg(long, value_name = "WxH", default_value = "3x3", value_parser = size)]
    size: (usize, usize),
    /// How many in a line win
    #[arg(long, value_name = "K", default_value_t = 3)]
    line: usize,
    #[command(flatten)]
    play: play::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let position = Position::new(Rules::new(options.size.0, options.size.1, options.line)?);
    play::run(Grid { position, earlier: Vec::new() }, &options.play, out)
}

struct Grid {
    position: Position,
    earlier: Vec<Position>,
}

impl Table for Grid {
    type Move = usize;
    const SIDES: [&str; 2] = ["X", "O"];
    const HELP: &str = "Type the number of a cell.";

    fn draw(&self, _: Side) -> String {
        let rules = self.position.rules();
        let cell = |cell: usize| {
            let mark = self.position.mark(cell).map(|side| Self::SIDES[side as usize].to_owned());
            let end = if (cell + 1).is_multiple_of(rules.width()) { "\n" } else { " |" };
            format!("{:>3}{end}", mark.unwrap_or_else(|| cell.to_string()))
        };
        (0..rules.cells()).map(cell).collect()
    }

    fn side_to_move(&self) -> Side {
        self.position.side_to_move()
    }

    fn ending(&self) -> Option<String> {
        self.position.outcome().map(|outcome| outcome.to_string())
    }

    fn parse(&self, text: &str) -> anyhow::Result<usize> {
        let cell = text.parse().ok().context("it is not the number of a cell")?;
        self.position.clone().play(cell)?;
        Ok(cell)
    }

    fn choose(&mut self, Effort { level, seed, time }: Effort) -> anyhow::Result<Option<usize>> {
        Ok(choose_move(&self.position, level, seed, time))
    }

    fn describe(&self, cell: usize) -> String {
        cell.to_string()
    }

    fn play(&mut self, cell: usize) -> anyhow::Result<()> {
        self.earlier.push(self.position);
        Ok(self.position.play(cell)?)
    }

    fn undo(&mut self) -> bool {
        self.earlier.pop().map(|position| self.position = position).is_some()
    }
}
