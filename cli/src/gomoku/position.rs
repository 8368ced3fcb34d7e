//! The position that a command works on: stones, a list of moves, or a record.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qipan::gomoku::record::Format;
use qipan::gomoku::{Gomoku, Move, Rule, Size, Stone, parse_line, parse_moves};

use super::files::{Reading, rule_of};
use crate::files;

#[derive(clap::Args)]
pub struct Position {
    /// The moves so far: h8i9h10, h8 i9 pass h10 or 7,7 8,8 7,9. Or a record file
    moves: Vec<String>,
    /// The board: a side from 5 to 22, or WIDTHxHEIGHT [default: 15]
    #[arg(long, allow_negative_numbers = true)]
    size: Option<Size>,
    /// freestyle, exact, renju, caro or caro-long [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Black stones that stand before the moves, in any order
    #[arg(long, value_name = "POINTS", num_args = 1..)]
    black: Vec<String>,
    /// White stones that stand before the moves
    #[arg(long, value_name = "POINTS", num_args = 1..)]
    white: Vec<String>,
    /// Who moves first: black or white [default: white if black has more stones]
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Stone>,
    /// Take the position from a record, or from standard input with -
    #[arg(long, visible_alias = "psq", value_name = "FILE", conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// The game of the file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Play only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    reading: Reading,
}

impl Position {
    pub fn game(&self) -> anyhow::Result<Gomoku> {
        let moves = parse_line(&self.moves.join(" "));
        let is_record =
            |path: &Path| path == "-" || path.exists() || Format::of_path(path).is_some();
        match (&self.file, &self.moves[..]) {
            (Some(path), _) => self.replay(path),
            (None, [path]) if moves.is_err() && is_record(path.as_ref()) => {
                self.replay(path.as_ref())
            }
            _ => {
                ensure!(self.game.is_none(), "--game needs a record file");
                let moves = moves?;
                play(self.set_up()?, &moves[..self.wanted_of(moves.len())?])
            }
        }
    }

    fn set_up(&self) -> anyhow::Result<Gomoku> {
        let black = parse_moves(&self.black.join(" ")).context("--black")?;
        let white = parse_moves(&self.white.join(" ")).context("--white")?;
        let to_move = self.to_move.unwrap_or(Stone::ALL[usize::from(black.len() > white.len())]);
        let sides = [black, white].into_iter().zip(Stone::ALL);
        let stones =
            sides.flat_map(|(points, stone)| points.into_iter().map(move |at| (at, stone)));
        let (size, rule) = (self.size.unwrap_or_default(), self.rule.unwrap_or_default());
        Gomoku::from_stones(size, rule, stones, to_move).context("the stones given")
    }

    fn replay(&self, path: &Path) -> anyhow::Result<Gomoku> {
        let has_stones = !self.black.is_empty() || !self.white.is_empty();
        ensure!(
            self.size.is_none() && self.to_move.is_none() && !has_stones,
            "a record cannot be used with --size, --black, --white or --to-move"
        );
        let (record, _) = self.reading.game(path, self.game.unwrap_or(1))?;
        let wanted = self.wanted_of(record.main_line().count())?;
        let node = record.root().line().nth(wanted).unwrap_or(record.root());
        node.game(rule_of(&record, self.rule)).with_context(|| files::name(path))
    }

    fn wanted_of(&self, moves: usize) -> anyhow::Result<usize> {
        let wanted = self.after.unwrap_or(moves);
        ensure!(wanted <= moves, "--after {wanted} is past the end of the game, at move {moves}");
        Ok(wanted)
    }
}

pub fn play(mut game: Gomoku, moves: &[Move]) -> anyhow::Result<Gomoku> {
    for (number, &mv) in (1..).zip(moves) {
        game.play_move(mv).with_context(|| format!("move {number} ({mv})"))?;
    }
    Ok(game)
}
