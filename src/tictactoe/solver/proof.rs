//! Depth-first proof of whether one side, the attacker, can force a win.
//!
//! Every cut rests on one fact: an extra mark never hurts its owner.

use web_time::Instant;

use super::lines::Lines;
use super::memory::{Key, Memory};
use super::pairing;
use super::ranking::Ranking;
use super::symmetry::Symmetry;
use crate::cpu::tuned;
use crate::game::Side;
use crate::search::StopHandle;
use crate::tictactoe::bits::{cells, has_several};
use crate::tictactoe::{Position, Rules};

const NODES_BETWEEN_CLOCK_READS: u64 = 1024;
const PAIRING_TRIES: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Won,
    /// The defender draws or wins, and would even if the attacker were given every empty cell
    /// outside this zone. So one proof refutes all the attacker's moves outside it.
    Held(u64),
}

/// A verdict and, if it favours the side to move, the move that gets it. `None` if interrupted.
type Proof = Option<(Verdict, Option<usize>)>;

pub(super) struct Node {
    pub(super) attacker: Lines,
    pub(super) defender: Lines,
    marks: Key,
}

impl Node {
    pub(super) fn new(position: &Position, attacker: Side) -> Node {
        let (own, enemy) = (position.marks(attacker), position.marks(!attacker));
        Node {
            attacker: Lines::new(position.rules(), own, enemy),
            defender: Lines::new(position.rules(), enemy, own),
            marks: [own, enemy],
        }
    }

    #[inline(always)]
    pub(super) fn mark_count(&self) -> u32 {
        (self.marks[0] | self.marks[1]).count_ones()
    }

    #[inline(always)]
    fn after_attack(&self, cell: usize) -> Node {
        Node {
            attacker: self.attacker.after_own_move(cell),
            defender: self.defender.after_enemy_move(cell),
            marks: [self.marks[0] | 1 << cell, self.marks[1]],
        }
    }

    #[inline(always)]
    fn after_defence(&self, cell: usize) -> Node {
        Node {
            attacker: self.attacker.after_enemy_move(cell),
            defender: self.defender.after_own_move(cell),
            marks: [self.marks[0], self.marks[1] | 1 << cell],
        }
    }
}

/// Up to how many marks on the board the attacker may make moves that threaten no win at once.
pub(super) struct Horizon {
    pub(super) quiet: u32,
    /// For moves that threaten a fork.
    pub(super) forks: u32,
}

pub(super) struct Prover {
    lines: Vec<u64>,
    symmetries: Vec<Symmetry>,
    memory: Memory,
    deadline: Option<Instant>,
    stop: StopHandle,
    nodes: u64,
    node_limit: u64,
    horizon: Horizon,
}

impl Prover {
    pub(super) fn new(rules: Rules, deadline: Option<Instant>, stop: StopHandle) -> Prover {
        let (lines, symmetries) = (rules.lines().collect(), Symmetry::all(rules));
        let (memory, horizon) = (Memory::new(), Horizon { quiet: u32::MAX, forks: u32::MAX });
        Prover { lines, symmetries, memory, deadline, stop, nodes: 0, node_limit: 0, horizon }
    }

