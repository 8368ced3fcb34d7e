//! Solving a position: a proof by the search, then the line that shows it.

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
    /// Neither was proved within the limits.
    Unknown,
}

impl Engine {
    /// Looks for a forced win or loss, by fours, by threes and by quiet moves.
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

    /// Plays a won game out. The proof is in the table, so each search is short.
    fn winning_line(&mut self, mut game: Gomoku, mut report: Report<Point>) -> Vec<Point> {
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
