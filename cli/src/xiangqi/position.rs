//! The position that a command works on: a FEN, or a ply of a file, and moves after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qipan::xiangqi::record::{Cause, Format, Reader};
use qipan::xiangqi::{Position, Xiangqi};

use super::files::Reading;
use super::rules::Rules;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct Source {
    /// A FEN, or a record file (- is standard input) [default: the start position]
    #[arg(value_name = "FEN|FILE")]
    source: Option<PathBuf>,
    /// The same as a FEN given on its own
    #[arg(long, conflicts_with = "source")]
    fen: Option<Position>,
    /// The game of the file, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    game: u32,
    /// The position after this many moves of the file's main line [default: all]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Moves to play from there, in any notation
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    rules: Rules,
}

impl Source {
    /// The source, unless it is a FEN: many slashes, no dot, and no such file.
    pub fn file(&self) -> Option<&Path> {
        let is_fen =
            |text: &str| text == "startpos" || text.matches('/').count() > 5 && !text.contains('.');
        self.source.as_deref().filter(|path| path.exists() || !path.to_str().is_some_and(is_fen))
    }

    pub fn game(&self) -> anyhow::Result<Xiangqi> {
        let mut game = match (self.file(), self.source.as_deref().and_then(Path::to_str)) {
            (Some(path), _) => self.replay(path)?,
            (None, text) => {
                ensure!(self.ply.is_none() && self.game == 1, "--ply and --game need a file");
                let fen = text.filter(|&text| text != "startpos").map(str::parse).transpose();
                Xiangqi::from(fen.context("bad FEN")?.or(self.fen).unwrap_or_default())
            }
        };
        if let Some(moves) = &self.moves {
            // The number keeps a word that is no move from passing for a title.
            let text = format!("[FEN \"{}\"]\n1. {moves}", game.position());
            let list =
                Reader::new(text.as_bytes()).format(Format::Pgn).next().context("--moves")?;
            let list = list.map_err(|error| match (error.faulty_move(), error.cause()) {
                (Some((ply, text)), Cause::Move(why)) => format!("move {ply} ({text}): {why}"),
                (_, cause) => cause.to_string(),
            });
            let list = list.map_err(anyhow::Error::msg).context("--moves")?;
            list.main_line().try_for_each(|mv| game.play(mv))?;
        }
        Ok(self.rules.applied_to(game))
    }

    fn replay(&self, path: &Path) -> anyhow::Result<Xiangqi> {
        let (record, _) = self.reading.game(path, self.game)?;
        let length = record.main_line().count();
        let ply = self.ply.unwrap_or(length);
        let node = record.root().line().nth(ply);
        Ok(node.with_context(|| format!("--ply {ply} is past the game's end, at {length}"))?.game())
    }
}
