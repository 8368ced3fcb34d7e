//! The file of games: appending to it, and resuming from it.
//!
//! A comment before each game line gives the match, the game's number and its ending, so that games
//! can finish in any order and files can be joined.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::tally::{Tally, parse_result};
use crate::text;

const HEADER: &str = "# qipan games";
const VERSION: &str = "1";
const NOTE: &str = "# match ";

/// Refuses a file of games in a format that this program does not know.
pub fn check_version(text: &str) -> Result<()> {
    for (number, line) in text::lines(text) {
        if let Some(version) = line.strip_prefix(HEADER).map(str::trim) {
            ensure!(version == VERSION, "line {number}: unknown format version {version:?}");
        }
    }
    Ok(())
}

/// Where the last entry starts, if it is of this match and its game line has no end.
fn torn_entry(text: &str, note_prefix: &str) -> Option<usize> {
    text.rfind(note_prefix).filter(|&start| text[start..].matches('\n').count() < 2)
}

pub struct Journal {
    file: File,
    note_prefix: String,
}

impl Journal {
    /// Opens or creates the file, and counts the games of match `id` into `tally`.
    pub fn open(path: &Path, id: u64, tally: &mut Tally) -> Result<Journal> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(
            !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)),
            "another match is writing to it"
        );
        let mut text = String::new();
        file.read_to_string(&mut text).context("it is not a UTF-8 text file")?;
        check_version(&text)?;
        let note_prefix = format!("{NOTE}{id:016x} game ");
        let torn = torn_entry(&text, &note_prefix).map(|start| text.split_off(start));
        let (mut note, mut other_games) = (None, 0);
        let mut games = Vec::new();
        for (number, line) in text::lines(&text) {
            if line.starts_with('#') {
                let fields = line.strip_prefix(&note_prefix).and_then(|rest| rest.split_once(": "));
                note = fields.and_then(|(game, ending)| Some((game.parse().ok()?, ending)));
                continue;
            }
            let result = line.split_whitespace().next().and_then(parse_result);
            let result = result.with_context(|| format!("line {number} is not a game"))?;
            match note.take() {
                Some((game, ending)) => games.push((game, result, ending)),
                None => other_games += 1,
            }
        }
        for (game, result, ending) in games {
            tally.add(game, result, ending);
        }
        if other_games > 0 {
            eprintln!("{other_games} games of other engines or settings are kept but not counted");
        }
        if torn.is_some() {
            eprintln!("the last game was cut short, and is played again");
            file.set_len(text.len() as u64)?;
            file.seek(SeekFrom::End(0))?;
        }
        if text.is_empty() {
            writeln!(file, "{HEADER} {VERSION}")?;
        } else if !text.ends_with('\n') {
            writeln!(file)?;
        }
        Ok(Journal { file, note_prefix })
    }

    /// One unbuffered write, so that an interruption does not part a game from its comment.
    pub fn append(&mut self, game: usize, ending: &str, line: &str) -> Result<()> {
        let entry = format!("{}{game}: {ending}\n{line}\n", self.note_prefix);
        self.file.write_all(entry.as_bytes()).context("cannot save a game")
    }
}
