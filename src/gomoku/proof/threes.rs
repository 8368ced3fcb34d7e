//! Victory by continuous threats (VCT), by depth-first proof-number search.
//!
//! A threat is a four, or any move after which fours would win if the defender passed: an open
//! three is the simplest. The defender gets every move that may stop those fours, and every four
//! of its own.

use super::ending::Run;
use super::estimates::{self, Estimate, Hint};
use super::fours::EVERY_PASS;
use super::numbers::{INFINITE, Ledger, Numbers};
use super::zone::zone;
use super::{Proof, Prover};
use crate::gomoku::board::Board;
use crate::gomoku::eval::hand;
use crate::gomoku::patterns::Threat;
use crate::gomoku::point_set::PointSet;
use crate::gomoku::situation::{Situation, candidates};
use crate::gomoku::{Point, Stone};

/// The passes and the nodes of each search by fours. The next is used if no win is within one.
const WIDTHS: [(&[i32], u64); 2] = [(&[0, 1], 60), (EVERY_PASS, 10_000)];
const REMEMBERED_THREATS: usize = 1024;
/// Defences are mostly refuted alike, so all but the hardest count for this much less.
const SHARED_WORK: u32 = 4;

/// What the defender has to answer.
#[derive(Clone, Copy, Default)]
pub(super) struct Menace {
    key: u64,
    /// The moves that may stop it. Some may be forbidden.
    pub defences: PointSet,
    /// The plies in which all others lose.
    plies: usize,
}

struct Child {
    point: Point,
    numbers: Numbers,
    cost: u32,
}

/// What a node is told by its parent.
#[derive(Clone, Copy)]
struct Errand {
    /// It is left once the mover's number reaches `own`, or the other one `other`.
    own: u32,
    other: u32,
    /// The key XOR this is that of the same position without the defender's latest four and its
    /// block.
    detour: u64,
    /// What won against another defence to the latest threat.
    killer: Option<Point>,
}

pub(super) struct Threes<'a, 'c> {
    pub prover: Prover<'a, 'c>,
    pub ledger: Ledger<'c>,
    attacker: Stone,
    width: usize,
    /// By key. The search comes back to the same positions all the time.
    menaces: Vec<Menace>,
}

impl Prover<'_, '_> {
    /// A win by threes and fours. Finding none proves nothing.
    pub(super) fn by_threes(&mut self) -> Option<Proof> {
        (0..WIDTHS.len()).find_map(|width| {
            let (attacker, nodes) =
                (self.board.to_move, Some(self.nodes_left()).filter(|&n| n > 0)?);
            let mut threes = Threes {
                ledger: Ledger::new(self.context.table, attacker, width),
                prover: Prover::new(self.board, self.tracker, self.context, nodes),
                attacker,
                width,
                menaces: vec![Menace::default(); REMEMBERED_THREATS],
            };
            let plies = Some(threes.settle()).filter(Numbers::is_proved)?.plies;
            // A proof is worth the few nodes of its line, whatever its share was.
            threes.prover.last_node = u64::MAX;
            let line = threes.winning_line()?;
            Some(Proof { plies: plies.max(line.len()), line })
        })
    }
}

impl Threes<'_, '_> {
    /// Searches until the position is decided or the nodes are spent.
    pub fn settle(&mut self) -> Numbers {
        self.search(Errand { own: INFINITE, other: INFINITE, detour: 0, killer: None })
    }

    fn fours(&mut self) -> Option<Run> {
        let (passes, nodes) = WIDTHS[self.width];
        self.prover.within(nodes, |prover| prover.run_of_fours(passes).win())
    }

    fn search(&mut self, errand: Errand) -> Numbers {
        let (key, nodes_before) = (self.prover.board.key, self.prover.context.nodes);
        let stored = self.ledger.get(key);
        if let Some(known) = stored.filter(|known| known.is_proved() || known.is_disproved()) {
            return known;
        }
        let numbers = if self.prover.board.to_move == self.attacker {
            self.attack(errand, stored.is_none())
        } else {
            self.defend(errand, stored.is_none())
        };
        // A search by fours that was cut short would pass for one that found nothing.
        if self.prover.is_spent() && !numbers.is_proved() {
            return Numbers::open(1, 1);
        }
        self.ledger.put(key, numbers, self.prover.context.nodes - nodes_before);
        numbers
    }

    fn attack(&mut self, errand: Errand, is_new: bool) -> Numbers {
        let situation = Situation::of(self.prover.board);
        if (is_new || matches!(situation, Situation::Wins(_)))
            && let Some(run) = self.fours()
        {
            return Numbers::proved(run.plies, None);
        }
        let board = &*self.prover.board;
        let twin = (errand.detour != 0).then(|| self.ledger.get(board.key ^ errand.detour)?.winner);
        let hint = twin.flatten().map(Hint::Twin).or(errand.killer.map(Hint::Sibling));
        let points = match situation {
            Situation::Free if self.width == 0 => estimates::likely_threats(board),
            Situation::Free => board.points(self.attacker, Threat::Relevant),
            _ => candidates(board, situation),
        };
        let score = self.prover.tracker.evaluate(board);
        let estimate = estimates::attack(score, situation == Situation::Forced, hint);
        let children = self.children(points, estimate);
        self.expand(children, errand, 0)
    }

