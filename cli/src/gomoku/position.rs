//! The position that a command works on: a list of moves, or a record.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qipan::gomoku::{Gomoku, Point, Psq, Rule, Size, parse_moves};

/// A full board of the largest size takes about 6 KiB.
const MAX_RECORD_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Position {
    /// The moves so far, black first: h8i9h10, h8 i9 h10 or 7,7 8,8 7,9. None is the empty board
    moves: Vec<String>,
    /// The board: a side from 5 to 22, or WIDTHxHEIGHT
    #[arg(long, default_value = "15", allow_negative_numbers = true)]
    size: Size,
    /// freestyle, exact, renju, caro or caro-long
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Take the size and the moves from a .psq record
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "size"])]
    psq: Option<PathBuf>,
    /// Play only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl Position {
    pub fn game(&self) -> anyhow::Result<Gomoku> {
        match &self.psq {
            Some(path) => self.replay(path).with_context(|| path.display().to_string()),
            None => {
                let moves = parse_moves(&self.moves.join(" "))?;
                play(self.size, self.rule, &moves[..self.wanted_of(moves.len())?])
            }
        }
    }

    fn replay(&self, path: &Path) -> anyhow::Result<Gomoku> {
        let mut record = read_psq(path)?;
        let wanted = self.wanted_of(record.moves().len())?;
        record.truncate(wanted);
        Ok(record.replay(self.rule)?)
    }

    fn wanted_of(&self, moves: usize) -> anyhow::Result<usize> {
        let wanted = self.after.unwrap_or(moves);
        ensure!(wanted <= moves, "--after {wanted} is past the end of the game, at move {moves}");
        Ok(wanted)
    }
}

pub fn read_psq(path: &Path) -> anyhow::Result<Psq> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_RECORD_BYTES, "over 1 MiB is too large for a record");
    Ok(Psq::from_bytes(&bytes)?)
}

pub fn play(size: Size, rule: Rule, moves: &[Point]) -> anyhow::Result<Gomoku> {
    let mut game = Gomoku::new(size, rule);
    for (number, &point) in (1..).zip(moves) {
        game.play(point).with_context(|| format!("move {number} ({point})"))?;
    }
    Ok(game)
}
