//! What is known about mates by unbroken checks: positions, their checks, and the evasions of those.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use crate::xiangqi::{Move, Position};

/// More moves than any mate that is looked for.
pub const NEVER: u8 = u8::MAX;
/// About what a position takes, with its moves and its place in the index.
const BYTES_PER_NODE: usize = 80;
/// Stands for every position that would end the game by repetition.
const REPEATED: NodeId = 0;

pub type NodeId = u32;

/// How much work it would take to prove a mate, and to disprove one.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

/// A position with the attacker to move. Its distances are in the attacker's moves.
#[derive(Clone)]
pub struct Node {
    /// It mates within this many, beginning with `best`.
    pub mate: u8,
    pub best: Option<Move>,
    /// It has no mate within this many.
    pub safe: u8,
    pub numbers: Numbers,
    /// Its latest place among the prover's assumptions.
    pub assumption: Option<u32>,
    checks: Span,
    /// The last call of [`Graph::line`] that has seen it.
    tightened: u32,
}

#[derive(Clone, Copy)]
pub struct Check {
    pub mv: Move,
    pub evasion_count: u8,
    evasions: Span,
}

#[derive(Clone, Copy)]
pub struct Evasion {
    pub mv: Move,
    pub node: NodeId,
}

/// Places in a list, once they have been filled.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Span {
    first: u32,
    len: u8,
}

impl Span {
    const UNFILLED: Span = Span { first: u32::MAX, len: 0 };

    fn new(places: Range<usize>) -> Span {
        Span { first: places.start as u32, len: places.len() as u8 }
    }

    fn places(self) -> Option<Range<usize>> {
        let first = self.first as usize;
        (self.first != u32::MAX).then(|| first..first + usize::from(self.len))
    }
}

impl Node {
    const NEW: Node = Node {
        mate: NEVER,
        best: None,
        safe: 0,
        numbers: Numbers { proof: 1, disproof: 1 },
        assumption: None,
        checks: Span::UNFILLED,
        tightened: 0,
    };

    /// The places of its checks, once it is expanded.
    pub fn checks(&self) -> Option<Range<usize>> {
        self.checks.places()
    }
}

/// Position keys are random already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only keys are hashed");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub checks: Vec<Check>,
    evasions: Vec<Evasion>,
    index: HashMap<u64, NodeId, BuildHasherDefault<KeyHasher>>,
    /// The keys that have stood twice in the game, and that a mate therefore cannot pass through.
    repeated: Vec<u64>,
    capacity: usize,
    lines_made: u32,
}

impl Graph {
    /// Gets ready for a game with these `repeated` keys, and makes room within `mib`.
    pub fn prepare(&mut self, repeated: Vec<u64>, mib: usize) {
        self.capacity = (mib.saturating_mul(1 << 20) / BYTES_PER_NODE).min(1 << 26);
        if self.nodes.len() > self.capacity / 2 {
            self.keep_only_proofs();
        }
        if self.nodes.is_empty()
            || self.nodes.len() > self.capacity / 2
            || self.repeated != repeated
        {
            let nodes = vec![Node { safe: NEVER, ..Node::NEW }];
            *self = Graph { nodes, repeated, capacity: self.capacity, ..Graph::default() };
        }
    }

    /// Their moves are generated again when they are needed.
    fn keep_only_proofs(&mut self) {
        let mut kept = vec![self.nodes[REPEATED as usize].clone()];
        self.index.retain(|_, id| {
            let node = &self.nodes[*id as usize];
            if node.mate != NEVER {
                *id = kept.len() as NodeId;
                kept.push(Node { checks: Span::UNFILLED, ..node.clone() });
            }
            node.mate != NEVER
        });
        self.nodes = kept;
        self.checks.clear();
        self.evasions.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.capacity
    }

    pub fn is_repeated(&self, key: u64) -> bool {
        self.repeated.contains(&key)
    }

    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.index.get(&key).copied()
    }

    pub fn find_or_add(&mut self, key: u64) -> NodeId {
        *self.index.entry(key).or_insert_with(|| {
            self.nodes.push(Node::NEW);
            self.nodes.len() as NodeId - 1
        })
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// The evasions of the check at `place`, once it is expanded.
    pub fn evasions(&self, place: usize) -> Option<&[Evasion]> {
        self.checks[place].evasions.places().map(|places| &self.evasions[places])
    }

    /// Lists the checks of a node unless that is done, and returns their places.
    #[inline(always)]
    pub fn expand(&mut self, id: NodeId, position: &Position) -> Range<usize> {
        if let Some(places) = self.node(id).checks() {
            return places;
        }
        let first = self.checks.len();
        for mv in position.legal_moves() {
            if position.gives_check(mv) && !self.is_repeated(position.key_after(mv)) {
                let evasion_count = position.child(mv).legal_move_count() as u8;
                let evasions = if evasion_count == 0 { Span::new(0..0) } else { Span::UNFILLED };
                self.checks.push(Check { mv, evasion_count, evasions });
            }
        }
        self.nodes[id as usize].checks = Span::new(first..self.checks.len());
        first..self.checks.len()
    }

    /// Lists the evasions of the check at `place`, which is a move of `position`, unless that is done.
    #[inline(always)]
    pub fn expand_check(&mut self, place: usize, position: &Position) {
        if self.evasions(place).is_some() {
            return;
        }
        let (checked, first) = (position.child(self.checks[place].mv), self.evasions.len());
        for mv in checked.legal_moves() {
            let key = checked.key_after(mv);
            let node = if self.is_repeated(key) { REPEATED } else { self.find_or_add(key) };
            self.evasions.push(Evasion { mv, node });
        }
        self.checks[place].evasions = Span::new(first..self.evasions.len());
    }

    /// The quickest known mate of a proved node, against the defence that lasts longest.
    pub fn line(&mut self, mut id: NodeId, position: &Position) -> Vec<Move> {
        self.lines_made += 1;
        self.tighten(id, position);
        let mut line = Vec::new();
        while let Some(place) = self.best_check(id) {
            line.push(self.checks[place].mv);
            let evasions = self.evasions(place).unwrap_or_default();
            let longest = evasions.iter().max_by_key(|evasion| self.node(evasion.node).mate);
            let Some(evasion) = longest else { break };
            line.push(evasion.mv);
            id = evasion.node;
        }
        line
    }

    fn best_check(&self, id: NodeId) -> Option<usize> {
        let node = self.node(id);
        node.checks()?.find(|&place| Some(self.checks[place].mv) == node.best)
    }

    /// Passes up the quicker mates that were found below a node after it was proved. Only nearer
    /// mates are followed, so no cycle is.
    fn tighten(&mut self, id: NodeId, position: &Position) {
        if std::mem::replace(&mut self.nodes[id as usize].tightened, self.lines_made)
            == self.lines_made
        {
            return;
        }
        let places = self.expand(id, position);
        if let Some(best) = self.best_check(id) {
            self.expand_check(best, position);
        }
        for place in places {
            let Check { mv, evasions, .. } = self.checks[place];
            let Some(evasions) = evasions.places() else { continue };
            let longest = |graph: &Graph| {
                let after = graph.evasions[evasions.clone()].iter();
                after.map(|evasion| graph.node(evasion.node).mate).max().unwrap_or(0)
            };
            if longest(self) >= self.node(id).mate {
                continue;
            }
            for at in evasions.clone() {
                let evasion = self.evasions[at];
                self.tighten(evasion.node, &position.child(mv).child(evasion.mv));
            }
            let mate = 1 + longest(self);
            let node = &mut self.nodes[id as usize];
            (node.mate, node.best) = (mate, Some(mv));
        }
    }
}
