//! Files of scored games. `docs/learning.md` gives the format.
//!
//! Each game has its own mark and checksum, so files can be joined, even after a torn end.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// No game takes more.
const MAX_GAME_BYTES: usize = 1 << 19;

/// A game of self-play. Its bytes start with its mark and its version.
pub trait Scored: Sized + Send + Sync {
    const MARK: &[u8; 4];
    /// The one that is written. Every earlier one is read too.
    const VERSION: u8;

    fn to_bytes(&self) -> Vec<u8>;

    /// The game that `bytes` start with and its length, unless it is torn or damaged.
    fn from_bytes(bytes: &[u8]) -> Option<(Self, usize)>;

    fn positions(&self) -> usize;
}

pub fn is_shard_file<G: Scored>(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *G::MARK
}

/// Gives each sound game and its place to `take`. Returns the bytes skipped.
pub fn scan<G: Scored>(mut source: impl Read, mut take: impl FnMut(G, Range<u64>)) -> Result<u64> {
    let (mut buffer, mut used, mut has_ended) = (Vec::new(), 0, false);
    let (mut at, mut sound_end, mut skipped) = (0, 0, 0);
    loop {
        if !has_ended && buffer.len() - used < MAX_GAME_BYTES {
            buffer.drain(..std::mem::take(&mut used));
            let wanted = 4 * MAX_GAME_BYTES;
            has_ended = source.by_ref().take(wanted as u64).read_to_end(&mut buffer)? < wanted;
        }
        let bytes = &buffer[used..];
        if bytes.is_empty() {
            return Ok(skipped);
        }
        ensure!(
            at > 0 || bytes.iter().zip(G::MARK).take(2).all(|(byte, mark)| byte == mark),
            "it is not a file of `lab datagen`"
        );
        let game = match bytes.strip_prefix(G::MARK) {
            Some([version, ..]) if (1..=G::VERSION).contains(version) => G::from_bytes(bytes),
            // A file that was cut after the mark may be followed by another file.
            Some(rest @ [version, ..]) if at == sound_end && !rest.starts_with(G::MARK) => {
                bail!("unknown format version {version} at byte {at}")
            }
            _ => None,
        };
        let length = game.as_ref().map_or(1, |game| game.1);
        match game {
            Some((game, _)) => {
                sound_end = at + length as u64;
                take(game, at..sound_end);
            }
            None => skipped += 1,
        }
        (at, used) = (at + length as u64, used + length);
    }
}

/// Gives each sound game of a file and its place to `take`, and warns of any other.
pub fn read<G: Scored>(path: &Path, take: impl FnMut(G, Range<u64>)) -> Result<()> {
    let failed = || format!("cannot read {}", path.display());
    let skipped = scan(File::open(path).with_context(failed)?, take).with_context(failed)?;
    if skipped > 0 {
        eprintln!("warning: {}: skipped {skipped} bytes of torn or damaged games", path.display());
    }
    Ok(())
}
