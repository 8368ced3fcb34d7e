//! The whole line of a proved win. The search itself stops at a threat that cannot be met, at a
//! run of fours, or at a proof in the table.

use super::margins;
use super::{Searcher, Situation, candidates, decode};
use crate::gomoku::Point;
use crate::gomoku::patterns::Threat;
use crate::search::Context;
use crate::search::score::{MIN_WIN, WIN};

/// Past this many nodes, any defence that bears out the claim will do, and the line is given up
/// when the time is.
const CHOOSY_NODES: u64 = 5_000;

/// A line being followed from the root.
struct Trace {
    moves: Vec<Point>,
    /// The winner's score, which the line should bear out.
    claim: i32,
}

impl Searcher {
    /// Makes the line after the root move `first` run to the end of the game, if the proof of its
    /// `score` can still be followed.
    #[cold]
    pub(super) fn trace_win(&mut self, context: &mut Context<'_>, first: Point, score: i32) {
        let mut trace = Trace { moves: vec![first], claim: score.abs() };
        self.board.make(first);
        let last = loop {
            let attacks = trace.moves.len().is_multiple_of(2) == (score > 0);
            let next = match attacks {
                true => self.attack(context, &trace).map(|(_, point)| point),
                false => self.longest_defence(context, &mut trace),
            };
            let (board, us) = (&self.board, self.board.to_move);
            match next {
                Some(point)
                    if board.permits(point, us) && !board.makes(point, us, Threat::Five) =>
                {
                    self.board.make(point);
                    trace.moves.push(point);
                }
                last => break last,
            }
        };
        for _ in &trace.moves {
            self.board.unmake();
        }
        if let Some(last) = last {
            self.pv.replace(1, [&trace.moves[1..], &[last]].concat());
        }
    }

    /// The score and first move of the known win that comes nearest to the claim.
    fn attack(&mut self, context: &mut Context<'_>, trace: &Trace) -> Option<(i32, Point)> {
        let (ply, us) = (trace.moves.len(), self.board.to_move);
        let situation = Situation::of(&self.board);
        let mut wanted = candidates(&self.board, situation);
        if let Situation::Wins(plies) = situation {
            let point = wanted.find(|&point| self.board.permits(point, us))?;
            return Some((WIN - ply as i32 - plies, point));
        }
        let stored = context.table.probe(self.board.key, ply);
        let proof = stored.filter(|entry| entry.score >= MIN_WIN && entry.bound.is_lower());
        let proof = proof.and_then(|entry| Some((entry.score, decode(&self.board, entry.mv)?)));
        let mut wins = Vec::from_iter(proof);
        let mut budget = 2 * margins::fours_per_leaf() as u32;
        if situation == Situation::Forced {
            let block = wanted.find(|&point| self.board.makes(point, us, Threat::Four));
            let win = |four| Some((self.play_four(context, ply, four, &mut budget)?, four));
            wins.extend(block.and_then(win));
        } else if self.board.has(us, Threat::Four) {
            let last_own = ply.checked_sub(2).map(|index| trace.moves[index]);
            wins.extend(self.try_fours(context, ply, last_own, &mut budget));
            wins.extend(self.win_by_fours(context, ply));
        }
        wins.into_iter()
            .min_by_key(|&(score, _)| (score < trace.claim, score.abs_diff(trace.claim)))
    }

    /// The defence whose known refutation takes longest, though no longer than was claimed if any.
    fn longest_defence(&mut self, context: &mut Context<'_>, trace: &mut Trace) -> Option<Point> {
        let (board, us) = (&self.board, self.board.to_move);
        let empty = || board.size.points().filter(|&point| board.lines.is_empty(point));
        let mut defences: Vec<Point> =
            candidates(board, Situation::of(board)).chain(empty()).collect();
        defences.retain(|&point| board.permits(point, us));
        if defences.is_empty() {
            return empty().next();
        }
        let mut best = None;
        for point in defences {
            if context.nodes > CHOOSY_NODES && context.is_overdue() {
                return None;
            }
            self.board.make(point);
            trace.moves.push(point);
            let refutation = self.attack(context, trace);
            trace.moves.pop();
            self.board.unmake();
            let Some((score, _)) = refutation else { continue };
            if score == trace.claim || (score > trace.claim && context.nodes > CHOOSY_NODES) {
                return Some(point);
            }
            let miss = (score < trace.claim, score.abs_diff(trace.claim));
            best = best.filter(|&(least, _)| least <= miss).or(Some((miss, point)));
        }
        best.map(|(_, point)| point)
    }
}
