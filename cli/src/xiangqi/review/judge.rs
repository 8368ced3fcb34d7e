//! The engine's verdict on each move of a game.

use std::time::Duration;

use anyhow::Context;
use qipan::Score;
use qipan::search::Request;
use qipan::xiangqi::record::Record;
use qipan::xiangqi::{Color, Engine, Move, Notation, Position, Xiangqi, expected_result};

use crate::engine::SearchOptions;
use crate::progress::Progress;
use crate::xiangqi::moves;

const DEFAULT_TIME: Duration = Duration::from_millis(500);
const LONGEST_BETTER_LINE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Fault {
    pub name: &'static str,
    pub mark: &'static str,
    pub glyph: u8,
    /// The least fall in the mover's expected result, where a win is 1.
    loss: f64,
}

/// Worst first.
const FAULTS: [Fault; 3] = [
    Fault { name: "blunder", mark: "??", glyph: 4, loss: 0.3 },
    Fault { name: "mistake", mark: "?", glyph: 2, loss: 0.17 },
    Fault { name: "inaccuracy", mark: "?!", glyph: 6, loss: 0.09 },
];

pub struct Review {
    pub plies: Vec<Ply>,
}

pub struct Ply {
    pub before: Position,
    pub played: Move,
    pub best_line: Vec<Move>,
    /// Both for the mover.
    best_score: Score,
    played_score: Score,
}

impl Review {
    /// Goes from the last move to the first, so that the table already knows what each leads to.
    pub fn of(
        record: &Record,
        engine: &mut Engine,
        search: &SearchOptions,
    ) -> anyhow::Result<Review> {
        let mut game = record.root().line().last().unwrap_or(record.root()).game();
        let progress = Progress::new("{pos}/{len} moves, {eta} left")?;
        let (report_progress, total) = (progress.reporter(), game.moves().len() as u64);
        let mut plies = Vec::new();
        let mut played_score =
            -engine.search(&without_past(&game), search.limits(DEFAULT_TIME)).score;
        while let Some(played) = game.undo() {
            let now = without_past(&game);
            let mut report = engine.search(&now, search.limits(DEFAULT_TIME));
            let best = report.lines.pop().context("the engine found no move")?;
            let mut best_line = best.moves;
            best_line.truncate(LONGEST_BETTER_LINE);
            let (before, best_score) = (*game.position(), best.score);
            let mut ply = Ply { before, played, best_line, best_score, played_score };
            if ply.best_line[0] == played {
                ply.played_score = best_score;
            } else if ply.fault().is_some() {
                // Scores from different roots differ by chance too, so blame takes a second look.
                let request = Request::new(search.limits(DEFAULT_TIME)).only([played]);
                ply.played_score = engine.search(&now, request).score;
            }
            played_score = -best_score.max(ply.played_score);
            plies.push(ply);
            report_progress(plies.len() as u64, total);
        }
        plies.reverse();
        Ok(Review { plies })
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Ply, Fault)> {
        self.plies.iter().filter_map(|ply| Some((ply, ply.fault()?)))
    }

    /// As in `blunder 1, mistake 0, inaccuracy 2`.
    pub fn tally(&self, color: Color) -> String {
        let count = |kind: Fault| {
            let own = self.faults().filter(|(ply, _)| ply.before.side_to_move() == color);
            format!("{} {}", kind.name, own.filter(|&(_, fault)| fault == kind).count())
        };
        FAULTS.map(count).join(", ")
    }
}

/// The players went on through repetitions and long quiet spells, so their rules allowed that.
fn without_past(game: &Xiangqi) -> Xiangqi {
    let mut now = Xiangqi::from(*game.position());
    now.set_move_limit(None);
    now
}

impl Ply {
    pub fn loss(&self) -> f64 {
        expected_result(self.best_score) - expected_result(self.played_score)
    }

    pub fn fault(&self) -> Option<Fault> {
        FAULTS.into_iter().find(|fault| self.loss() >= fault.loss)
    }

    /// Red's score with the best move, and with the one played.
    pub fn scores(&self) -> [Score; 2] {
        let is_red = self.before.side_to_move() == Color::Red;
        [self.best_score, self.played_score].map(|score| if is_red { score } else { -score })
    }

    /// The move with its number and mark.
    pub fn text(&self, notation: Notation) -> anyhow::Result<String> {
        let mark = self.fault().map_or("", |fault| fault.mark);
        Ok(moves::numbered(&self.before, &[self.played], notation)? + mark)
    }

    pub fn advice(&self, fault: Fault, notation: Notation) -> anyhow::Result<String> {
        let [best, played] = self.scores();
        let better = self.before.notate(self.best_line[0], notation)?;
        Ok(format!("{}: Red's score goes from {best} to {played}; {better} was better", fault.name))
    }
}
