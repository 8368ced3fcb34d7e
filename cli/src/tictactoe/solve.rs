//! `qipan tictactoe solve`.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use qipan::tictactoe::{Position, Rules, solve};

use crate::engine::seconds;

const NOTES: &str = "\
The first line is `win`, `draw`, `loss` or `unknown` for the side to move, then a best move
(a guess after `unknown`, none if the game is over). The board follows.

Examples:
  qipan tictactoe solve 4 1
  qipan tictactoe solve --size 6x5 --line 4 --time 5";

#[derive(clap::Args)]
#[command(after_help = NOTES)]
pub struct Options {
    /// The moves so far, X first. Cells count from 0, row by row
    #[arg(value_name = "CELL", allow_negative_numbers = true)]
    cells: Vec<String>,
    /// Columns and rows, up to 64 cells
    #[arg(long, value_name = "WxH", default_value = "3x3", value_parser = size)]
    size: (usize, usize),
    /// How many in a line win
    #[arg(long, value_name = "K", default_value_t = 3, allow_negative_numbers = true)]
    line: usize,
    /// Say `unknown` after this time, such as 0.5
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    time: Duration,
}

pub fn run(options: &Options, out: &mut impl Write) -> anyhow::Result<()> {
    let position = options.position()?;
    let solution = solve(&position, options.time);
    match solution.value() {
        Some(value) => write!(out, "{value}")?,
        None => write!(out, "unknown")?,
    }
    if let Some(cell) = solution.best_move() {
        write!(out, " {cell}")?;
    }
    Ok(writeln!(out, "\n{position}")?)
}

impl Options {
    fn position(&self) -> anyhow::Result<Position> {
        let rules = Rules::new(self.size.0, self.size.1, self.line)?;
        let mut position = Position::new(rules);
        let words = self.cells.iter().flat_map(|text| text.split(','));
        for (number, word) in (1..).zip(words.flat_map(str::split_whitespace)) {
            let cell = word.parse().ok().with_context(|| {
                format!("`{word}` is not a cell: expected 0 to {}", rules.cells() - 1)
            })?;
            position.play(cell).with_context(|| format!("move {number} (`{word}`)"))?;
        }
        Ok(position)
    }
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.trim().parse().ok().zip(height.trim().parse().ok());
    size.ok_or("expected columns and rows, such as 6x5")
}
