//! The complete search for a victory by continuous fours (VCF).
//!
//! Fours that have nothing to do with each other multiply the positions. So a first pass allows no
//! *jump*, to a four that does not build on the one before, and no four that would need one next.

use super::ending::Run;
use super::{Proof, Prover, Verdict};
use crate::gomoku::Point;
use crate::gomoku::board::{Board, WHITE_TO_MOVE};
use crate::gomoku::patterns::{Class, Threat};
use crate::gomoku::situation::{Situation, candidates};
use crate::hash::split_mix;
use crate::search::table::{Bound, Entry};

const KEY: u64 = split_mix(2 << 32);
const ANY_JUMPS: i32 = 100;
pub(super) const EVERY_PASS: &[i32] = &[0, ANY_JUMPS];

/// A four that waits to be tried. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Four {
    has_won: bool,
    /// It blocks a four, or makes an open three as well.
    is_due: bool,
    /// It is no jump.
    follows: bool,
    /// What it makes on its second best line.
    links: Class,
    point: Point,
}

impl Prover<'_, '_> {
    /// A win by fours alone, or the certainty that there is none.
    pub fn by_fours(&mut self) -> Verdict<Proof> {
        match self.run_of_fours(EVERY_PASS) {
            Verdict::Win(mut run) => {
                run.trim(self.board);
                Verdict::Win(Proof { line: run.played_out(self.board), plies: run.plies })
            }
            Verdict::NoWin => Verdict::NoWin,
            Verdict::Unknown => Verdict::Unknown,
        }
    }

    /// Fetches what the table knows of both sides' fours once `point` is played.
    #[inline(always)]
    pub(super) fn prefetch_fours(&self, point: Point) {
        let key = self.board.key_after(point) ^ KEY;
        self.context.table.prefetch(key);
        self.context.table.prefetch(key ^ WHITE_TO_MOVE);
    }

    /// Searches once for each number of jumps in `passes`, until the matter is settled.
    pub(super) fn run_of_fours(&mut self, passes: &[i32]) -> Verdict<Run> {
        for &jumps in passes {
            match self.try_fours(None, jumps) {
                Verdict::Win(mut run) => {
                    run.moves.reverse();
                    return Verdict::Win(run);
                }
                Verdict::NoWin => return Verdict::NoWin,
                Verdict::Unknown => {}
            }
        }
        Verdict::Unknown
    }

    /// Like the functions that it calls, it gives the moves of a run last first.
    fn try_fours(&mut self, last: Option<Point>, jumps: i32) -> Verdict<Run> {
        let (board, us) = (&*self.board, self.board.to_move);
        let situation = Situation::of(board);
        if let Situation::Wins(plies) = situation {
            let moves = candidates(board, situation).take(1).collect();
            return Verdict::Win(Run { moves, plies: plies as usize });
        } else if !board.has(us, Threat::Four) {
            return Verdict::NoWin;
        }
        let key = board.key ^ KEY;
        let stored = self.context.table.probe(key, 0);
        let winner = stored.and_then(|entry| Point::from_code(entry.mv));
        match stored.filter(|_| winner.is_none()) {
            Some(entry) if entry.score == ANY_JUMPS => return Verdict::NoWin,
            Some(entry) if entry.score >= jumps => return Verdict::Unknown,
            _ => {}
        }

        let (nodes_before, mut verdict) = (self.context.nodes, Verdict::NoWin);
        let first = self.fours.len();
        // Against black in renju any four can win, if the block is forbidden.
        let may_trap =
            board.rule.restricts(!us) && board.points(!us, Threat::Suspect).next().is_some();
        let is_forced = situation == Situation::Forced;
        let points =
            if is_forced { candidates(board, situation) } else { board.points(us, Threat::Four) };
        for point in points.filter(|&point| board.makes(point, us, Threat::Four)) {
            let is_due =
                is_forced || Some(point) == winner || board.makes(point, us, Threat::FourThree);
            let follows = is_due || last.is_none_or(|last| builds_on(board, point, last));
            let links = board.code(point, us).sorted_classes()[1];
            let leads_on = is_due || may_trap || links >= Class::ClosedThree;
            if jumps - i32::from(!follows) < i32::from(!leads_on) {
                verdict = Verdict::Unknown;
            } else if board.permits(point, us) {
                self.fours.push(Four {
                    has_won: Some(point) == winner,
                    is_due,
                    follows,
                    links,
                    point,
                });
            }
        }
        self.fours[first..].sort_unstable();
        while self.fours.len() > first
            && let Some(Four { point, follows, .. }) = self.fours.pop()
        {
            let jumps = jumps - i32::from(!follows && jumps != ANY_JUMPS);
            match self.after(point, |this| this.try_blocks(point, jumps)) {
                Some(Verdict::Win(mut run)) => {
                    run.moves.push(point);
                    verdict = Verdict::Win(Run { plies: run.plies + 1, ..run });
                    self.fours.truncate(first);
                }
                Some(Verdict::NoWin) => {}
                _ => verdict = Verdict::Unknown,
            }
        }
        let (winner, score) = match &verdict {
            Verdict::Win(run) => (run.moves.last().copied(), 0),
            Verdict::NoWin => (None, ANY_JUMPS),
            Verdict::Unknown if self.is_spent() => return verdict,
            Verdict::Unknown => (None, jumps),
        };
        let depth = (self.context.nodes - nodes_before + 1).ilog2() as i32 / 2;
        let mv = winner.map_or(0, Point::code);
        let entry = Entry { mv, score, eval: 0, depth, bound: Bound::Exact, was_pv: false };
        self.context.table.store(key, 0, entry);
        verdict
    }

    /// The longest of the runs that follow each block of `four`. Only caro has several blocks.
    #[inline(always)]
    fn try_blocks(&mut self, four: Point, jumps: i32) -> Verdict<Run> {
        let mut longest = Run { moves: Vec::new(), plies: 2 };
        for block in self.board.defences(Threat::Five) {
            self.context.table.prefetch(self.board.key_after(block) ^ KEY);
            match self.after(block, |this| this.try_fours(Some(four), jumps)) {
                Some(Verdict::Win(mut run)) if run.plies >= longest.plies => {
                    run.moves.push(block);
                    longest = Run { plies: run.plies + 1, ..run };
                }
                Some(Verdict::Win(_)) => {}
                failure => return failure.unwrap_or(Verdict::Unknown),
            }
        }
        Verdict::Win(longest)
    }
}

/// Whether the mover's `four` lies along the line through its stone on `last`.
#[inline(always)]
fn builds_on(board: &Board, four: Point, last: Point) -> bool {
    let (dx, dy) = (four.x() as i8 - last.x() as i8, four.y() as i8 - last.y() as i8);
    let lines = [dy == 0, dx == 0, dx == dy, dx == -dy];
    let code = board.code(four, board.to_move);
    dx.abs().max(dy.abs()) <= 4
        && (0..4).any(|direction| lines[direction] && code.class(direction) >= Class::ClosedFour)
}
