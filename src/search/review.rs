//! The engine's verdict on each move of a game.

use std::fmt;

use super::{Engine, Limits, Request, Score, Strategy};
use crate::game::Game;

/// The points by which the odds of the result change by a factor of e.
const SCALE: f64 = 200.0;
const LONGEST_BETTER_LINE: usize = 8;

impl Score {
    /// The result that the side with this score of the xiangqi or gomoku engine can expect: 1 is a
    /// sure win, and 0.5 is level.
    pub fn expected_result(self) -> f64 {
        match self {
            Score::Points(points) => 1.0 / (1.0 + (-f64::from(points) / SCALE).exp()),
            Score::WinIn(_) => 1.0,
            Score::LossIn(_) => 0.0,
        }
    }
}

/// How bad a move is, by its [`loss`](Judgement::loss). It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// It loses 0.3 or more.
    Blunder,
    /// It loses 0.17 or more.
    Mistake,
    /// It loses 0.09 or more.
    Inaccuracy,
}

impl Fault {
    /// The worst first.
    pub const ALL: [Fault; 3] = [Fault::Blunder, Fault::Mistake, Fault::Inaccuracy];

    /// `??`, `?` or `?!`.
    pub fn mark(self) -> &'static str {
        ["??", "?", "?!"][self as usize]
    }

    /// The number of that mark in PGN: 4, 2 or 6.
    pub fn glyph(self) -> u8 {
        [4, 2, 6][self as usize]
    }

    fn least_loss(self) -> f64 {
        [0.3, 0.17, 0.09][self as usize]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blunder", "mistake", "inaccuracy"][*self as usize])
    }
}

/// A move that was played, beside the best one. Both scores are for the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement<M> {
    /// The move.
    pub played: M,
    /// Its score.
    pub played_score: Score,
    /// The first moves of the engine's line. Never empty.
    pub best_line: Vec<M>,
    /// The score of that line.
    pub best_score: Score,
}

impl<M> Judgement<M> {
    /// The fall in the mover's [expected result](Score::expected_result).
    pub fn loss(&self) -> f64 {
        self.best_score.expected_result() - self.played_score.expected_result()
    }

    /// `None` for a move that is good enough.
    pub fn fault(&self) -> Option<Fault> {
        Fault::ALL.into_iter().find(|fault| self.loss() >= fault.least_loss())
    }
}

impl<S: Strategy> Engine<S> {
    /// Judges each of the `turns` of a game: a position, and a move that can be made there.
    ///
    /// The `limits` are for each search, of which a move takes one to three. `progress` is told how
    /// many moves are done. The last is judged first, so that the table already knows what each
    /// leads to.
    pub fn review<G: Game>(
        &mut self,
        turns: &[(G, G::Move)],
        limits: &Limits,
        mut progress: impl FnMut(usize),
    ) -> Vec<Judgement<G::Move>>
    where
        S: Strategy<Game = G>,
    {
        let mut judgements = Vec::with_capacity(turns.len());
        // The key and score of the position last judged.
        let mut later = None;
        for &(ref before, played) in turns.iter().rev() {
            let mut after = before.clone();
            after.make(played);
            let reached = match later {
                Some((key, score)) if key == after.key() => score,
                _ => self.search(&after, limits.clone()).score,
            };
            let moves_again = after.side_to_move() == before.side_to_move();
            let played_score = match if moves_again { reached } else { -reached } {
                Score::WinIn(plies) => Score::WinIn(plies + 1),
                Score::LossIn(plies) => Score::LossIn(plies + 1),
                points => points,
            };
            let mut report = self.search(before, limits.clone());
            let mut best_line = report.lines.pop().map_or(vec![played], |line| line.moves);
            best_line.truncate(LONGEST_BETTER_LINE);
            let mut judged =
                Judgement { played, played_score, best_line, best_score: report.score };
            if judged.best_line[0] == played {
                judged.played_score = judged.best_score;
            } else if judged.fault().is_some() && !matches!(played_score, Score::LossIn(_)) {
                // Scores from different roots differ by chance too, so blame takes a second look.
                let second = self.search(before, Request::new(limits.clone()).only([played]));
                judged.played_score = second.lines.first().map_or(played_score, |line| line.score);
            }
            later = Some((before.key(), judged.best_score.max(judged.played_score)));
            judgements.push(judged);
            progress(judgements.len());
        }
        judgements.reverse();
        judgements
    }
}
