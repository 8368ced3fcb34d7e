//! What the search learns about moves and about its own evaluation.

use std::fmt::Debug;

use super::{Node, margins};
use crate::search::history::{CAP, nudge};
use crate::search::memory::prefetch;
use crate::xiangqi::eval::placing::{self, Placing};
use crate::xiangqi::{Bitboard, Color, Move, Role};

/// Padded, so that rows start on cache lines.
const PLACINGS: usize = placing::PLACINGS.next_multiple_of(32);
const QUIET_ROWS: usize = 4 * 90;

/// Made on the heap, since it may be too large for a stack.
fn filled<T: Copy + Debug, const ROWS: usize>(row: T) -> Box<[T; ROWS]> {
    vec![row; ROWS].try_into().expect("the vector has that many rows")
}

/// What a search of `depth` teaches about a move.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    (margins::history_step() * depth - margins::history_offset()).clamp(0, margins::history_most())
}

/// By which ends of `mv` are among the squares that the opponent has `attacked`, and its from-square.
#[inline(always)]
fn quiet_row(mv: Move, attacked: Bitboard) -> usize {
    let [from, to] = [attacked.contains(mv.from()), attacked.contains(mv.to())].map(usize::from);
    90 * (2 * from + to) + mv.from().index()
}

pub(super) struct Histories {
    /// By colour, [`quiet_row`] and to-square.
    quiet: Box<[[[i16; 90]; QUIET_ROWS]; 2]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[i16; PLACINGS]; PLACINGS]>,
    /// By the capturing move, then by the victim's role.
    capture: Box<[[i16; 8]; PLACINGS]>,
    /// The search's score less the static one, by a node's correction slots.
    correction: Box<[i16; 1 << u16::BITS]>,
}

/// The statistics on the quiet moves of one node.
pub(super) struct QuietScores<'a> {
    quiet: &'a [[i16; 90]; QUIET_ROWS],
    continuations: [&'a [i16; PLACINGS]; 2],
    attacked: Bitboard,
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn get(&self, mv: Move, placing: Placing) -> i32 {
        let own = self.quiet[quiet_row(mv, self.attacked)][mv.to().index()];
        (margins::quiet_weight() * i32::from(own)
            + margins::reply_weight() * i32::from(self.continuations[0][placing.index()])
            + margins::sequel_weight() * i32::from(self.continuations[1][placing.index()]))
            >> 4
    }
}

impl Histories {
    pub fn new() -> Histories {
        Histories {
            quiet: filled([[0; _]; _]),
            continuation: filled([0; _]),
            capture: filled([0; _]),
            correction: filled(0),
        }
    }

    /// For a new search, since the board has changed under the quiet moves.
    pub fn fade(&mut self) {
        let kept = margins::history_kept() as i16;
        for statistic in self.quiet.as_flattened_mut().as_flattened_mut() {
            *statistic = *statistic / 16 * kept;
        }
    }

    #[inline(always)]
    pub fn quiet_scores(&self, node: &Node, attacked: Bitboard) -> QuietScores<'_> {
        QuietScores {
            quiet: &self.quiet[node.position.side_to_move() as usize],
            attacked,
            continuations: [
                &self.continuation[node.recent[0].index()],
                &self.continuation[node.recent[1].index()],
            ],
        }
    }

    #[inline(always)]
    pub fn capture_score(&self, placing: Placing, victim: Role) -> i32 {
        self.capture[placing.index()][victim as usize].into()
    }

    /// The statistic on `mv`, capture or not.
    #[inline(always)]
    pub fn score(&self, node: &Node, attacked: Bitboard, mv: Move) -> i32 {
        let placing = Placing::of(&node.position, mv);
        match node.position.piece_at(mv.to()) {
            Some(victim) => self.capture_score(placing, victim.role()),
            None => self.quiet_scores(node, attacked).get(mv, placing),
        }
    }

    #[inline(never)]
    pub fn reward(&mut self, node: &Node, attacked: Bitboard, mv: Move, bonus: i32) {
        let placing = Placing::of(&node.position, mv).index();
        if let Some(victim) = node.position.piece_at(mv.to()) {
            return nudge(&mut self.capture[placing][victim.role() as usize], bonus);
        }
        self.reward_quiet(node.position.side_to_move(), attacked, mv, bonus);
        for earlier in &node.recent[..2] {
            nudge(&mut self.continuation[earlier.index()][placing], bonus);
        }
    }

    /// Rewards `mv`, the quiet move that led to `node`. `attacked` is from before it.
    #[inline(always)]
    pub fn reward_last(&mut self, node: &Node, attacked: Bitboard, mv: Move, bonus: i32) {
        self.reward_quiet(!node.position.side_to_move(), attacked, mv, bonus);
    }

    #[inline(always)]
    fn reward_quiet(&mut self, mover: Color, attacked: Bitboard, mv: Move, bonus: i32) {
        nudge(&mut self.quiet[mover as usize][quiet_row(mv, attacked)][mv.to().index()], bonus);
    }

    /// Rewards that move as a reply to the one before it.
    #[inline(always)]
    pub fn reward_reply(&mut self, node: &Node, bonus: i32) {
        nudge(&mut self.continuation[node.recent[1].index()][node.recent[0].index()], bonus);
    }

    /// Rewards the move that proved best at `depth`, and blames those tried in vain before it.
    #[inline(always)]
    pub fn learn(
        &mut self,
        node: &Node,
        attacked: Bitboard,
        best: Move,
        failures: &[Move],
        depth: i32,
    ) {
        let bonus = bonus(depth);
        self.reward(node, attacked, best, bonus);
        for &failure in failures {
            // A good capture says nothing against the quiet moves.
            if node.is_capture(failure) || !node.is_capture(best) {
                self.reward(node, attacked, failure, -bonus * margins::history_blame() / 16);
            }
        }
    }

    #[inline(always)]
    pub fn prefetch_correction(&self, node: &Node) {
        for slot in node.correction_slots.0 {
            prefetch(&self.correction[usize::from(slot)]);
        }
    }

    #[inline(always)]
    pub fn correction(&self, node: &Node) -> i32 {
        let term = |at: usize| i32::from(self.correction[usize::from(node.correction_slots.0[at])]);
        (margins::officer_correction() * (term(0) + term(1))
            + margins::slow_correction() * term(2)
            + margins::move_correction() * (term(3) + term(4)))
            / 4_096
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