    fn defend(&mut self, errand: Errand, is_new: bool) -> Numbers {
        let Some(menace) = self.menace() else { return Numbers::DISPROVED };
        if is_new && self.fours().is_some() {
            return Numbers::DISPROVED;
        }
        let estimate = estimates::defence(Situation::of(self.prover.board) == Situation::Forced);
        let children = self.children(menace.defences, estimate);
        self.expand(children, errand, menace.plies)
    }

    /// What threatens the defender, who is to move.
    pub fn menace(&mut self) -> Option<Menace> {
        let (key, situation) = (self.prover.board.key, Situation::of(self.prover.board));
        if let Some(plies) = situation.loss_if_ignored() {
            let defences = candidates(self.prover.board, situation);
            return Some(Menace { key, defences, plies: plies as usize });
        }
        let slot = key as usize % REMEMBERED_THREATS;
        if situation != Situation::Free {
            return None;
        } else if self.menaces[slot].key != key {
            self.prover.board.pass();
            let menace = self.fours().map(|mut run| {
                run.trim(self.prover.board);
                Menace { key, defences: zone(self.prover.board, &run), plies: run.plies + 1 }
            });
            self.prover.board.pass();
            self.menaces[slot] = menace?;
        }
        Some(self.menaces[slot])
    }

    /// The legal moves among `points`. `estimate` is told how far each one's urgency falls short of
    /// the highest.
    fn children(
        &mut self,
        points: PointSet,
        estimate: impl Fn(&Board, Point, u32) -> Estimate,
    ) -> Vec<Child> {
        let board = &*self.prover.board;
        let mut urgencies = Vec::with_capacity(64);
        self.prover.tracker.rank(board, points, hand::recent(board), |point, urgency| {
            if board.permits(point, board.to_move) {
                self.ledger.prefetch(board.key_after(point));
                urgencies.push((point, urgency));
            }
        });
        let highest = urgencies.iter().map(|&(_, urgency)| urgency).max().unwrap_or(0);
        let child = |(point, urgency): (Point, i32)| {
            let Estimate { cost, numbers } = estimate(board, point, highest.abs_diff(urgency));
            Child {
                point,
                cost,
                numbers: self.ledger.get(board.key_after(point)).unwrap_or(numbers),
            }
        };
        urgencies.into_iter().map(child).collect()
    }

    /// Searches the most promising child until a threshold is reached. A defender who plays none
    /// of them loses in `plies`.
    fn expand(&mut self, mut children: Vec<Child>, errand: Errand, mut plies: usize) -> Numbers {
        let (attacks, mut killer) = (self.prover.board.to_move == self.attacker, None);
        // The mover's own number, then the other.
        let sides = |numbers: Numbers| match attacks {
            true => (numbers.proof, numbers.disproof),
            false => (numbers.disproof, numbers.proof),
        };
        loop {
            if let Some(best) = children.iter().find(|child| sides(child.numbers).0 == 0) {
                return match attacks {
                    true => Numbers::proved(best.numbers.plies + 1, Some(best.point)),
                    false => Numbers::DISPROVED,
                };
            }
            children.retain(|child| {
                killer = killer.or(child.numbers.winner);
                plies = plies.max(child.numbers.plies + 1);
                sides(child.numbers).1 != 0
            });
            let (mut best, mut own, mut second) = (None, INFINITE * 2, INFINITE * 2);
            let (mut sum, mut most) = (0, 0);
            for (index, child) in children.iter().enumerate() {
                let (number, others) = sides(child.numbers);
                (sum, most) = (sum + others, most.max(others));
                second = second.min(own.max(number + child.cost));
                if number + child.cost < own {
                    (best, own) = (Some(index), number + child.cost);
                }
            }
            let Some(best) = best else {
                return if attacks { Numbers::DISPROVED } else { Numbers::proved(plies, None) };
            };
            let numbers = match attacks {
                true => Numbers::open(own, sum),
                false => Numbers::open(most + (sum - most) / SHARED_WORK, own),
            };
            let (own, other) = sides(numbers);
            if own >= errand.own || other >= errand.other || self.prover.is_spent() {
                return numbers;
            }
            let child = &mut children[best];
            let (number, others) = sides(child.numbers);
            // Staying a little past the second best saves much switching between the two.
            let stay = errand.own.min(second + second / 4 + 1);
            let errand = Errand {
                own: (errand.other - other + others).min(INFINITE),
                other: stay.saturating_sub(child.cost).max(number + 1),
                detour: errand.detour,
                killer,
            };
            child.numbers = self.descend(child.point, errand);
        }
    }

    fn descend(&mut self, point: Point, mut errand: Errand) -> Numbers {
        if !self.prover.context.enter_node(0) {
            return Numbers::open(1, 1);
        }
        self.prover.prefetch_fours(point);
        let board = &mut *self.prover.board;
        let (key, mover) = (board.key, board.to_move);
        let is_counter_four = mover != self.attacker && board.makes(point, mover, Threat::Four);
        board.make(point);
        if is_counter_four && let Some(&block) = board.defences(Threat::Five).first() {
            errand.detour = key ^ board.key_after(block);
        }
        let numbers = self.search(errand);
        self.prover.board.unmake();
        numbers
    }
}
