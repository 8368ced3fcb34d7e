//! Proofs that the side to move wins by threats alone: by fours, or by threes and fours.
//!
//! Both searches keep what they learn in the engine's table, under keys of their own, so a search
//! that is broken off goes on from there the next time.

mod ending;
mod estimates;
mod fours;
mod numbers;
mod threes;
mod winning_line;
mod zone;

use super::Point;
use super::board::Board;
use super::eval::Tracker;
use crate::search::Context;

/// Enough for nearly every long puzzle of fours.
const FOURS_FIRST_NODES: u64 = 100_000;

/// A proved win.
pub(super) struct Proof {
    /// One way to the end of the game.
    pub line: Vec<Point>,
    /// No defence lasts longer.
    pub plies: usize,
}

/// How a search ended.
pub(super) enum Verdict<T> {
    Win(T),
    /// The search is exhausted.
    NoWin,
    Unknown,
}

impl<T> Verdict<T> {
    pub fn win(self) -> Option<T> {
        match self {
            Verdict::Win(win) => Some(win),
            _ => None,
        }
    }
}

/// Searches a board, and leaves it as it was.
pub(super) struct Prover<'a, 'c> {
    board: &'a mut Board,
    tracker: &'a mut Tracker,
    context: &'a mut Context<'c>,
    /// The count of nodes at which to give up.
    last_node: u64,
    /// A stack of the untried fours of every ply.
    fours: Vec<fours::Four>,
}

impl<'a, 'c> Prover<'a, 'c> {
    /// A prover that may spend `nodes`, within the limits of the `context`.
    pub fn new(
        board: &'a mut Board,
        tracker: &'a mut Tracker,
        context: &'a mut Context<'c>,
        nodes: u64,
    ) -> Self {
        let last_node = context.nodes.saturating_add(nodes);
        Prover { board, tracker, context, last_node, fours: Vec::new() }
    }

    /// A win by fours if one is soon found, and otherwise by threes and fours.
    pub fn by_threats(&mut self) -> Option<Proof> {
        let by_fours = self.within(FOURS_FIRST_NODES.min(self.nodes_left() / 2), Prover::by_fours);
        by_fours.win().or_else(|| self.by_threes()).or_else(|| self.by_fours().win())
    }

    fn nodes_left(&self) -> u64 {
        self.last_node.saturating_sub(self.context.nodes)
    }

    /// Runs a `search` that may spend `nodes` of those that are left.
    fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let last_node = self.last_node;
        self.last_node = last_node.min(self.context.nodes.saturating_add(nodes));
        let found = search(self);
        self.last_node = last_node;
        found
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.context.aborted || self.context.nodes >= self.last_node
    }

    /// What `look` finds once `point` is played, or `None` if there is no node left for that.
    #[inline(always)]
    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.is_spent() || !self.context.enter_node(0) {
            return None;
        }
        self.board.make(point);
        let found = look(self);
        self.board.unmake();
        Some(found)
    }
}