    /// Restricts the attacker. Wins come far sooner and are still proofs, but [`Verdict::Held`] no
    /// longer is one.
    pub(super) fn set_horizon(&mut self, horizon: Horizon) {
        self.horizon = horizon;
        self.memory.keep_only_wins();
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn is_late(&self) -> bool {
        self.stop.is_stopped() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Searches up to `budget` nodes with the attacker to move, who has no win at once.
    pub(super) fn try_to_win(&mut self, node: &Node, budget: u64) -> Proof {
        self.node_limit = self.nodes.saturating_add(budget);
        self.attack(node, true)
    }

    /// Searches up to `budget` nodes with the defender to move, who has no win at once.
    pub(super) fn try_to_hold(&mut self, node: &Node, budget: u64) -> Proof {
        self.node_limit = self.nodes.saturating_add(budget);
        self.defend(node)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_late = self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS) && self.is_late();
        (self.nodes < self.node_limit && !is_late).then_some(())
    }

    /// Cells on no live line count as held by both sides, so it doesn't matter who has them.
    #[inline(always)]
    fn key(&self, [own, enemy]: Key) -> Key {
        let live_part = |&line: &u64| if line & own == 0 || line & enemy == 0 { line } else { 0 };
        let dead = !self.lines.iter().map(live_part).fold(0, |set, line| set | line);
        [own | dead, enemy | dead]
    }

    fn attack(&mut self, node: &Node, is_root: bool) -> Proof {
        tuned(
            #[inline(always)]
            || {
                self.count_node()?;
                if let Some(proof) = settle_without_search(node) {
                    return Some(proof);
                }
                // The root needs a move, which the memory doesn't keep.
                let key = self.key(node.marks);
                if !is_root && let Some(verdict) = self.memory.get(key) {
                    return Some((verdict, None));
                }
                let start = self.nodes;
                let proof = self.try_attacks(node)?;
                if !is_root {
                    self.memory.store(key, proof.0, self.nodes - start);
                }
                Some(proof)
            },
        )
    }

    #[inline(always)]
    fn try_attacks(&mut self, node: &Node) -> Proof {
        if let Some(block) = cells(node.defender.threats()).next() {
            let Verdict::Held(zone) = self.defend(&node.after_attack(block))?.0 else {
                return Some((Verdict::Won, Some(block)));
            };
            let zone = node.attacker.without_threats_outside(zone | 1 << block);
            return Some((Verdict::Held(zone), None));
        }
        let ranking = Ranking::new(&node.attacker, &node.defender);
        let undominated = ranking.undominated();
        let (mut unrefuted, mut zone) = (u64::MAX, 0);
        while let Some(cell) = ranking.best(unrefuted & undominated) {
            let Verdict::Held(needed) = self.defend(&node.after_attack(cell))?.0 else {
                return Some((Verdict::Won, Some(cell)));
            };
            unrefuted &= needed;
            zone |= needed;
            for symmetry in &self.symmetries {
                if symmetry.keeps(node.marks[0]) && symmetry.keeps(node.marks[1]) {
                    let image = symmetry.image(needed);
                    unrefuted &= image;
                    zone |= image;
                }
            }
        }
        // The moves left are refuted only as long as a better one stays empty.
        for cell in cells(unrefuted) {
            zone |= ranking.dominator(cell, undominated);
        }
        Some((Verdict::Held(zone), None))
    }

    fn defend(&mut self, node: &Node) -> Proof {
        tuned(
            #[inline(always)]
            || {
                self.count_node()?;
                self.try_defences(node)
            },
        )
    }

    #[inline(always)]
    fn try_defences(&mut self, node: &Node) -> Proof {
        let held = |zone: u64, cell: usize| Some((Verdict::Held(zone | 1 << cell), Some(cell)));
        let threats = node.attacker.threats();
        if has_several(threats) {
            return Some((Verdict::Won, None));
        }
        if let Some(block) = cells(threats).next() {
            return match self.attack(&node.after_defence(block), false)?.0 {
                Verdict::Held(zone) => held(zone, block),
                Verdict::Won => Some((Verdict::Won, None)),
            };
        }
        if node.attacker.cells() == 0 {
            return Some((Verdict::Held(0), None));
        }
        let (forks, against_forks) = node.attacker.forks();
        if node.mark_count() > if forks == 0 { self.horizon.quiet } else { self.horizon.forks } {
            return Some((Verdict::Held(node.attacker.cells()), None));
        }
        let ranking = Ranking::new(&node.attacker, &node.defender);
        let mut moves = ranking.undominated() & (against_forks | node.defender.forcing_moves());
        // A pairing is the cheapest proof and has a small zone, so look for one before searching.
        let mut untried = moves & against_forks;
        for _ in 0..PAIRING_TRIES {
            let Some(cell) = ranking.best(untried) else { break };
            if let Some(zone) = pairing::find(node.attacker.iter().filter(|l| l >> cell & 1 == 0)) {
                return held(zone, cell);
            }
            untried &= !(1 << cell);
        }
        while let Some(cell) = ranking.best(moves) {
            if let Verdict::Held(zone) = self.attack(&node.after_defence(cell), false)?.0 {
                return held(zone, cell);
            }
            moves &= !(1 << cell);
        }
        Some((Verdict::Won, None))
    }
}

/// The verdict with the attacker to move, if threats, a pairing or the potential decide it. The
/// attacker has no win at once, since the defender always blocks.
#[inline(always)]
fn settle_without_search(node: &Node) -> Option<(Verdict, Option<usize>)> {
    let held = |zone| Some((Verdict::Held(zone), None));
    if let Some(zone) = pairing::find(node.attacker.iter()) {
        return held(zone);
    }
    let threats = node.defender.threats();
    if has_several(threats) {
        return held(node.attacker.without_threats_outside(threats));
    }
    if node.attacker.lack_potential() {
        return held(node.attacker.cells());
    }
    let (forks, _) = node.attacker.forks();
    let playable = if threats == 0 { forks } else { forks & threats };
    cells(playable).next().map(|fork| (Verdict::Won, Some(fork)))
}
