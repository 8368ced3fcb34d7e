//! One line of a win by threats, read back from the table.

use super::numbers::Numbers;
use super::threes::Threes;
use crate::gomoku::Point;

impl Threes<'_, '_> {
    /// The proved win against its longest defence, to the end of the game. What the table has
    /// dropped is proved again, so this fails only if the nodes run out.
    pub fn winning_line(&mut self) -> Option<Vec<Point>> {
        let mut line = Vec::new();
        let ending = self.follow(&mut line);
        for _ in &line {
            self.prover.board.unmake();
        }
        Some([line, ending?].concat())
    }

    /// Plays the threats and their answers, adding them to `line`, and returns the closing fours.
    fn follow(&mut self, line: &mut Vec<Point>) -> Option<Vec<Point>> {
        loop {
            let Some(threat) = Some(self.settle()).filter(Numbers::is_proved)?.winner else {
                let mut run = self.prover.run_of_fours(super::fours::EVERY_PASS).win()?;
                run.trim(self.prover.board);
                return Some(run.played_out(self.prover.board));
            };
            self.prover.board.make(threat);
            line.push(threat);
            let Some(defence) = self.longest_defence() else {
                let board = &self.prover.board;
                return Some(vec![board.size.points().find(|&at| board.lines.is_empty(at))?]);
            };
            self.prover.board.make(defence);
            line.push(defence);
        }
    }

    /// `None` if only forbidden points are left.
    fn longest_defence(&mut self) -> Option<Point> {
        let defences = self.menace().map(|menace| menace.defences).unwrap_or_default();
        let board = &self.prover.board;
        let legal = |&at: &Point| board.lines.is_empty(at) && board.permits(at, board.to_move);
        let plies = |&at: &Point| self.ledger.get(board.key_after(at)).map(|known| known.plies);
        defences.filter(legal).max_by_key(plies).or_else(|| board.size.points().find(legal))
    }
}
