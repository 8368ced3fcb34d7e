//! Solving a position: by fours, by threes, or by the whole search.

use super::eval::Tracker;
use super::proof::{Prover, Verdict};
use super::{Engine, Gomoku, Point};
use crate::search::{Limits, Report, Score};

/// The effort spent on choosing a stubborn defence for each move of the line shown.
const DEFENCE_NODES: u64 = 300;

/// What is proved about a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// It wins against every defence. The moves of both sides show one way, up to the end of the game.
    Win(Vec<Point>),
    /// It loses whatever it plays.
    Loss,
    /// Nothing was proved within the limits.
    Unknown,
    /// It has no win by fours. Only [`Engine::solve_by_fours`] answers so.
    NoWin,
}

impl Engine {
    /// Looks for a victory by continuous fours (VCF). Given time, it finds one or proves that there
    /// is none.
    ///
    /// It runs on one thread, and a limit on depth does not apply.
    pub fn solve_by_fours(&mut self, game: &Gomoku, limits: Limits) -> Solution {
        self.run_prover(game, limits, |prover| match prover.by_fours() {
            Verdict::Win(proof) => Solution::Win(proof.line),
            Verdict::NoWin => Solution::NoWin,
            Verdict::Unknown => Solution::Unknown,
        })
    }

    /// Looks for a victory by continuous threats (VCT): fours, open threes, and other moves that
    /// threaten to win by fours. Without one, the answer is [`Solution::Unknown`].
    ///
    /// It runs on one thread, and a limit on depth does not apply.
    pub fn solve_by_threes(&mut self, game: &Gomoku, limits: Limits) -> Solution {
        self.run_prover(game, limits, |prover| {
            prover.by_threats().map_or(Solution::Unknown, |proof| Solution::Win(proof.line))
        })
    }

    fn run_prover(
        &mut self,
        game: &Gomoku,
        limits: Limits,
        search: impl FnOnce(&mut Prover<'_, '_>) -> Solution,
    ) -> Solution {
        match game.outcome().and_then(|outcome| outcome.winner()) {
            Some(winner) if winner == game.side_to_move() => Solution::Win(Vec::new()),
            Some(_) => Solution::Loss,
            None => {
                let mut board = game.board.clone();
                let mut tracker = Tracker::new(self.evaluator(), &board);
                self.with_leader(&limits, |_, context| {
                    search(&mut Prover::new(&mut board, &mut tracker, context, u64::MAX))
                })
            }
        }
    }

    /// Looks for a forced win or loss, by fours, by threes and by quiet moves. The main search
    /// and the two solvers above take turns.
    ///
    /// It is sound: the defender gets every defence and every counter-four, forbidden points count,
    /// and what is not proved is [`Solution::Unknown`]. The win found need not be the quickest.
    pub fn solve(&mut self, game: &Gomoku, limits: Limits) -> Solution {
        let report = self.search(game, limits.until_decided());
        match report.score {
            Score::Points(_) => Solution::Unknown,
            Score::LossIn(_) => Solution::Loss,
            Score::WinIn(_) => Solution::Win(self.winning_line(game.clone(), report)),
        }
    }

    /// The report's line, or else the game played out. The proof is in the table, so each search
    /// is short.
    fn winning_line(&mut self, mut game: Gomoku, mut report: Report<Point>) -> Vec<Point> {
        let mut end = game.clone();
        if let Some(line) = report.lines.first()
            && line.moves.iter().all(|&point| end.play(point).is_ok())
            && end.outcome().is_some()
        {
            return line.moves.clone();
        }
        // Enough to find the proof again where the table has dropped it.
        let attack = Limits::new().until_decided().nodes(2 * report.nodes + 1_000_000);
        let defence = Limits::new().nodes(DEFENCE_NODES).depth(2);
        let mut line = Vec::new();
        while let Some(point) = report.best_move().filter(|&point| game.play(point).is_ok()) {
            line.push(point);
            let attacks = line.len() % 2 == 0;
            report = self.search(&game, if attacks { attack.clone() } else { defence.clone() });
            if attacks && !matches!(report.score, Score::WinIn(_)) {
                break;
            }
        }
        line
    }
}
