//! The solvers beside the ordinary search, which prunes the sacrifices that long mates are made of.

use super::exhaustive::Exhaustive;
use super::graph::{Graph, NEVER};
use super::prover::Prover;
use crate::search::score::{MIN_WIN, WIN};
use crate::search::{Context, Proof, Window};
use crate::xiangqi::Move;
use crate::xiangqi::search::{Node, Searcher};

/// A search of fewer nodes is meant to be quick.
const FIRST_NODES: u64 = 4_000;
/// The hunt gets a node for this many of the ordinary search's, unless the position is sharp.
const SHARE: u64 = 32;
/// A score beyond this makes it so, as does a mate that the opponent threatens.
const LOPSIDED: i32 = 600;
const THREAT_NODES: u64 = 300;
/// The ordinary search looks proofs up as far as this from the root.
pub const KNOWN_PLIES: usize = 4;

#[derive(Default)]
pub struct Hunt {
    /// Kept from search to search.
    pub(super) graph: Graph,
    /// Whether the opponent threatens to mate, once this search has begun to hunt.
    is_threatened: Option<bool>,
    nodes_spent: u64,
}

impl Hunt {
    pub fn begin(&mut self) {
        (self.is_threatened, self.nodes_spent) = (None, 0);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.graph.is_empty()
    }
}

impl Searcher {
    /// Goes on with the hunt, for its share of the nodes so far. `moves` are the root's, best first.
    pub(in crate::xiangqi::search) fn hunt_mates(
        &mut self,
        context: &mut Context<'_>,
        moves: impl Iterator<Item = Move>,
        score: i32,
    ) -> Option<Proof<Move>> {
        let (start, searched) = (context.nodes, context.nodes - self.hunt.nodes_spent);
        if searched < FIRST_NODES && self.hunt.is_empty() {
            return None;
        }
        let moves: Vec<Move> = moves.collect();
        let is_sharp = self.is_threatened(context) || score.abs() > LOPSIDED;
        let earned = if is_sharp { searched } else { searched / SHARE };
        let earned = if searched < FIRST_NODES { 0 } else { earned };
        let effort = earned.saturating_sub(self.hunt.nodes_spent);
        let proof = self.hunt_by_checks(context, &moves, score, effort);
        self.hunt.nodes_spent += context.nodes - start;
        let Some(plies) = context.limits().open_ended_win() else { return proof };
        if matches!(&proof, Some(Proof::Win(line)) if line.len() <= plies as usize) {
            return proof;
        }
        // Its nodes count as searched, so the next effort is larger.
        let (pause_at, repeated) = (context.nodes + searched / 4, self.final_keys());
        let mut solver =
            Exhaustive { context, pause_at, repeated: &repeated, move_limit: self.move_limit };
        match solver.line((self.root.position, self.last_step()), &moves, plies.div_ceil(2)) {
            Ok(line) => Some(line.map_or(Proof::NoWin, Proof::Win)),
            Err(_) => proof,
        }
    }

    fn is_threatened(&mut self, context: &mut Context<'_>) -> bool {
        if self.hunt.is_threatened.is_none() {
            self.prepare_graph(context);
            let pause_at = context.nodes + THREAT_NODES;
            let mut prover = Prover::new(&mut self.hunt.graph, context, pause_at);
            let passed = self.root.position.passed();
            let mates = self.root.safety.in_check || prover.mates(&passed, 8) == Some(true);
            self.hunt.is_threatened = Some(mates);
        }
        self.hunt.is_threatened == Some(true)
    }

    fn hunt_by_checks(
        &mut self,
        context: &mut Context<'_>,
        moves: &[Move],
        score: i32,
        effort: u64,
    ) -> Option<Proof<Move>> {
        let (root, start) = (self.root.position, context.nodes);
        let [ours, theirs] = [0, 1].map(|plies| self.longest_mate(plies));
        let quicker =
            if score >= MIN_WIN { ((WIN - score) / 2).min(ours.into()) as u8 } else { ours };
        let mut prover = Prover::new(&mut self.hunt.graph, context, start + effort - effort / 8);
        if prover.mates(&root, quicker) == Some(true) {
            prover.shorten(&root);
        }
        let id = prover.graph.find_or_add(root.key());
        if prover.graph.node(id).mate <= ours {
            return Some(Proof::Win(prover.graph.line(id, &root)));
        }
        // What is proved against the best moves reaches the search through `known_mate`.
        prover.pause_at = start + effort;
        for child in moves.iter().map(|&mv| root.child(mv)).filter(|_| score < MIN_WIN) {
            if prover.graph.is_repeated(child.key()) || prover.mates(&child, theirs) != Some(true) {
                break;
            }
        }
        None
    }

    /// The score of a node that is proved to mate, unless the window asks for a quicker mate and
    /// `search` finds one.
    #[inline(never)]
    pub(in crate::xiangqi::search) fn known_mate(
        &mut self,
        node: &Node,
        window: Window,
        search: impl FnOnce(&mut Searcher, Window) -> i32,
    ) -> Option<i32> {
        let id = self.hunt.graph.find(node.position.key())?;
        let moves = Some(self.hunt.graph.node(id).mate).filter(|&moves| moves != NEVER)?;
        if moves > self.longest_mate(0) || !self.final_keys().is_empty() {
            return None;
        }
        let score = WIN - node.ply as i32 - (2 * i32::from(moves) - 1);
        if score >= window.beta || score <= window.alpha {
            return (score >= window.beta).then_some(score);
        }
        let line = self.hunt.graph.line(id, &node.position);
        let score = WIN - (node.ply + line.len()) as i32;
        if score < window.beta {
            let quicker = search(self, Window { alpha: score, ..window });
            if quicker > score {
                return Some(quicker);
            }
        }
        self.pv.replace(node.ply, line);
        Some(score)
    }
}
