//! Depth-first proof-number search (df-pn) over the [`Graph`].
//!
//! A check that repeats a position fails, but only on that path. So a position on the path is
//! *assumed* to have no mate, and so is one whose disproof rests on an assumption. As in Tarjan's
//! search for components, those become facts once they rest on nothing outside themselves, and
//! are dropped if the position that they rest on stays open. No proof ever rests on one.

use super::graph::{Evasion, Graph, NEVER, NodeId, Numbers};
use crate::cpu;
use crate::search::Context;
use crate::xiangqi::{Move, Position};

/// The longest mate that is looked for, in moves.
pub const LONGEST: u8 = 250;
const UNLIMITED: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };
/// Numbers stop here, short of the root's limits.
const MOST: u32 = 1 << 30;
const NOTHING: u32 = u32::MAX;

struct Assumption {
    node: NodeId,
    /// The node has no mate within this many moves, if the assumptions from `rests_on` on hold.
    safe: u8,
    rests_on: u32,
    /// The node's earlier assumption, for fewer moves.
    outer: Option<u32>,
}

/// What is known about a position or a check, for a given number of moves.
enum Status<T> {
    Mate { moves: u8, by: Option<Move> },
    Safe { moves: u8, rests_on: u32 },
    Open(Numbers, T),
}

/// The most promising of some checks or evasions.
#[derive(Clone, Copy)]
struct Choice<T> {
    best: T,
    numbers: Numbers,
    /// The runner-up's number for the side that chooses.
    second: u32,
}

pub struct Prover<'a, 'b> {
    pub graph: &'a mut Graph,
    pub context: &'a mut Context<'b>,
    /// The node count at which to give up for now.
    pub pause_at: u64,
    assumptions: Vec<Assumption>,
    /// Counts new facts. A visit goes on until there is one, so that cycles cannot stall it.
    facts: u64,
}

/// Staying a little longer than the runner-up allows saves many switches.
fn beyond(second: u32) -> u32 {
    second.saturating_add(1 + second / 4)
}

impl<'a, 'b> Prover<'a, 'b> {
    pub fn new(graph: &'a mut Graph, context: &'a mut Context<'b>, pause_at: u64) -> Self {
        Prover { graph, context, pause_at, assumptions: Vec::new(), facts: 0 }
    }

    fn must_pause(&self) -> bool {
        self.context.aborted || self.context.nodes >= self.pause_at || self.graph.is_full()
    }

    /// Whether the mover mates by checks within `moves`, or `None` if the effort runs out first.
    pub fn mates(&mut self, position: &Position, moves: u8) -> Option<bool> {
        let id = self.graph.find_or_add(position.key());
        if matches!(self.status(id, moves), Status::Open(..)) && !self.must_pause() {
            self.visit(id, position, moves, UNLIMITED);
        }
        match self.status(id, moves) {
            Status::Mate { .. } => Some(true),
            Status::Safe { .. } => Some(false),
            Status::Open(..) => None,
        }
    }

