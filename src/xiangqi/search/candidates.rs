//! A node's moves of one kind, as numbers from which the best is quickly taken.

use arrayvec::ArrayVec;

use super::{Node, margins};
use crate::cpu;
use crate::xiangqi::board::moves::MAX_MOVES;
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::eval::policy::{self, NAT};
use crate::xiangqi::movegen::Sink;
use crate::xiangqi::{Bitboard, Move, Role, Square};

const LANES: usize = 8;
/// There are seldom more captures, or quiet moves, than this many vectors hold. Looking at them
/// all costs less than a loop whose end is mispredicted.
pub(super) const FEW: usize = 1;
pub(super) const MANY: usize = 5;
/// Below every priority, and no move.
const PADDING: i32 = i32::MIN;

/// Moves as priorities: a score in the high half, the move in the low.
pub(super) struct Candidates {
    priorities: [i32; MAX_MOVES + MANY * LANES],
    /// The policy's, once it has been asked.
    ratings: [i16; MAX_MOVES],
    len: usize,
    /// The priority last taken. Every higher one was taken before it.
    last: i32,
}

impl Candidates {
    #[inline(always)]
    pub fn new() -> Candidates {
        Candidates { priorities: [0; _], ratings: [0; _], len: 0, last: PADDING }
    }

    /// Replaces the moves by the legal ones that land on `wanted`.
    #[inline(always)]
    pub fn generate<const USUAL: usize>(
        &mut self,
        node: &Node,
        wanted: Bitboard,
        scorer: impl Scorer,
    ) {
        let mut sets = MoveSets(ArrayVec::new());
        sets.gather(node, wanted);
        let mut len = 0;
        for &(role, from, targets) in &sets.0 {
            for to in targets {
                let mv = Move::new(from, to);
                let score = scorer.score(role, mv);
                self.priorities[len % MAX_MOVES] = (score >> 2 << 16) | i32::from(mv.to_bits());
                len += 1;
            }
        }
        (self.len, self.last) = (len % MAX_MOVES, i32::MAX);
        // Padding to whole vectors spares `take_best` a scalar tail.
        self.priorities[self.len..][..USUAL * LANES].fill(PADDING);
    }

    /// Adds the policy's ratings to the priorities.
    #[inline(always)]
    pub fn rate(&mut self, node: &Node) {
        let nowhere = Move::new(Square::A0, Square::A1);
        let moves = self.priorities[..self.len].iter();
        let moves = moves.map(|&priority| Move::from_bits(priority as u16).unwrap_or(nowhere));
        policy::BUILT_IN.rate(&node.position, moves, &mut self.ratings);
        for (priority, &rating) in self.priorities[..self.len].iter_mut().zip(&self.ratings) {
            *priority += (i32::from(rating) * margins::rating_priority() / NAT) >> 2 << 16;
        }
    }

    /// The most that `value` makes of any priority and rating, over at least `USUAL` vectors.
    #[inline(always)]
    fn greatest<const USUAL: usize>(&self, value: impl Fn(i32, i16) -> u32) -> u32 {
        let priorities = self.priorities.as_chunks::<LANES>().0;
        let ratings = self.ratings.as_chunks::<LANES>().0;
        let mut lanes = [0; LANES];
        let mut take_in = |priorities: &[i32; LANES], ratings: &[i16; LANES]| {
            for lane in 0..LANES {
                lanes[lane] = lanes[lane].max(value(priorities[lane], ratings[lane]));
            }
        };
        for chunk in 0..USUAL {
            take_in(&priorities[chunk], &ratings[chunk]);
        }
        for chunk in USUAL..self.len.div_ceil(LANES).min(MAX_MOVES / LANES) {
            take_in(&priorities[chunk], &ratings[chunk]);
        }
        lanes.into_iter().fold(0, u32::max)
    }

    #[inline(always)]
    pub fn take_best<const USUAL: usize>(&mut self) -> Option<Move> {
        if self.last == PADDING {
            return None;
        }
        // Unsigned, the distance from `last` is greatest for the priority just below it.
        let distance = |priority: i32, _| priority.wrapping_sub(self.last) as u32;
        let step = self.greatest::<USUAL>(distance).max(distance(PADDING, 0));
        self.last = self.last.wrapping_add_unsigned(step);
        Move::from_bits(self.last as u16)
    }

    /// That of the move last taken.
    #[inline(always)]
    pub fn last_rating(&self) -> i32 {
        let if_last = |priority, rating| if priority == self.last { rating as u32 } else { 0 };
        self.greatest::<MANY>(if_last) as i32
    }
}

pub(super) trait Scorer {
    /// Within ±130,000.
    fn score(&self, role: Role, mv: Move) -> i32;
}

/// The generator's sets, to be scored in one loop. A scoring loop for each kind of piece would
/// crowd the rest of the search out of the instruction cache. A pawn's move is a set of its own, so
/// that what depends on the from-square is worked out once for each set.
struct MoveSets(ArrayVec<(Role, Square, Bitboard), 26>);

impl MoveSets {
    #[inline(always)]
    fn gather(&mut self, node: &Node, wanted: Bitboard) {
        cpu::tuned(
            #[inline(always)]
            || node.position.generate(node.position.side_to_move(), &node.safety, wanted, self),
        );
    }
}

impl Sink for MoveSets {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Plane) {
        let targets = targets.squares();
        if !targets.is_empty() {
            self.0.push((role, from, targets));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for (from, to) in targets.shifted(-step).into_iter().zip(targets) {
            self.0.push((Role::Pawn, from, to.into()));
        }
    }
}
