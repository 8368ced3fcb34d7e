//! Runs of fours: checking one, cutting it down, and playing it out.

use crate::gomoku::Point;
use crate::gomoku::board::Board;
use crate::gomoku::patterns::Threat;
use crate::gomoku::situation::Situation;

/// A win by fours: each four and its block, up to a five or a four that cannot be blocked.
pub(super) struct Run {
    pub moves: Vec<Point>,
    /// The plies up to the five, against the longest defence.
    pub plies: usize,
}

impl Run {
    /// Drops the fours that the win does not need.
    pub fn trim(&mut self, board: &mut Board) {
        let mut pair = self.moves.len() / 2;
        while pair > 0 {
            pair -= 1;
            let shorter = [&self.moves[..2 * pair], &self.moves[2 * pair + 2..]].concat();
            if wins(board, &shorter) {
                *self = Run { plies: shorter.len() + 2, moves: shorter };
            }
        }
    }

    /// The moves up to the end of the game.
    pub fn played_out(&self, board: &mut Board) -> Vec<Point> {
        let mut line = self.moves.clone();
        if self.plies == 1 {
            return line;
        }
        let attacker = board.to_move;
        line.iter().for_each(|&point| board.make(point));
        let empty = || board.size.points().filter(|&point| board.lines.is_empty(point));
        let mut replies = board.points(attacker, Threat::Five).chain(empty());
        match replies.find(|&point| board.permits(point, !attacker)) {
            Some(reply) => {
                board.make(reply);
                line.push(reply);
                line.extend(board.points(attacker, Threat::Five).next());
                board.unmake();
            }
            None => line.extend(empty().next()),
        }
        for _ in &self.moves {
            board.unmake();
        }
        line
    }
}

/// Whether `moves` are a run of fours that wins, with no choice for the defender.
pub(super) fn wins(board: &mut Board, moves: &[Point]) -> bool {
    let (us, Some((&four, rest))) = (board.to_move, moves.split_first()) else { return false };
    if !board.makes(four, us, Threat::Four) || !board.permits(four, us) {
        return false;
    }
    board.make(four);
    let is_won = Situation::of(board) == Situation::Forced
        && match (board.defences(Threat::Five).as_slice(), rest) {
            ([], []) => true,
            (&[only], [block, rest @ ..]) if only == *block => {
                board.make(only);
                let is_won = wins(board, rest);
                board.unmake();
                is_won
            }
            _ => false,
        };
    board.unmake();
    is_won
}
