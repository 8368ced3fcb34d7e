//! A position in the tree, and the way down to its children.

use super::adjudication::is_rule_score;
use super::correction_slots::CorrectionSlots;
use super::{Searcher, margins};
use crate::cpu;
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};
use crate::xiangqi::board::attacks;
use crate::xiangqi::eval::placing::Placing;
use crate::xiangqi::eval::reach::Threats;
use crate::xiangqi::movegen::king_safety::KingSafety;
use crate::xiangqi::{Bitboard, Move, Position, Role};

/// The `eval` of a table entry for a position in check.
const NO_EVAL: i32 = i16::MIN as i32;

/// Children are copies, so there is nothing to undo but a step of the history.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub position: Position,
    pub safety: KingSafety,
    pub ply: usize,
    /// The last three moves, the latest first.
    pub recent: [Placing; 3],
    pub correction_slots: CorrectionSlots,
}

impl Node {
    pub fn root(position: &Position) -> Node {
        Node {
            position: *position,
            safety: KingSafety::of(position, position.side_to_move()),
            ply: 0,
            recent: [Placing::NONE; 3],
            correction_slots: CorrectionSlots::of(position, [Placing::NONE; 3]),
        }
    }

    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.position.piece_at(mv.to()).is_some()
    }

    /// The move of `stored`, if it is legal here.
    #[inline(never)]
    pub fn stored_move(&self, stored: Option<Entry>) -> Option<Move> {
        let mv = Move::from_bits(stored?.mv)?;
        self.allows(mv).then_some(mv)
    }

    #[inline(always)]
    pub fn allows(&self, mv: Move) -> bool {
        cpu::tuned(
            #[inline(always)]
            || self.position.allows(&self.safety, mv),
        )
    }

    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        cpu::tuned(
            #[inline(always)]
            || self.position.gives_check(mv),
        )
    }

    /// Whether the exchange of `mv` gains `least`. There is none outside the `attacked` squares.
    #[inline(always)]
    pub fn gains(&self, mv: Move, least: i32, attacked: Bitboard) -> bool {
        (!attacked.contains(mv.to()) && (least <= 0 || self.position.gain(mv) >= least))
            || self.position.exchange_reaches(mv, least)
    }

    /// From where a horse, a cannon and a chariot would attack the enemy king.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 3] {
        let king = self.position.king(!self.position.side_to_move());
        let [chariot, cannon] = self.position.lines().near_and_far(king);
        [attacks::horse_origins(king, self.position.occupied()), cannon, chariot]
    }

    /// A mate by the quiet move of an officer onto one of those squares.
    #[inline(always)]
    pub fn quiet_mate(&self) -> Option<Move> {
        let (position, occupied) = (&self.position, self.position.occupied());
        for (role, checking) in
            [Role::Horse, Role::Cannon, Role::Chariot].into_iter().zip(self.checking_squares())
        {
            for from in position.pieces(position.side_to_move(), role) {
                let reach = match role {
                    Role::Horse => attacks::horse(from, occupied),
                    _ => position.lines().chariot(from),
                };
                for to in (reach & checking) - occupied {
                    if self.mates(Move::new(from, to)) {
                        return Some(Move::new(from, to));
                    }
                }
            }
        }
        None
    }

    #[inline(never)]
    fn mates(&self, mv: Move) -> bool {
        self.position.exchange_reaches(mv, 0)
            && self.allows(mv)
            && self.position.child(mv).legal_move_count() == 0
    }

    /// Whether the mover has a chariot, horse or cannon, and so a harmless move to spare.
    #[inline(always)]
    pub fn has_officer(&self) -> bool {
        self.position.officers().intersects(self.position.by_color(self.position.side_to_move()))
    }
}

/// What the search remembers at one ply.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected static score, unless in check.
    pub eval: Option<i32>,
    /// The quiet move that last refuted a sibling.
    pub killer: Option<Move>,
    /// The cut-offs at this ply since its grandparent began.
    pub cutoffs: u32,
    /// The plies taken off the move being searched.
    pub reduction: i32,
    /// Whether a pass here has lost by force.
    pub is_threatened: bool,
    /// Against the mover, once its moves are being searched.
    pub threats: Threats,
}

impl Frame {
    pub const EMPTY: Frame = Frame {
        eval: None,
        killer: None,
        cutoffs: 0,
        reduction: 0,
        is_threatened: false,
        threats: Threats::NONE,
    };
}

