//! A xiangqi game as a shard holds it. `docs/learning.md` gives the format.

use qipan::game::{GameResult, Side};
use qipan::xiangqi::{Move, Position, Square};

use crate::learning::shard::Scored;

const HEAD_BYTES: usize = 9;
const RESULTS: [Option<GameResult>; 4] = [
    Some(GameResult::Win(Side::Second)),
    Some(GameResult::Draw),
    Some(GameResult::Win(Side::First)),
    None,
];
/// The score of a forced win.
pub const DECISIVE: i16 = 15_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub start: Position,
    /// `Side::First` is Red. A game that was cut short has none.
    pub result: Option<GameResult>,
    /// Each legal move, and the search's score for its player.
    pub plies: Vec<(Move, i16)>,
}

impl ScoredGame {
    /// Each ply, with the position before it.
    pub fn positions_and_plies(&self) -> impl Iterator<Item = (Position, (Move, i16))> {
        self.plies.iter().scan(self.start, |position, &ply| {
            let before = *position;
            position.play(ply.0).expect("the reader checked every move");
            Some((before, ply))
        })
    }

    pub fn mirrored(&self) -> ScoredGame {
        let mirror = |&(mv, score): &(Move, i16)| {
            (Move::new(mv.from().mirrored(), mv.to().mirrored()), score)
        };
        let plies = self.plies.iter().map(mirror).collect();
        ScoredGame { start: self.start.mirrored(), result: self.result, plies }
    }
}

impl Scored for ScoredGame {
    const MARK: &[u8; 4] = b"\x89QSG";
    const VERSION: u8 = 2;

    fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.to_string();
        let mut bytes = Self::MARK.to_vec();
        let red_halves = RESULTS.iter().position(|&result| result == self.result);
        bytes.extend([Self::VERSION, red_halves.unwrap_or(1) as u8, fen.len() as u8]);
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        bytes.extend(fen.bytes());
        for &(mv, score) in &self.plies {
            bytes.extend([mv.from().index() as u8, mv.to().index() as u8]);
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<(ScoredGame, usize)> {
        let &[.., result, fen_bytes, low, high] = bytes.first_chunk::<HEAD_BYTES>()?;
        let moves_at = HEAD_BYTES + usize::from(fen_bytes);
        let end = moves_at + 4 * usize::from(u16::from_le_bytes([low, high]));
        if *bytes.get(end..end + 4)? != crc32fast::hash(&bytes[..end]).to_le_bytes() {
            return None;
        }
        let start: Position = str::from_utf8(&bytes[HEAD_BYTES..moves_at]).ok()?.parse().ok()?;
        let mut position = start;
        let square = |index: u8| Square::ALL.get(usize::from(index)).copied();
        let mut plies = Vec::with_capacity((end - moves_at) / 4);
        for &[from, to, low, high] in bytes[moves_at..end].as_chunks().0 {
            let mv = Move::new(square(from)?, square(to)?);
            position.play(mv).ok()?;
            plies.push((mv, i16::from_le_bytes([low, high])));
        }
        Some((ScoredGame { start, result: *RESULTS.get(usize::from(result))?, plies }, end + 4))
    }

    fn positions(&self) -> usize {
        self.plies.len()
    }
}

#[cfg(test)]
mod tests {
    use anyhow::Result;

    use super::*;
    use crate::learning::shard::scan;

    fn game(score: i16) -> ScoredGame {
        let plies = vec![("h2e2".parse().unwrap(), score), ("h9g7".parse().unwrap(), -DECISIVE)];
        ScoredGame { start: Position::new(), result: RESULTS[score as usize % 4], plies }
    }

    fn games(bytes: &[u8]) -> Result<Vec<ScoredGame>> {
        let mut games = Vec::new();
        scan(bytes, |game, _| games.push(game)).map(|_| games)
    }

    #[test]
    fn a_game_torn_anywhere_costs_no_other_game_of_a_joined_file() {
        let [first, torn, last] = [1, 2, 3].map(|score| game(score).to_bytes());
        for cut in 0..torn.len() {
            assert_eq!(games(&[&first, &torn[..cut], &last].concat()).unwrap(), [game(1), game(3)]);
        }
    }

    #[test]
    fn damage_is_skipped_and_other_formats_are_refused() {
        let mut bytes = [game(1).to_bytes(), game(2).to_bytes()].concat();
        bytes[80] ^= 1;
        assert_eq!(games(&bytes).unwrap(), [game(2)]);
        bytes[4] = 3;
        assert_eq!(games(&bytes).unwrap_err().to_string(), "unknown format version 3 at byte 0");
        assert!(games(b"1-0\th2e2").is_err());
    }

    #[test]
    fn a_file_longer_than_the_buffer_is_read_whole() {
        let written: Vec<_> = (0..30_000).map(game).collect();
        let bytes: Vec<u8> = written.iter().flat_map(Scored::to_bytes).collect();
        assert!(bytes.len() > 1 << 21 && games(&bytes).unwrap() == written);
    }

    #[test]
    fn version_1_stays_readable() {
        let mut bytes =
            b"\x89QSG\x01\x02\x1b\x01\x003k5/9/9/9/9/9/9/9/4N4/4K4 w\x0d\x20\x2c\x01".to_vec();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let read = games(&bytes).unwrap().remove(0);
        assert_eq!((read.result, read.plies), (RESULTS[2], vec![("e1f3".parse().unwrap(), 300)]));
    }
}
