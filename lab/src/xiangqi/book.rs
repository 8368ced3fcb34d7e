//! `lab book`: the built-in book, from master games and the engine's opinion of them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use qipan::Limits;
use qipan::xiangqi::book::{self, Book, BookMove, Builder};
use qipan::xiangqi::record::Reader;
use qipan::xiangqi::{Engine, Move, Position, Xiangqi};

#[derive(clap::Args)]
pub struct Settings {
    /// Record files. Games count once, and only those from the start position with a result
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How far to go into each game
    #[arg(long, default_value_t = 30)]
    plies: usize,
    /// Leave out the moves made in fewer games
    #[arg(long, default_value_t = 4)]
    min_games: u64,
    /// Nodes for each position
    #[arg(long, default_value_t = 15_000)]
    nodes: u64,
    /// A move is refuted if the mover's expected result is this much below that of the best move
    #[arg(long, default_value_t = 0.06)]
    margin: f64,
    /// Refuse to write a larger book
    #[arg(long, default_value_t = 300_000)]
    max_bytes: usize,
}

pub fn run(settings: &Settings) -> Result<()> {
    let mut builder = Builder::new().plies(settings.plies).min_games(settings.min_games);
    let mut seen = HashSet::new();
    for path in &settings.games {
        let unreadable = || format!("cannot read {}", path.display());
        for record in Reader::open(path).with_context(unreadable)? {
            let record = record?;
            let is_whole = *record.start_position() == Position::new() && record.result().is_some();
            if is_whole && seen.insert(record.main_line().collect::<Vec<_>>()) {
                builder.add_record(&record);
            }
        }
    }
    ensure!(!seen.is_empty(), "no game has a result and begins at the start position");

    let mut sieve = Sieve {
        played: Book::from_bytes(builder.to_bytes()?)?,
        engine: Engine::builder().build()?,
        settings,
        verdicts: HashMap::new(),
        refuted: 0,
        progress: ProgressBar::new_spinner(),
    };
    sieve.judge(&Position::new())?;
    sieve.progress.finish_and_clear();
    let kept = sieve.reachable()?;
    let (games, moves, refuted) = (seen.len(), kept.len(), sieve.refuted);
    let bytes = book::of_moves(kept)?;
    say!("{games} games: {moves} moves kept, {refuted} refuted, {} bytes", bytes.len());
    ensure!(bytes.len() <= settings.max_bytes, "the book is too large: raise --min-games");
    std::fs::write(&settings.out, bytes)
        .with_context(|| format!("cannot write {}", settings.out.display()))
}

struct Sieve<'a> {
    played: Book,
    engine: Engine,
    settings: &'a Settings,
    verdicts: HashMap<u64, Verdict>,
    refuted: usize,
    progress: ProgressBar,
}

struct Verdict {
    /// The image of the position that was judged.
    position: Position,
    /// The mover's expected result.
    value: f64,
    sound: Vec<BookMove>,
}

fn shared_key(position: &Position) -> u64 {
    position.key().min(position.mirrored().key())
}

impl Sieve<'_> {
    /// The value of `position`. It is backed up from the ends of the masters' lines, so that a
    /// refutation beyond the search's sight counts too.
    fn judge(&mut self, position: &Position) -> Result<f64> {
        let key = shared_key(position);
        if let Some(verdict) = self.verdicts.get(&key) {
            return Ok(verdict.value);
        }
        let report =
            self.engine.search(&Xiangqi::from(*position), Limits::new().nodes(self.settings.nodes));
        let searched = report.score.expected_result();
        // A line that comes back here gets the search's value.
        self.verdicts
            .insert(key, Verdict { position: *position, value: searched, sound: Vec::new() });
        self.progress.inc(1);

        let mut valued = Vec::new();
        for entry in self.played.moves(position)? {
            valued.push((1.0 - self.judge(&position.after(entry.mv)?)?, entry));
        }
        let is_played = |mv: Move| valued.iter().any(|(_, entry)| entry.mv == mv);
        let outside = if report.best_move().is_some_and(is_played) { 0.0 } else { searched };
        let value = valued.iter().map(|&(value, _)| value).fold(outside, f64::max);

        let (margin, mut sound) = (self.settings.margin, Vec::new());
        for (own, mut entry) in valued {
            if value - own > margin {
                self.refuted += 1;
                continue;
            }
            // A move at the margin keeps an eighth of its weight.
            let favour = 0.125f64.powf((value - own) / margin);
            entry.weight = (f64::from(entry.weight) * favour).ceil() as i32;
            sound.push(entry);
        }
        self.verdicts.insert(key, Verdict { position: *position, value, sound });
        Ok(value)
    }

    /// The sound moves that can come up while one side keeps to sound moves, and the other plays
    /// any of the masters'. So the answers to a refuted move stay.
    fn reachable(&self) -> Result<Vec<(Position, BookMove)>> {
        let (mut kept, mut seen) = (Vec::new(), HashSet::new());
        let start = shared_key(&Position::new());
        let mut pending = vec![(start, true), (start, false)];
        while let Some((key, is_ours)) = pending.pop() {
            let Verdict { position, sound, .. } = &self.verdicts[&key];
            if !seen.insert((key, is_ours)) {
                continue;
            }
            let moves = if is_ours { sound.clone() } else { self.played.moves(position)? };
            for entry in moves {
                pending.push((shared_key(&position.after(entry.mv)?), !is_ours));
                kept.extend(is_ours.then_some((*position, entry)));
            }
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refuted_move_is_taken_out_and_its_refutation_stays() {
        let folder = tempfile::tempdir().unwrap();
        let (games, out) = (folder.path().join("games.pgn"), folder.path().join("book.qbk"));
        let pgn =
            "1. h2e2 h9g7 2. e2e6 g7e6 1-0\n\n1. h2e2 h9g7 2. h0g2 1-0\n\n1. h2e2 h9g7 2. h0g2 1-0";
        std::fs::write(&games, pgn).unwrap();
        let (games, max_bytes) = (vec![games], 1000);
        let settings =
            Settings { games, out, plies: 9, min_games: 1, nodes: 2000, margin: 0.15, max_bytes };
        run(&settings).unwrap();

        let book = Book::open(&settings.out).unwrap();
        let after = |line: &str| {
            let play = |position: Position, mv: &str| position.after(mv.parse().unwrap()).unwrap();
            let moves = book.moves(&line.split(' ').fold(Position::new(), play)).unwrap();
            moves
                .iter()
                .map(|entry| (entry.mv.to_string(), entry.tally.games()))
                .collect::<Vec<_>>()
        };
        assert_eq!(after("h2e2 h9g7"), [("h0g2".into(), 1)]);
        assert_eq!(after("h2e2 h9g7 e2e6"), [("g7e6".into(), 1)]);
    }
}
