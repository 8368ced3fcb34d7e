//! Solving a position: a proof by the search, then the line that shows it.

use super::{Engine, Gomoku, Point};
use crate::{Limits, Score};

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
            Score::WinIn(_) => Solution::Win(self.winning_line(game.clone(), report.best_move())),
        }
    }

    /// Plays a won game out. The proof is in the table, so each search is short.
    fn winning_line(&mut self, mut game: Gomoku, first: Option<Point>) -> Vec<Point> {
        let (mut line, mut next) = (Vec::new(), first);
        while let Some(point) = next.filter(|&point| game.play(point).is_ok()) {
            line.push(point);
            let limits = match line.len() % 2 {
                0 => Limits::new().until_decided(),
                _ => Limits::new().nodes(DEFENCE_NODES).depth(2),
            };
            next = self.search(&game, limits).best_move();
        }
        line
    }
}
