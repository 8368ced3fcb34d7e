//! A gomoku game as a shard holds it. `docs/gomoku-network.md` gives the format.

use qipan::game::{GameResult, Side};
use qipan::gomoku::{Gomoku, Point, Rule, Size};

use crate::learning::shard::Scored;

const HEAD_BYTES: usize = 12;
const PLY_BYTES: usize = 6;
const RESULTS: [GameResult; 3] =
    [GameResult::Win(Side::Second), GameResult::Draw, GameResult::Win(Side::First)];
/// The rules that are learned.
pub const RULES: [Rule; 3] = [Rule::Freestyle, Rule::ExactFive, Rule::Renju];
/// The score of a forced win.
pub const DECISIVE: i16 = 15_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub played: Point,
    /// The search's choice, and its score for the mover.
    pub best: Point,
    pub score: i16,
}

impl Ply {
    pub fn is_decided(&self) -> bool {
        self.score.unsigned_abs() >= DECISIVE as u16
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub size: Size,
    /// One of [`RULES`].
    pub rule: Rule,
    /// `Side::First` is black.
    pub result: GameResult,
    /// The moves that no search chose.
    pub opening: Vec<Point>,
    pub plies: Vec<Ply>,
}

impl ScoredGame {
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.plies.iter().map(|ply| ply.played))
    }
}

impl Scored for ScoredGame {
    const MARK: &[u8; 4] = b"\x89QGG";
    const VERSION: u8 = 1;

    fn to_bytes(&self) -> Vec<u8> {
        let result = RESULTS.iter().position(|&result| result == self.result).unwrap_or(1);
        let rule = RULES.iter().position(|&rule| rule == self.rule).unwrap_or(0);
        let mut bytes = Self::MARK.to_vec();
        bytes.extend([Self::VERSION, result as u8, rule as u8]);
        bytes.extend([self.size.width(), self.size.height(), self.opening.len() as u8]);
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        bytes.extend(self.opening.iter().flat_map(|point| [point.x(), point.y()]));
        for Ply { played, best, score } in &self.plies {
            bytes.extend([played.x(), played.y(), best.x(), best.y()]);
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<(ScoredGame, usize)> {
        let &[.., result, rule, width, height, opening, low, high] =
            bytes.first_chunk::<HEAD_BYTES>()?;
        let plies_at = HEAD_BYTES + 2 * usize::from(opening);
        let end = plies_at + PLY_BYTES * usize::from(u16::from_le_bytes([low, high]));
        if *bytes.get(end..end + 4)? != crc32fast::hash(&bytes[..end]).to_le_bytes() {
            return None;
        }
        let ply = |&[x, y, best_x, best_y, low, high]: &[u8; PLY_BYTES]| {
            let (played, best) = (Point::new(x, y)?, Point::new(best_x, best_y)?);
            Some(Ply { played, best, score: i16::from_le_bytes([low, high]) })
        };
        let opening = bytes[HEAD_BYTES..plies_at].as_chunks().0.iter();
        let game = ScoredGame {
            size: Size::new(width, height).ok()?,
            rule: *RULES.get(usize::from(rule))?,
            result: *RESULTS.get(usize::from(result))?,
            opening: opening.map(|&[x, y]| Point::new(x, y)).collect::<Option<_>>()?,
            plies: bytes[plies_at..end].as_chunks().0.iter().map(ply).collect::<Option<_>>()?,
        };
        let mut board = Gomoku::new(game.size, game.rule);
        let is_legal = game.moves().all(|point| board.play(point).is_ok());
        is_legal.then_some((game, end + 4))
    }

    fn positions(&self) -> usize {
        self.plies.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &[u8] = b"\x89QGG\x01\x02\x02\x0f\x0a\x01\x01\x00\x07\x07\x08\x08\x06\x07\xd4\xfe";

    fn sealed(content: &[u8]) -> Vec<u8> {
        [content, &crc32fast::hash(content).to_le_bytes()].concat()
    }

    #[test]
    fn version_1_stays_readable() {
        let [opening, played, best] = ["h8", "i9", "g8"].map(|text| text.parse().unwrap());
        let game = ScoredGame {
            size: Size::new(15, 10).unwrap(),
            rule: Rule::Renju,
            result: GameResult::Win(Side::First),
            opening: vec![opening],
            plies: vec![Ply { played, best, score: -300 }],
        };
        assert_eq!(game.to_bytes(), sealed(FILE));
        assert_eq!(ScoredGame::from_bytes(&sealed(FILE)), Some((game, FILE.len() + 4)));
    }

    #[test]
    fn a_torn_or_impossible_game_is_no_game() {
        let whole = sealed(FILE);
        assert!((0..whole.len()).all(|cut| ScoredGame::from_bytes(&whole[..cut]).is_none()));
        // The result, the rule, the width, and a move off the board.
        for (at, byte) in [(5, 3), (6, 3), (7, 23), (15, 10)] {
            let mut content = FILE.to_vec();
            content[at] = byte;
            assert_eq!(ScoredGame::from_bytes(&sealed(&content)), None);
        }
    }
}
