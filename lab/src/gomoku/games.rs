//! Games as lines of text: `result<TAB>rule size<TAB>moves`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use qipan::game::GameResult;
use qipan::gomoku::{Gomoku, Point, Rule, Size, parse_moves};

use crate::matches::{check_version, parse_result, result_text};
use crate::text;

/// A game whose moves can all be played. Its result need not follow from the last position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// `Side::First` is black.
    pub result: GameResult,
    pub size: Size,
    pub rule: Rule,
    /// From the empty board, the opening included.
    pub moves: Vec<Point>,
}

/// Reads every game of a file.
pub fn read(path: &Path) -> Result<Vec<GameRecord>> {
    check_version(&text::read(path)?).with_context(|| path.display().to_string())?;
    text::parse_file(path, str::parse)
}

/// Plays a list of moves from the empty board.
pub fn replay(size: Size, rule: Rule, moves: &[Point]) -> Result<Gomoku> {
    let mut game = Gomoku::new(size, rule);
    for (ply, &point) in (1..).zip(moves) {
        game.play(point).with_context(|| format!("ply {ply}"))?;
    }
    Ok(game)
}

impl FromStr for GameRecord {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<GameRecord> {
        let mut words = line.split_whitespace();
        let result = words.next().and_then(parse_result);
        let result = result.context("a game starts with 1-0, 0-1 or 1/2-1/2")?;
        let rule = words.next().context("the rule is missing")?.parse()?;
        let size = words.next().context("the board size is missing")?.parse()?;
        let moves = parse_moves(&words.collect::<Vec<_>>().join(" "))?;
        replay(size, rule, &moves)?;
        Ok(GameRecord { result, size, rule, moves })
    }
}

impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{} {}\t", result_text(self.result), self.rule, self.size)?;
        self.moves.iter().try_for_each(|point| write!(f, "{point}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untidy_file_reads_like_a_clean_one() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = "\u{feff}# qipan games 1\r\n\r\n 0-1  Renju 15\tH8 i9 \r\n1-0\tcaro 9x7\t\r\n";
        std::fs::write(&file, text).unwrap();
        let lines: Vec<_> = read(file.path()).unwrap().iter().map(GameRecord::to_string).collect();
        assert_eq!(lines, ["0-1\trenju 15x15\th8i9", "1-0\tcaro 9x7\t"]);
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |line: &str| format!("{:#}", line.parse::<GameRecord>().unwrap_err());
        assert_eq!(error("1-0\tfreestyle 15x15\th8h8"), "ply 2: h8 is occupied");
        assert_eq!(error("1-0\tfreestyle 7x7\th8"), "ply 1: h8 is off the 7x7 board");
        assert_eq!(error("1-0\tfreestyle"), "the board size is missing");
    }
}
