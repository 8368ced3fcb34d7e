//! The provers beside the main search: for a win at the root, and against the leading move.

use super::{Searcher, margins};
use crate::gomoku::Point;
use crate::gomoku::proof::{Proof, Prover};
use crate::search::score::WIN;
use crate::search::{Context, Window};

/// Fewer nodes are not worth starting for.
const LEAST_NODES: u64 = 400;

/// A root move that is proved to lose.
pub(super) struct Refutation {
    point: Point,
    /// The loss may be quicker than this.
    pub score: i32,
    pub continuation: Vec<Point>,
    /// Until the root has its exact score, no time goes into finding a quicker loss.
    is_new: bool,
}

impl Refutation {
    /// Whether the move needs no search in `window`.
    pub fn settles(&mut self, window: Window) -> bool {
        self.score <= window.alpha || std::mem::take(&mut self.is_new)
    }
}

/// How far the hunt has come in this search.
#[derive(Default)]
pub(super) struct Hunt {
    nodes_spent: u64,
    has_won: bool,
    refutations: Vec<Refutation>,
}

impl Hunt {
    pub fn refutation(&mut self, point: Point) -> Option<&mut Refutation> {
        self.refutations.iter_mut().find(|refutation| refutation.point == point)
    }
}

impl Searcher {
    /// Goes on with the hunt for its share of the nodes, and returns a win that it proves.
    pub(super) fn hunt_threats(
        &mut self,
        context: &mut Context<'_>,
        leader: Point,
    ) -> Option<Proof> {
        let (hunt, start) = (&mut self.hunt, context.nodes);
        let searched = start - hunt.nodes_spent;
        let due = if context.seeks_proof() {
            searched + LEAST_NODES
        } else {
            searched / margins::nodes_per_proof_node() as u64
        };
        let nodes = due.saturating_sub(hunt.nodes_spent);
        if nodes < LEAST_NODES || hunt.has_won {
            return None;
        }

        let own_nodes = if context.seeks_proof() { nodes - nodes / 8 } else { nodes / 2 };
        let win = Prover::new(&mut self.board, &mut self.tracker, context, own_nodes).by_threats();
        hunt.has_won = win.is_some();
        if !hunt.has_won && hunt.refutation(leader).is_none() {
            let left = nodes.saturating_sub(context.nodes - start);
            self.board.make(leader);
            let loss = Prover::new(&mut self.board, &mut self.tracker, context, left).by_threats();
            self.board.unmake();
            hunt.refutations.extend(loss.map(|Proof { line, plies }| Refutation {
                point: leader,
                score: plies as i32 + 1 - WIN,
                continuation: line,
                is_new: true,
            }));
        }
        hunt.nodes_spent += context.nodes - start;
        win
    }
}