    /// Finds ever quicker mates in a proved position. `None` if the effort runs out first.
    pub fn shorten(&mut self, position: &Position) -> Option<()> {
        let id = self.graph.find_or_add(position.key());
        loop {
            let moves = self.graph.line(id, position).len() / 2;
            if !self.mates(position, moves as u8)? {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn status(&self, id: NodeId, moves: u8) -> Status<()> {
        let node = self.graph.node(id);
        if node.mate <= moves {
            return Status::Mate { moves: node.mate, by: None };
        } else if node.safe >= moves {
            return Status::Safe { moves: node.safe, rests_on: NOTHING };
        }
        match node.assumption.map(|place| &self.assumptions[place as usize]) {
            Some(&Assumption { safe, rests_on, .. }) if safe >= moves => {
                Status::Safe { moves: safe, rests_on }
            }
            _ => Status::Open(node.numbers, ()),
        }
    }

    /// Of the check at `place`, with `moves` left after it. It has no evasion to choose until it
    /// is expanded.
    #[inline(always)]
    fn survey_check(&self, place: usize, moves: u8) -> Status<Option<Choice<Evasion>>> {
        let check = &self.graph.checks[place];
        let Some(evasions) = self.graph.evasions(place) else {
            let numbers = Numbers { proof: check.evasion_count.into(), disproof: 1 };
            let too_late = Status::Safe { moves: 0, rests_on: NOTHING };
            return if moves == 0 { too_late } else { Status::Open(numbers, None) };
        };
        let (mut longest, mut escape) = (0, None);
        let (mut proof, mut choice) = (0, None);
        for &evasion in evasions {
            match self.status(evasion.node, moves) {
                Status::Mate { moves, .. } => longest = longest.max(moves),
                Status::Safe { moves, rests_on } => escape = escape.max(Some((moves, rests_on))),
                Status::Open(numbers, ()) => {
                    proof = MOST.min(proof + numbers.proof);
                    Choice::consider(&mut choice, evasion, numbers, |numbers| numbers.disproof);
                }
            }
        }
        match (escape, choice) {
            (Some((moves, rests_on)), _) => Status::Safe { moves, rests_on },
            (None, None) => Status::Mate { moves: longest, by: Some(check.mv) },
            (None, Some(Choice { numbers, .. })) => {
                Status::Open(Numbers { proof, ..numbers }, choice)
            }
        }
    }

    /// Of an expanded node, from its checks.
    #[inline(always)]
    fn survey(&self, id: NodeId, moves: u8) -> Status<Choice<(usize, Option<Choice<Evasion>>)>> {
        let (mut safe, mut oldest) = (NEVER, NOTHING);
        let (mut disproof, mut choice) = (0, None);
        for place in self.graph.node(id).checks().unwrap_or_default() {
            match self.survey_check(place, moves - 1) {
                Status::Mate { moves, by } => return Status::Mate { moves: moves + 1, by },
                Status::Safe { moves, rests_on } => {
                    (safe, oldest) = (safe.min(one_more(moves)), oldest.min(rests_on));
                }
                Status::Open(numbers, evasion) => {
                    disproof = MOST.min(disproof + numbers.disproof);
                    let check = (place, evasion);
                    Choice::consider(&mut choice, check, numbers, |numbers| numbers.proof);
                }
            }
        }
        match choice {
            None => Status::Safe { moves: safe, rests_on: oldest },
            Some(choice) => Status::Open(Numbers { disproof, ..choice.numbers }, choice),
        }
    }

    /// Works on an open node until it is settled or a number reaches its limit. Returns the oldest
    /// assumption that those which it leaves behind rest on.
    fn visit(&mut self, id: NodeId, position: &Position, moves: u8, limits: Numbers) -> u32 {
        cpu::tuned(
            #[inline(always)]
            || {
                let (facts, place) = (self.facts, self.assumptions.len() as u32);
                if self.graph.node(id).checks().is_none() {
                    let checks = self.graph.expand(id, position);
                    self.count(checks.len());
                    self.facts += 1;
                }
                let outer = self.graph.nodes[id as usize].assumption.replace(place);
                self.assumptions.push(Assumption { node: id, safe: NEVER, rests_on: place, outer });
                let mut oldest = place;
                loop {
                    let (numbers, choice) = match self.survey(id, moves) {
                        Status::Open(numbers, choice) => (numbers, choice),
                        Status::Safe { moves, rests_on } => {
                            return self.disprove(place, moves, oldest.min(rests_on));
                        }
                        Status::Mate { moves, by } => {
                            let node = &mut self.graph.nodes[id as usize];
                            (node.mate, node.best) = (moves, by);
                            self.facts += 1;
                            return self.retract(place);
                        }
                    };
                    let is_over =
                        numbers.proof >= limits.proof || numbers.disproof >= limits.disproof;
                    if (is_over && self.facts != facts) || self.must_pause() {
                        self.graph.nodes[id as usize].numbers = numbers;
                        return self.retract(place);
                    }
                    let (check, Some(evasion)) = choice.best else {
                        self.graph.expand_check(choice.best.0, position);
                        self.count(1);
                        self.facts += 1;
                        continue;
                    };
                    let proof = limits.proof.min(beyond(choice.second));
                    let disproof =
                        limits.disproof.saturating_sub(numbers.disproof - choice.numbers.disproof);
                    let limits = Numbers {
                        proof: proof.saturating_sub(numbers.proof - evasion.numbers.proof),
                        disproof: disproof.min(beyond(evasion.second)),
                    };
                    let child = position.child(self.graph.checks[check].mv).child(evasion.best.mv);
                    self.count(2);
                    oldest = oldest.min(self.visit(evasion.best.node, &child, moves - 1, limits));
                }
            },
        )
    }

    #[inline(always)]
    fn count(&mut self, moves_made: usize) {
        for _ in 0..moves_made {
            self.context.enter_node(0);
        }
    }

    /// The node at `place` has no mate within `moves`, if the assumptions from `oldest` on hold.
    fn disprove(&mut self, place: u32, moves: u8, oldest: u32) -> u32 {
        let later = &mut self.assumptions[place as usize..];
        if moves != NEVER {
            // The later ones took this node to be safe for ever.
            later.iter_mut().for_each(|later| later.safe = later.safe.min(one_more(moves)));
        }
        (later[0].safe, later[0].rests_on) = (moves, oldest);
        if oldest < place {
            return oldest;
        }
        for Assumption { node, safe, outer, .. } in self.assumptions.drain(place as usize..).rev() {
            let node = &mut self.graph.nodes[node as usize];
            (node.safe, node.assumption) = (node.safe.max(safe), outer);
        }
        self.facts += 1;
        NOTHING
    }

    /// Drops the assumption at `place`, and all that may rest on it.
    fn retract(&mut self, place: u32) -> u32 {
        for Assumption { node, outer, .. } in self.assumptions.drain(place as usize..).rev() {
            self.graph.nodes[node as usize].assumption = outer;
        }
        NOTHING
    }
}

fn one_more(moves: u8) -> u8 {
    if moves == NEVER { NEVER } else { (moves + 1).min(LONGEST) }
}

impl<T: Copy> Choice<T> {
    #[inline(always)]
    fn consider(choice: &mut Option<Self>, best: T, numbers: Numbers, cost: fn(Numbers) -> u32) {
        match choice {
            Some(old) if cost(old.numbers) <= cost(numbers) => {
                old.second = old.second.min(cost(numbers));
            }
            _ => {
                let second = choice.map_or(u32::MAX, |old| cost(old.numbers));
                *choice = Some(Choice { best, numbers, second });
            }
        }
    }
}
