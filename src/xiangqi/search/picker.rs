//! Hands out a node's moves, the most promising first, generating each kind only when needed.

use arrayvec::ArrayVec;

use super::histories::{Histories, QuietScores};
use super::{Node, Searcher, margins};
use crate::cpu;
use crate::xiangqi::board::attacks;
use crate::xiangqi::board::moves::MAX_MOVES;
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::eval::placing::Placing;
use crate::xiangqi::movegen::Sink;
use crate::xiangqi::movegen::exchange::exchange_value;
use crate::xiangqi::{Bitboard, Color, Move, Position, Role, Square};

const LANES: usize = 8;
/// Below every priority, and no move.
const PADDING: i32 = i32::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Stored,
    GenerateCaptures,
    GoodCaptures,
    Killer,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// Moves as priorities: a score in the high half, the move in the low.
struct Candidates {
    priorities: [i32; MAX_MOVES + LANES],
    len: usize,
    /// The priority last taken. Every higher one was taken before it.
    last: i32,
}

impl Candidates {
    /// Replaces the moves by the legal ones that land on `wanted`.
    #[inline(always)]
    fn generate(&mut self, node: &Node, wanted: Bitboard, scorer: impl Scorer) {
        let mut sets = MoveSets(ArrayVec::new());
        sets.gather(node, wanted);
        let mut len = 0;
        for &(role, origin, targets) in &sets.0 {
            for to in targets {
                let mv = origin.move_to(to);
                let score = scorer.score(role, mv);
                self.priorities[len % MAX_MOVES] = (score >> 2 << 16) | i32::from(mv.to_bits());
                len += 1;
            }
        }
        (self.len, self.last) = (len % MAX_MOVES, i32::MAX);
        // Padding to whole vectors spares `take_best` a scalar tail.
        self.priorities[self.len..][..LANES].fill(PADDING);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        if self.last == PADDING {
            return None;
        }
        // Unsigned, the distance from `last` is greatest for the priority just below it.
        let distance = |priority: i32| priority.wrapping_sub(self.last) as u32;
        let mut lanes = [distance(PADDING); LANES];
        for chunk in self.priorities.as_chunks::<LANES>().0.iter().take(self.len.div_ceil(LANES)) {
            lanes = std::array::from_fn(|lane| lanes[lane].max(distance(chunk[lane])));
        }
        self.last = self.last.wrapping_add_unsigned(lanes.into_iter().fold(0, u32::max));
        Move::from_bits(self.last as u16)
    }
}

trait Scorer {
    /// Within ±130,000.
    fn score(&self, role: Role, mv: Move) -> i32;
}

/// Where the moves of a set start: the index `(to & mask) + offset`. That is one square for a piece
/// and a fixed step back for pawns, without a branch between the two.
#[derive(Clone, Copy)]
struct Origin {
    mask: u8,
    offset: u8,
}

impl Origin {
    #[inline(always)]
    fn move_to(self, to: Square) -> Move {
        let index = (to.index() as u8 & self.mask).wrapping_add(self.offset);
        Move::new(Square::from_index(index.into()).unwrap_or(to), to)
    }
}

/// The generator's sets, to be scored in one loop. A scoring loop for each kind of piece would
/// crowd the rest of the search out of the instruction cache.
struct MoveSets(ArrayVec<(Role, Origin, Bitboard), 20>);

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
            self.0.push((role, Origin { mask: 0, offset: from.index() as u8 }, targets));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        if !targets.is_empty() {
            self.0.push((Role::Pawn, Origin { mask: u8::MAX, offset: -step as u8 }, targets));
        }
    }
}

struct CaptureScorer<'a> {
    position: &'a Position,
    histories: &'a Histories,
}

impl Scorer for CaptureScorer<'_> {
    #[inline(always)]
    fn score(&self, role: Role, mv: Move) -> i32 {
        let victim = self.position.piece_at(mv.to()).map_or(Role::Pawn, |piece| piece.role());
        let placing = Placing::new(self.position.side_to_move(), role, mv.to());
        32 * exchange_value(victim) - exchange_value(role)
            + self.histories.capture_score(placing, victim)
    }
}

struct QuietScorer<'a> {
    mover: Color,
    scores: QuietScores<'a>,
    /// By role, from where it would attack the enemy king.
    checking: [Bitboard; 8],
    /// By role, where a cheaper piece attacks.
    dangers: [Bitboard; 8],
}

impl Scorer for QuietScorer<'_> {
    #[inline(always)]
    fn score(&self, role: Role, mv: Move) -> i32 {
        let checking = self.checking[role as usize];
        // A check keeps its place, since mates begin with sacrifices.
        let danger = self.dangers[role as usize] - checking;
        let flight = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
        self.scores.get(mv, Placing::new(self.mover, role, mv.to()))
            + margins::flight_priority() * flight
            + margins::check_priority() * i32::from(checking.contains(mv.to()))
    }
}

