//! The games of a match as PGN, with what each engine said of its moves.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{Notation, Xiangqi};

use super::client::Reply;
use crate::matches::Played;

pub struct PgnFile(Mutex<File>);

impl PgnFile {
    pub fn open(path: &Path) -> Result<PgnFile> {
        let file = File::options().append(true).create(true).open(path);
        Ok(PgnFile(file.with_context(|| format!("cannot write to {}", path.display()))?.into()))
    }

    /// `replies` go with the moves of `game`. `tags` name the players and the round.
    pub fn append(
        &self,
        game: &Xiangqi,
        replies: &[Reply],
        played: &Played,
        tags: &[(&str, &str)],
    ) -> Result<()> {
        let mut editor = Record::new(*game.start_position()).edit();
        for (mv, reply) in game.moves().zip(replies) {
            editor.play(mv)?;
            editor.add_comment(&comment(reply));
        }
        let mut record = editor.finish();
        for (name, value) in tags.iter().chain(&[("Termination", played.ending_name())]) {
            record.set_tag(name, value);
        }
        record.set_result(Some(played.result));
        let text = record.to_pgn(Notation::Iccs).data + "\n";
        let mut file = self.0.lock().expect("no game panics");
        file.write_all(text.as_bytes()).context("cannot save a game as PGN")
    }
}

/// As in `+0.31/12 0.052s`, which the usual tools for testers read.
fn comment(reply: &Reply) -> String {
    let thought = reply.score.map_or(String::new(), |score| {
        format!("{:+.2}/{} ", f64::from(score) / 100.0, reply.depth.unwrap_or_default())
    });
    format!("{thought}{:.3}s", reply.elapsed.as_secs_f64())
}
