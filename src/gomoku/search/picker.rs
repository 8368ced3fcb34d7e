//! Hands out a node's moves, the most urgent first.

use super::{Searcher, Situation, candidates, margins};
use crate::gomoku::Point;
use crate::gomoku::point::INDICES;
use crate::gomoku::point_set::PointSet;

const TAKEN: i32 = i32::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Stored,
    Generate,
    Candidates,
    Remote,
}

pub(super) struct Picker {
    stage: Stage,
    situation: Situation,
    stored: Option<Point>,
    ply: usize,
    /// Priorities, with the point in their low bits.
    queue: Vec<i32>,
    queued: PointSet,
    /// The highest score among the candidates.
    top_score: i32,
}

impl Picker {
    /// `stored` is an empty point. `queue` is any vector, for its capacity.
    #[inline(always)]
    pub fn new(situation: Situation, stored: Option<Point>, ply: usize, queue: Vec<i32>) -> Picker {
        let queued = PointSet::default();
        Picker { stage: Stage::Stored, situation, stored, ply, queue, queued, top_score: 0 }
    }

    pub fn into_queue(self) -> Vec<i32> {
        self.queue
    }

    /// The next legal move, and by how much its score falls short of the top one. Points far from
    /// all stones come last, and only if `exhaustive`.
    #[inline(always)]
    pub fn next(&mut self, searcher: &mut Searcher, exhaustive: bool) -> Option<(Point, i32)> {
        if self.stage == Stage::Stored {
            self.stage = Stage::Generate;
            if let Some(stored) = self.stored {
                return Some((stored, 0));
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Candidates;
            self.queued = candidates(&searcher.board, self.situation);
            self.fill(searcher, self.queued);
            self.top_score = self.queue.iter().fold(TAKEN, |a, &b| a.max(b)) >> INDICES.ilog2();
        }
        loop {
            let best = self.queue.iter().fold(TAKEN, |a, &b| a.max(b));
            if best == TAKEN {
                if !exhaustive || self.stage == Stage::Remote || self.situation != Situation::Free {
                    return None;
                }
                self.stage = Stage::Remote;
                let (board, mut remote) = (&searcher.board, PointSet::default());
                let is_remote = |&at: &Point| board.lines.is_empty(at) && !self.queued.contains(at);
                board.size.points().filter(is_remote).for_each(|at| remote.insert(at));
                self.fill(searcher, remote);
                continue;
            }
            self.queue
                .iter_mut()
                .for_each(|entry| *entry = if *entry == best { TAKEN } else { *entry });
            let (board, point) = (&searcher.board, Point::from_index(best as usize % INDICES));
            if Some(point) != self.stored && board.permits(point, board.to_move) {
                return Some((point, (self.top_score - (best >> INDICES.ilog2())).max(0)));
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, searcher: &mut Searcher, points: PointSet) {
        let (board, recent) = (&searcher.board, searcher.recent(self.ply));
        let history = &searcher.history[usize::from(self.situation == Situation::Free)]
            [board.to_move as usize];
        let killer = searcher.frames[self.ply].killer;
        self.queue.clear();
        let (history_weight, killer_bonus) = (margins::history_weight(), margins::killer_bonus());
        searcher.tracker.rank(
            board,
            points,
            recent,
            #[inline(always)]
            |point, urgency| {
                let score = urgency
                    + i32::from(history[point.index()]) * history_weight / 1024
                    + killer_bonus * i32::from(Some(point) == killer);
                self.queue.push(score * INDICES as i32 + point.index() as i32);
            },
        );
        // Whole vectors spare the scans a scalar tail.
        self.queue.resize(self.queue.len().next_multiple_of(8), TAKEN);
    }
}
