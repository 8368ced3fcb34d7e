//! What the search learns about moves and about its own evaluation.

use super::Node;
use crate::search::history::{CAP, nudge};
use crate::xiangqi::eval::placing::{self, Placing};
use crate::xiangqi::{Bitboard, Move, Position, Role};

/// Padded, so that rows start on cache lines.
const PLACINGS: usize = placing::PLACINGS.next_multiple_of(32);
const CORRECTION_BITS: u32 = 12;

fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the vector has that many rows")
}

pub(super) struct Histories {
    /// By colour and from-square, then by to-square.
    quiet: Box<[[i16; 90]; 180]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PLACINGS]; PLACINGS]>,
    /// By the capturing move, then by the victim's role.
    capture: Box<[[i16; 8]; PLACINGS]>,
    /// The search's score less the static one, by mover and group of pieces, then by their hash.
    correction: Box<[[i16; 1 << CORRECTION_BITS]; 4]>,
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
            correction: zeroed(),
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
    fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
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

    /// Rewards the move that proved best at `depth`, and blames those tried in vain before it.
    #[inline(always)]
    pub fn learn(&mut self, node: &Node, best: Move, failures: &[Move], depth: i32) {
        let bonus = (370 * depth - 185).min(2_000);
        self.reward(node, best, bonus);
        for &failure in failures {
            // A good capture says nothing against the quiet moves.
            if node.is_capture(failure) || !node.is_capture(best) {
                self.reward(node, failure, -bonus);
            }
        }
    }

    #[inline(always)]
    pub fn correction(&self, position: &Position) -> i32 {
        let slots = correction_slots(position);
        slots.iter().map(|&(row, hash)| i32::from(self.correction[row][hash])).sum::<i32>() / 192
    }

    /// Learns that a search of `depth` came out `error` above the corrected static score.
    #[inline(always)]
    pub fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        let bonus = (2 * error * depth).clamp(-CAP / 4, CAP / 4);
        for (row, hash) in correction_slots(position) {
            nudge(&mut self.correction[row][hash], bonus);
        }
    }
}

/// One slot for the officers and one for the slow pieces.
#[inline(always)]
fn correction_slots(position: &Position) -> [(usize, usize); 2] {
    let first_row = 2 * position.side_to_move() as usize;
    let slot = |group: usize, set: Bitboard| {
        (first_row + group, (set.mixed() >> (64 - CORRECTION_BITS)) as usize)
    };
    [slot(0, position.officers()), slot(1, position.occupied() - position.officers())]
}
