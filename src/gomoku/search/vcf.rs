//! Victory by continuous fours: the search at the leaves.

use super::{Searcher, Situation, margins};
use crate::gomoku::Point;
use crate::gomoku::patterns::Threat;
use crate::search::Context;
use crate::search::score::WIN;

/// Whether one five could hold both points.
#[inline(always)]
fn share_a_five(a: Point, b: Point) -> bool {
    let (columns, rows) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    columns.max(rows) <= 4 && (columns == 0 || rows == 0 || columns == rows)
}

impl Searcher {
    /// A win for the mover, who has no five to block, by fours alone: its score and first move.
    #[inline(always)]
    pub(super) fn win_by_fours(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
    ) -> Option<(i32, Point)> {
        let mut budget = margins::fours_per_leaf() as u32;
        self.board
            .has(self.board.to_move, Threat::Four)
            .then(|| self.try_fours(context, ply, None, &mut budget))?
    }

    /// After the first four, only those that build on the `last` one are tried.
    pub(super) fn try_fours(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        last: Option<Point>,
        budget: &mut u32,
    ) -> Option<(i32, Point)> {
        let us = self.board.to_move;
        // Against black in renju any four can win, since the block may be forbidden.
        let useful =
            if self.board.rule.restricts(!us) { Threat::Four } else { Threat::LinkingFour };
        let fours = self.board.points(us, useful);
        for with_three in [true, false] {
            if with_three && !self.board.has(us, Threat::FourThree) {
                continue;
            }
            for four in fours {
                if self.board.makes(four, us, Threat::FourThree) == with_three
                    && (with_three || last.is_none_or(|last| share_a_five(last, four)))
                    && let Some(score) = self.play_four(context, ply, four, budget)
                {
                    return Some((score, four));
                }
            }
        }
        None
    }

    /// The score if `four` wins against every block.
    pub(super) fn play_four(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        four: Point,
        budget: &mut u32,
    ) -> Option<i32> {
        *budget = budget.checked_sub(1)?;
        if !self.board.permits(four, self.board.to_move) || !context.enter_node(ply) {
            return None;
        }
        self.board.make(four);
        let blocks = self.board.defences(Threat::Five);
        let score = blocks.into_iter().try_fold(WIN - ply as i32 - 3, |worst, block| {
            if !context.enter_node(ply + 1) {
                return None;
            }
            self.board.make(block);
            let score = self.go_on_with_fours(context, ply + 2, four, budget);
            self.board.unmake();
            Some(worst.min(score?))
        });
        self.board.unmake();
        score
    }

    #[inline(always)]
    fn go_on_with_fours(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        last: Point,
        budget: &mut u32,
    ) -> Option<i32> {
        let us = self.board.to_move;
        match Situation::of(&self.board) {
            Situation::Wins(plies) => Some(WIN - ply as i32 - plies),
            _ if !self.board.has(us, Threat::Four) => None,
            // The block made a four: the attack goes on only if blocking that makes one too.
            Situation::Forced => {
                let mut blocks = self.board.defences(Threat::Five).into_iter();
                let four = blocks.find(|&block| self.board.makes(block, us, Threat::Four))?;
                self.play_four(context, ply, four, budget)
            }
            _ => Some(self.try_fours(context, ply, Some(last), budget)?.0),
        }
    }
}
