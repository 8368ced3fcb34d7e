//! Looks for a mate by checks alone, which the main search prunes when they give pieces away.
//!
//! What it proves goes into the table as bounds, where the main search comes upon it.

use super::node::Finding;
use super::{Node, Picker, Searcher};
use crate::search::Context;
use crate::search::score::WIN;
use crate::search::table::Bound;
use crate::xiangqi::Move;

/// Shallower searches are meant to be quick or weak.
const FIRST_DEPTH: i32 = 10;
/// It gets one node in this many.
const SHARE: u64 = 32;
/// Also the mask of a count of checks in [`MateHunt::failures`].
const MOST_CHECKS: u64 = 31;
const FAILURE_SLOTS: usize = 1 << 15;
const NO_MATE: i32 = 0;

/// How far the hunt has come in this search.
#[derive(Default)]
pub(super) struct MateHunt {
    /// The root has no mate in this many checks, or the hunt is over.
    checks_tried: u64,
    nodes_spent: u64,
    pause_at: u64,
    /// Keys, with the number of checks that did not mate in their low bits. They let a paused
    /// hunt catch up.
    failures: Vec<u64>,
}

impl MateHunt {
    fn slot(&mut self, key: u64) -> &mut u64 {
        &mut self.failures[(key >> 32) as usize % FAILURE_SLOTS]
    }

    fn has_failed(&mut self, key: u64, checks: u64) -> bool {
        let failure = *self.slot(key);
        failure ^ key <= MOST_CHECKS && failure & MOST_CHECKS >= checks
    }

    fn must_pause(&self, context: &Context<'_>) -> bool {
        context.aborted || context.nodes >= self.pause_at
    }
}

impl Searcher {
    /// Goes on with the hunt, for its share of the nodes searched so far.
    pub(super) fn hunt_mate(&mut self, context: &mut Context<'_>) {
        if self.root_depth < FIRST_DEPTH {
            return;
        }
        let (root, start) = (self.root, context.nodes);
        self.hunt.failures.resize(FAILURE_SLOTS, 0);
        self.hunt.pause_at = start + (start / SHARE).saturating_sub(self.hunt.nodes_spent);
        while self.hunt.checks_tried < MOST_CHECKS {
            if self.attack(context, &root, self.hunt.checks_tried + 1) != NO_MATE {
                self.hunt.checks_tried = MOST_CHECKS;
            } else if self.hunt.must_pause(context) {
                break;
            } else {
                self.hunt.checks_tried += 1;
            }
        }
        self.hunt.nodes_spent += context.nodes - start;
    }

    /// The score of a mate by at most `checks` checks, or [`NO_MATE`].
    fn attack(&mut self, context: &mut Context<'_>, node: &Node, checks: u64) -> i32 {
        let Ok(key) = self.adjudicate(node) else { return NO_MATE };
        if self.hunt.has_failed(key, checks) {
            return NO_MATE;
        }
        for mv in node.position.legal_moves().into_iter().filter(|&mv| node.gives_check(mv)) {
            let score = -self.descend(context, node, Some(mv), |searcher, context, child| {
                searcher.defend(context, child, checks - 1)
            });
            if score != NO_MATE {
                self.proof(Some(mv), score, Bound::Lower).store(context, key, node);
                return score;
            }
            if self.hunt.must_pause(context) {
                return NO_MATE;
            }
        }
        *self.hunt.slot(key) = key & !MOST_CHECKS | checks;
        NO_MATE
    }

    /// The score of the longest defence, or [`NO_MATE`] if one survives `checks` more checks.
    fn defend(&mut self, context: &mut Context<'_>, node: &Node, checks: u64) -> i32 {
        let Ok(key) = self.adjudicate(node) else { return NO_MATE };
        let (mut best, mut best_move) = (node.ply as i32 - WIN, None);
        let mut picker = Picker::new(None, None);
        while let Some(mv) = picker.next(self, node) {
            if checks == 0 {
                return NO_MATE;
            }
            let score = -self.descend(context, node, Some(mv), |searcher, context, child| {
                searcher.attack(context, child, checks)
            });
            if score == NO_MATE {
                return NO_MATE;
            }
            if score > best {
                (best, best_move) = (score, Some(mv));
            }
        }
        self.proof(best_move, best, Bound::Upper).store(context, key, node);
        best
    }

    /// Deep enough to decide any node of this iteration.
    fn proof(&self, mv: Option<Move>, score: i32, bound: Bound) -> Finding {
        Finding { mv, score, raw_eval: None, depth: self.root_depth + 1, bound, was_pv: false }
    }
}
