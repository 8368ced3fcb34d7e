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

#[cfg(test)]
mod tests {
    use super::*;

    fn read_text(text: &str) -> Result<Vec<GameRecord>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        read(file.path())
    }

    #[test]
    fn both_forms_are_read_from_joined_files() {
        let line = format!("0-1\t{}\th2e2 h9g7", Position::new());
        let text =
            format!("# qipan games 1\n{line}\n\n\u{feff}# qipan games 1\r\n 0-1\tH2-E2  h9g7 \r\n");
        let lines: Vec<_> = read_text(&text).unwrap().iter().map(GameRecord::to_string).collect();
        assert_eq!(lines, [line.clone(), line]);
        assert_eq!(read_text(&format!("1-0\t{}\t", Position::new())).unwrap()[0].moves, []);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let error = |text| format!("{:#}", read_text(text).unwrap_err());
        assert!(
            error("\n1-0\th2e2 h2e2").ends_with("line 2: ply 2, h2e2: there is no piece on h2")
        );
        assert!(error("2-0\th2e2").ends_with("line 1: a game starts with 1-0, 0-1 or 1/2-1/2"));
        assert!(error("# qipan games 2").ends_with("unknown format version \"2\""));
    }
}