/// By role, where the opponent attacks one of the mover's officers with a cheaper piece.
#[inline(always)]
fn dangers(position: &Position) -> [Bitboard; 8] {
    let (them, occupied) = (!position.side_to_move(), position.occupied());
    let mut attacked = position.pawn_attacks(them);
    for from in position.by_role(Role::Elephant).in_half(them) {
        attacked |= attacks::elephant(them, from, occupied);
    }
    for from in position.by_role(Role::Advisor).in_half(them) {
        attacked |= attacks::advisor(them, from);
    }
    let mut dangers = [Bitboard::EMPTY; 8];
    (dangers[Role::Horse as usize], dangers[Role::Cannon as usize]) = (attacked, attacked);
    for from in position.pieces(them, Role::Horse) {
        attacked |= attacks::horse(from, occupied);
    }
    for from in position.pieces(them, Role::Cannon) {
        attacked |= position.lines().cannon_attacks(from);
    }
    dangers[Role::Chariot as usize] = attacked;
    dangers
}

/// Whether the piece that `mv` moves cannot legally be captured, as in a mate.
#[inline(never)]
fn is_untouchable(position: &Position, mv: Move) -> bool {
    position.child(mv).legal_moves_to(mv.to().into()).is_empty()
}

pub(super) struct Picker {
    stage: Stage,
    stored: Option<Move>,
    killer: Option<Move>,
    /// The least that a capture must gain to be tried at all, when only captures are wanted.
    least_gain: Option<i32>,
    only_checks: bool,
    candidates: Candidates,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    bad_captures_given: usize,
}

impl Picker {
    /// Every legal move. `stored` is legal; `killer` may be anything.
    #[inline(always)]
    pub fn new(stored: Option<Move>, killer: Option<Move>) -> Picker {
        Picker {
            stage: Stage::Stored,
            stored,
            killer: killer.filter(|_| killer != stored),
            least_gain: None,
            only_checks: false,
            candidates: Candidates { priorities: [0; _], len: 0, last: PADDING },
            bad_captures: ArrayVec::new(),
            bad_captures_given: 0,
        }
    }

    /// Gives `stored`, and then only the captures that gain `least_gain` or may be mate.
    #[inline(always)]
    pub fn only_captures(&mut self, least_gain: i32) {
        self.least_gain = Some(least_gain);
    }

    /// If the quiet moves are yet to be generated, leaves out those that land on no checking square.
    #[inline(always)]
    pub fn skip_quiets_but_checks(&mut self) {
        self.only_checks = true;
    }

    /// Leaves out the quiet moves not yet given.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        if matches!(self.stage, Stage::Killer | Stage::GenerateQuiets | Stage::Quiets) {
            self.stage = Stage::BadCaptures;
        }
    }

    #[inline(always)]
    pub fn next(&mut self, searcher: &Searcher, node: &Node) -> Option<Move> {
        if self.stage == Stage::Stored {
            self.stage = Stage::GenerateCaptures;
            if self.stored.is_some() {
                return self.stored;
            }
        }
        cpu::tuned(
            #[inline(always)]
            || self.advance(&searcher.histories, node),
        )
    }

    #[inline(always)]
    fn next_quiet(&mut self) -> Option<Move> {
        loop {
            let mv = self.candidates.take_best();
            if mv.is_none() || (mv != self.stored && mv != self.killer) {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, histories: &Histories, node: &Node) -> Option<Move> {
        let position = &node.position;
        if self.stage == Stage::GenerateCaptures {
            self.stage = Stage::GoodCaptures;
            self.candidates.generate(
                node,
                position.occupied(),
                CaptureScorer { position, histories },
            );
        }
        if self.stage == Stage::GoodCaptures {
            while let Some(mv) = self.candidates.take_best() {
                if Some(mv) == self.stored {
                    continue;
                }
                if position.exchange_reaches(mv, self.least_gain.unwrap_or(-40))
                    || (self.least_gain.is_some()
                        && node.gives_check(mv)
                        && is_untouchable(position, mv))
                {
                    return Some(mv);
                }
                self.bad_captures.push(mv);
            }
            if self.least_gain.is_some() {
                return None;
            }
            self.stage = Stage::Killer;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiets;
            if let Some(killer) = self.killer
                && !node.is_capture(killer)
                && node.allows(killer)
            {
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateQuiets {
            self.stage = Stage::Quiets;
            let king = position.king(!position.side_to_move());
            let horse = attacks::horse_origins(king, position.occupied());
            let [chariot, cannon] = position.lines().near_and_far(king);
            let mut checking = [Bitboard::EMPTY; 8];
            checking[Role::Horse as usize..][..3].copy_from_slice(&[horse, cannon, chariot]);
            let scorer = QuietScorer {
                mover: position.side_to_move(),
                scores: histories.quiet_scores(node),
                checking,
                dangers: if self.only_checks { [Bitboard::EMPTY; 8] } else { dangers(position) },
            };
            let wanted = if self.only_checks { horse | cannon | chariot } else { Bitboard::FULL };
            self.candidates.generate(node, wanted - position.occupied(), scorer);
        }
        if self.stage == Stage::Quiets {
            if let Some(mv) = self.next_quiet() {
                return Some(mv);
            }
            self.stage = Stage::BadCaptures;
        }
        self.bad_captures_given += 1;
        self.bad_captures.get(self.bad_captures_given - 1).copied()
    }
}
