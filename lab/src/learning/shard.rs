//! Files of scored games. `docs/network.md` gives the format.
//!
//! Each game has its own mark and checksum, so files can be joined, even after a torn end.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use qipan::game::{GameResult, Side};
use qipan::xiangqi::{Move, Position, Square};

const MARK: &[u8; 4] = b"\x89QSG";
const VERSION: u8 = 1;
const HEAD_BYTES: usize = 9;
const RESULTS: [GameResult; 3] =
    [GameResult::Win(Side::Second), GameResult::Draw, GameResult::Win(Side::First)];
/// The score of a forced win.
pub const DECISIVE: i16 = 15_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub start: Position,
    /// `Side::First` is Red.
    pub result: GameResult,
    /// Each legal move, and the search's score for its player.
    pub plies: Vec<(Move, i16)>,
}

impl ScoredGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.to_string();
        let mut bytes = MARK.to_vec();
        let red_halves = RESULTS.iter().position(|&result| result == self.result);
        bytes.extend([VERSION, red_halves.unwrap_or(1) as u8, fen.len() as u8]);
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        bytes.extend(fen.bytes());
        for &(mv, score) in &self.plies {
            bytes.extend([mv.from().index() as u8, mv.to().index() as u8]);
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The game that `bytes` start with and its length, unless it is torn or damaged.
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
}

pub fn is_shard_file(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MARK
}

/// Gives each sound game to `take`. Returns where the last one ends, and the bytes skipped.
pub fn scan(bytes: &[u8], mut take: impl FnMut(ScoredGame)) -> Result<(usize, usize)> {
    ensure!(
        bytes.iter().zip(MARK).take(2).all(|(byte, mark)| byte == mark),
        "it is not a file of `lab datagen`"
    );
    let (mut at, mut sound_end, mut skipped) = (0, 0, 0);
    while at < bytes.len() {
        let game = match bytes[at..].strip_prefix(MARK) {
            Some([VERSION, ..]) => ScoredGame::from_bytes(&bytes[at..]),
            // A file that was cut after the mark may be followed by another file.
            Some(rest @ [version, ..]) if at == sound_end && !rest.starts_with(MARK) => {
                bail!("unknown format version {version} at byte {at}")
            }
            _ => None,
        };
        match game {
            Some((game, length)) => {
                take(game);
                at += length;
                sound_end = at;
            }
            None => (at, skipped) = (at + 1, skipped + 1),
        }
    }
    Ok((sound_end, skipped))
}

/// Gives each sound game of a file to `take`, and warns of any other.
pub fn read(path: &Path, take: impl FnMut(ScoredGame)) -> Result<()> {
    let failed = || format!("cannot read {}", path.display());
    let (_, skipped) =
        scan(&std::fs::read(path).with_context(failed)?, take).with_context(failed)?;
    if skipped > 0 {
        eprintln!("warning: {}: skipped {skipped} bytes of torn or damaged games", path.display());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(score: i16) -> ScoredGame {
        let plies = vec![("h2e2".parse().unwrap(), score), ("h9g7".parse().unwrap(), -DECISIVE)];
        ScoredGame { start: Position::new(), result: GameResult::Win(Side::First), plies }
    }

    fn games(bytes: &[u8]) -> Result<Vec<ScoredGame>> {
        let mut games = Vec::new();
        scan(bytes, |game| games.push(game)).map(|_| games)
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
        bytes[4] = 2;
        assert_eq!(games(&bytes).unwrap_err().to_string(), "unknown format version 2 at byte 0");
        assert!(games(b"1-0\th2e2").is_err());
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