/// What a node found, for the table.
pub(super) struct Finding {
    pub mv: Option<Move>,
    pub score: i32,
    pub raw_eval: Option<i32>,
    pub depth: i32,
    pub bound: Bound,
    pub was_pv: bool,
}

impl Finding {
    #[inline(never)]
    pub fn store(self, context: &Context<'_>, key: u64, node: &Node) {
        let entry = Entry {
            mv: self.mv.map_or(0, Move::to_bits),
            score: self.score,
            eval: self.raw_eval.unwrap_or(NO_EVAL),
            depth: self.depth,
            // A verdict on a repetition holds only for this path, so only its move is kept.
            bound: if is_rule_score(self.score) { Bound::None } else { self.bound },
            was_pv: self.was_pv,
        };
        context.table.store(key, node.ply, entry);
    }
}

impl Searcher {
    /// What is added to the raw static score.
    #[inline(always)]
    fn correction(&self, node: &Node) -> i32 {
        self.histories.correction(node) + self.contempt_at(node)
    }

    /// The corrected static score, and for the table the raw one. A score that is far outside
    /// `matters` is only rough, and is not for the table.
    #[inline(always)]
    pub(super) fn static_eval(
        &mut self,
        node: &Node,
        stored: Option<Entry>,
        matters: Window,
    ) -> (i32, Option<i32>) {
        let correction = self.correction(node);
        let (raw, is_exact) = match stored {
            Some(entry) if entry.eval != NO_EVAL => (entry.eval, true),
            _ => {
                let margin = margins::rough_score();
                let close = matters.alpha - correction - margin..matters.beta - correction + margin;
                let raw = self.tracker.evaluate(&node.position, node.ply, close.clone());
                (raw, close.contains(&raw))
            }
        };
        (self.faded(raw + correction), is_exact.then_some(raw))
    }

    /// The rough static score, if it is so far above `bar` that the node is cut without waiting
    /// for its table entry.
    #[inline(always)]
    pub(super) fn plainly_above(&self, node: &Node, bar: i32) -> Option<i32> {
        let rough =
            self.tracker.rough_score(&node.position, node.ply).filter(|_| !node.safety.in_check)?;
        let eval = self.faded(rough + self.correction(node));
        (eval >= bar + margins::plain_lead()).then_some(eval)
    }

    /// Plays `mv`, or passes, and gives the child to `search`. Returns 0 if the search must end.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        mv: Option<Move>,
        search: impl FnOnce(&mut Searcher, &mut Context<'_>, &Node) -> i32,
    ) -> i32 {
        // A pass is no move, so it is not counted as a node.
        if mv.is_some() && !context.enter_node(node.ply) {
            return 0;
        }
        let mut child = *node;
        self.enter(&mut child, mv);
        let score = search(self, context, &child);
        self.steps.pop();
        score
    }

    /// Completes `child`, a copy of its parent. One copy of this serves every caller,
    /// which saves misses of the instruction cache.
    #[inline(always)]
    fn enter(&mut self, child: &mut Node, mv: Option<Move>) {
        cpu::tuned(
            #[inline(always)]
            || {
                let (mut played, mut gone) = (None, [Placing::NONE; 2]);
                child.position.pass();
                child.ply += 1;
                child.recent = [Placing::NONE, child.recent[0], child.recent[1]];
                if let Some(mv) = mv {
                    child.recent[0] = Placing::of(&child.position, mv);
                    gone[0] = Placing::of_piece(child.position.piece_at(mv.from()), mv.from());
                    let victim = child.position.finish_move(mv);
                    if victim.is_some() {
                        gone[1] = Placing::of_piece(victim, mv.to());
                    }
                    played = Some((mv, victim));
                }
                self.tracker.enter(&child.position, child.ply, played);
                child.correction_slots.advance(gone, child.recent);
                debug_assert!(
                    !child.position.key().is_multiple_of(64)
                        || child.correction_slots
                            == CorrectionSlots::of(&child.position, child.recent)
                );
                self.histories.prefetch_correction(child);
                child.safety = KingSafety::of(&child.position, child.position.side_to_move());

                let last = self.last_step();
                self.steps.push(match mv {
                    Some(mv) => last.next(mv, &child.position, child.safety.in_check),
                    None => last.passed(&child.position),
                });
            },
        );
        // The child's table entry is still on its way from memory, so this is nearly free.
        self.tracker.catch_up(&child.position, child.ply);
    }
}
