//! Games as lines of text: `result<TAB>start FEN<TAB>moves`, or `result<TAB>moves`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use qipan::game::GameResult;
use qipan::xiangqi::{Move, Position};

use crate::matches::{check_version, parse_result, result_text};
use crate::text;

/// A game whose moves are all legal. Its result need not follow from the last position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// `Side::First` is Red, whoever moves first from `start`.
    pub result: GameResult,
    pub start: Position,
    pub moves: Vec<Move>,
}

/// Reads every game of a file.
pub fn read(path: &Path) -> Result<Vec<GameRecord>> {
    check_version(&text::read(path)?).with_context(|| path.display().to_string())?;
    text::parse_file(path, str::parse)
}

impl FromStr for GameRecord {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<GameRecord> {
        let (result, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let result = parse_result(result).context("a game starts with 1-0, 0-1 or 1/2-1/2")?;
        let rest = rest.trim();
        let (start, moves) = if rest.contains('/') {
            let (fen, moves) = rest.split_once('\t').unwrap_or((rest, ""));
            (fen.parse()?, moves)
        } else {
            (Position::new(), rest)
        };
        let mut position: Position = start;
        let mut play = |word: &str| -> Result<Move> {
            let mv = word.parse()?;
            position.play(mv)?;
            Ok(mv)
        };
        let moves = (1..)
            .zip(moves.split_whitespace())
            .map(|(ply, word)| play(word).with_context(|| format!("ply {ply}, {word:.12}")))
            .collect::<Result<_>>()?;
        Ok(GameRecord { result, start, moves })
    }
}

impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<String> = self.moves.iter().map(Move::to_string).collect();
        write!(f, "{}\t{}\t{}", result_text(self.result), self.start, moves.join(" "))
    }
}
