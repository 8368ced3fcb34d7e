//! What the search learns about moves and about its own evaluation.

use super::{Node, margins};
use crate::search::history::{CAP, nudge};
use crate::search::memory::prefetch;
use crate::xiangqi::eval::placing::{self, Placing};
use crate::xiangqi::{Color, Move, Position, Role};

/// Padded, so that rows start on cache lines.
const PLACINGS: usize = placing::PLACINGS.next_multiple_of(32);
const CORRECTION_BITS: u32 = 13;

fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the vector has that many rows")
}

/// What a search of `depth` teaches about a move.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    (margins::history_step() * depth - margins::history_offset()).clamp(0, margins::history_most())
}

pub(super) struct Histories {
    /// By colour and from-square, then by to-square.
    quiet: Box<[[i16; 90]; 180]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PLACINGS]; PLACINGS]>,
    /// By the capturing move, then by the victim's role.
    capture: Box<[[i16; 8]; PLACINGS]>,
    /// The search's score less the static one, by [`CorrectionSlots`].
    correction: Box<[i16; 8 << CORRECTION_BITS]>,
}

/// The statistics on the quiet moves of one node.
pub(super) struct QuietScores<'a> {
    quiet: &'a [[i16; 90]],
    continuations: [&'a [i16; PLACINGS]; 2],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn get(&self, mv: Move, placing: Placing) -> i32 {
        i32::from(self.quiet[mv.from().index()][mv.to().index()])
            + i32::from(self.continuations[0][placing.index()])
            + i32::from(self.continuations[1][placing.index()])
    }
}

impl Histories {
    pub fn new() -> Histories {
        Histories {
            quiet: zeroed(),
            continuation: zeroed(),
            capture: zeroed(),
            correction: vec![0; 8 << CORRECTION_BITS].try_into().expect("it has that length"),
        }
    }

    #[inline(always)]
    pub fn quiet_scores(&self, node: &Node) -> QuietScores<'_> {
        QuietScores {
            quiet: &self.quiet[90 * node.position.side_to_move() as usize..][..90],
            continuations: node.recent.map(|earlier| &self.continuation[earlier.index()]),
        }
    }

    #[inline(always)]
    pub fn capture_score(&self, placing: Placing, victim: Role) -> i32 {
        self.capture[placing.index()][victim as usize].into()
    }

    /// The statistic on `mv`, capture or not.
    #[inline(always)]
    pub fn score(&self, node: &Node, mv: Move) -> i32 {
        let placing = Placing::of(&node.position, mv);
        match node.position.piece_at(mv.to()) {
            Some(victim) => self.capture_score(placing, victim.role()),
            None => self.quiet_scores(node).get(mv, placing),
        }
    }

    #[inline(never)]
    pub fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
        let placing = Placing::of(&node.position, mv).index();
        if let Some(victim) = node.position.piece_at(mv.to()) {
            return nudge(&mut self.capture[placing][victim.role() as usize], bonus);
        }
        let from = 90 * node.position.side_to_move() as usize + mv.from().index();
        nudge(&mut self.quiet[from][mv.to().index()], bonus);
        for earlier in node.recent {
            nudge(&mut self.continuation[earlier.index()][placing], bonus);
        }
    }

    /// Rewards `mv`, the quiet move that led to `node`.
    #[inline(always)]
    pub fn reward_last(&mut self, node: &Node, mv: Move, bonus: i32, with_continuation: bool) {
        let from = 90 * !node.position.side_to_move() as usize + mv.from().index();
        nudge(&mut self.quiet[from][mv.to().index()], bonus);
        if with_continuation {
            let [last, earlier] = node.recent.map(Placing::index);
            nudge(&mut self.continuation[earlier][last], bonus);
        }
    }

    /// Rewards the move that proved best at `depth`, and blames those tried in vain before it.
    #[inline(always)]
    pub fn learn(&mut self, node: &Node, best: Move, failures: &[Move], depth: i32) {
        let bonus = bonus(depth);
        self.reward(node, best, bonus);
        for &failure in failures {
            // A good capture says nothing against the quiet moves.
            if node.is_capture(failure) || !node.is_capture(best) {
                self.reward(node, failure, -bonus);
            }
        }
    }

    #[inline(always)]
    fn correction_terms(&self, node: &Node) -> [&i16; 4] {
        let [a, b, c, d] = node.correction_slots.0;
        let term = |slot: u16| &self.correction[usize::from(slot)];
        [term(a), term(b), term(c), term(d)]
    }

    #[inline(always)]
    pub fn prefetch_correction(&self, node: &Node) {
        for term in self.correction_terms(node) {
            prefetch(term);
        }
    }

    #[inline(always)]
    pub fn correction(&self, node: &Node) -> i32 {
        let [a, b, c, d] = self.correction_terms(node);
        (i32::from(*a) + i32::from(*b) + i32::from(*c) + i32::from(*d))
            / margins::correction_divisor()
    }

    /// Learns that a search of `depth` came out `error` above the corrected static score.
    #[inline(always)]
    pub fn correct(&mut self, node: &Node, error: i32, depth: i32) {
        let bonus = (margins::correction_rate() * error * depth / 16).clamp(-CAP / 4, CAP / 4);
        for slot in node.correction_slots.0 {
            nudge(&mut self.correction[usize::from(slot)], bonus);
        }
    }
}

/// For the mover, a slot for each side's officers, one for the slow pieces, and one for the last
/// two moves.
#[derive(Clone, Copy)]
pub(super) struct CorrectionSlots([u16; 4]);

impl CorrectionSlots {
    #[inline(always)]
    pub fn of(position: &Position, recent: [Placing; 2]) -> CorrectionSlots {
        let slot = |kind: u16, hash: u64| {
            let row = 4 * position.side_to_move() as u16 + kind;
            (row << CORRECTION_BITS) | (hash >> (64 - CORRECTION_BITS)) as u16
        };
        let officers = |color: Color| {
            let hash = |role: Role| position.pieces(color, role).mixed();
            hash(Role::Horse)
                ^ hash(Role::Cannon).wrapping_mul(0x94d0_49bb_1331_11eb)
                ^ hash(Role::Chariot).wrapping_mul(0x2545_f491_4f6c_dd1d)
        };
        let slow = position.occupied() - position.officers();
        let red_slow = (slow & position.by_color(Color::Red)).mixed();
        let moves = (recent[0].index() * PLACINGS + recent[1].index()) as u64;
        CorrectionSlots([
            slot(0, officers(Color::Red)),
            slot(1, officers(Color::Black)),
            slot(2, slow.mixed().wrapping_add(red_slow.wrapping_mul(0x94d0_49bb_1331_11eb))),
            slot(3, moves.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
        ])
    }
}
