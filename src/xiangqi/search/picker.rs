//! Hands out a node's moves, the most promising first, generating each kind only when needed.

use arrayvec::ArrayVec;

use super::candidates::{Candidates, FEW, MANY, Scorer};
use super::histories::{Histories, QuietScores};
use super::{Node, Searcher, margins};
use crate::cpu;
use crate::xiangqi::board::moves::MAX_MOVES;
use crate::xiangqi::eval::placing::Placing;
use crate::xiangqi::movegen::exchange::exchange_value;
use crate::xiangqi::{Bitboard, Color, Move, Position, Role};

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

/// Of a capture.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> Role {
    position.piece_at(mv.to()).map_or(Role::Pawn, |piece| piece.role())
}

struct CaptureScorer<'a> {
    position: &'a Position,
    histories: &'a Histories,
}

impl Scorer for CaptureScorer<'_> {
    #[inline(always)]
    fn score(&self, role: Role, mv: Move) -> i32 {
        let victim = victim(self.position, mv);
        let placing = Placing::new(self.position.side_to_move(), role, mv.to());
        32 * exchange_value(victim) - exchange_value(role)
            + self.histories.capture_score(placing, victim) * margins::capture_weight() / 16
    }
}

struct HistoryScorer<'a> {
    mover: Color,
    scores: QuietScores<'a>,
}

impl Scorer for HistoryScorer<'_> {
    #[inline(always)]
    fn score(&self, role: Role, mv: Move) -> i32 {
        self.scores.get(mv, Placing::new(self.mover, role, mv.to()))
    }
}

/// Stands in for the policy.
struct QuietScorer<'a> {
    history: HistoryScorer<'a>,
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
        self.history.score(role, mv)
            + margins::flight_priority() * flight
            + margins::check_priority() * i32::from(checking.contains(mv.to()))
    }
}

/// The pieces whose capture could gain `least_gain`, or be a check.
#[inline(always)]
fn victims(node: &Node, least_gain: i32) -> Bitboard {
    let position = &node.position;
    if least_gain <= exchange_value(Role::Pawn) {
        return position.occupied();
    }
    let [horse, cannon, chariot] = node.checking_squares();
    let worthy = match least_gain <= exchange_value(Role::Advisor) {
        true => position.occupied() - position.by_role(Role::Pawn),
        false => position.officers(),
    };
    position.occupied() & (worthy | horse | cannon | chariot)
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
    /// A capture anywhere else is taken to be safe.
    attacked: Bitboard,
    only_checks: bool,
    is_rated: bool,
    candidates: Candidates,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    bad_captures_given: usize,
}

impl Picker {
    /// Every legal move. `stored` is legal; `killer` may be anything.
    #[inline(always)]
    pub fn new(stored: Option<Move>, killer: Option<Move>, attacked: Bitboard) -> Picker {
        Picker {
            stage: Stage::Stored,
            stored,
            killer: killer.filter(|_| killer != stored),
            least_gain: None,
            attacked,
            only_checks: false,
            is_rated: false,
            candidates: Candidates::new(),
            bad_captures: ArrayVec::new(),
            bad_captures_given: 0,
        }
    }

    /// Lets the policy have a say in the order of the quiet moves.
    #[inline(always)]
    pub fn rate_quiets(&mut self) {
        self.is_rated = true;
    }

    /// How much more highly than usual the policy rates the move last given, if it does.
    #[inline(always)]
    pub fn rating(&self) -> i32 {
        if !self.is_rated || self.stage != Stage::Quiets {
            return 0;
        }
        self.candidates.last_rating() + margins::usual_rating()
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
        self.is_rated &= self.stage == Stage::Quiets;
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
            || self.advance(searcher, node),
        )
    }

    #[inline(always)]
    fn generate_quiets(&mut self, searcher: &Searcher, node: &Node) {
        let (mover, threats) = (node.position.side_to_move(), &searcher.frames[node.ply].threats);
        let history =
            HistoryScorer { mover, scores: searcher.histories.quiet_scores(node, threats.all) };
        let empty = Bitboard::FULL - node.position.occupied();
        if self.is_rated {
            self.candidates.generate::<MANY>(node, empty, history);
            return self.candidates.rate(node);
        }
        let (mut checking, mut dangers) = ([Bitboard::EMPTY; 8], [Bitboard::EMPTY; 8]);
        let squares @ [horse, cannon, chariot] = node.checking_squares();
        checking[Role::Horse as usize..][..3].copy_from_slice(&squares);
        let by_officer = [threats.to_minors, threats.to_minors, threats.to_chariots];
        dangers[Role::Horse as usize..][..3].copy_from_slice(&by_officer);
        let wanted = if self.only_checks { empty & (horse | cannon | chariot) } else { empty };
        self.candidates.generate::<MANY>(node, wanted, QuietScorer { history, checking, dangers });
    }

    #[inline(always)]
    fn next_quiet(&mut self) -> Option<Move> {
        loop {
            let mv = self.candidates.take_best::<MANY>();
            if mv.is_none() || (mv != self.stored && mv != self.killer) {
                return mv;
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, searcher: &Searcher, node: &Node) -> Option<Move> {
        let (position, histories) = (&node.position, &searcher.histories);
        if self.stage == Stage::GenerateCaptures {
            self.stage = Stage::GoodCaptures;
            self.candidates.generate::<FEW>(
                node,
                victims(node, self.least_gain.unwrap_or(0)),
                CaptureScorer { position, histories },
            );
        }
        if self.stage == Stage::GoodCaptures {
            while let Some(mv) = self.candidates.take_best::<FEW>() {
                if Some(mv) == self.stored {
                    continue;
                }
                let least_gain = match self.least_gain {
                    Some(least_gain) => least_gain,
                    None => {
                        let history = histories
                            .capture_score(Placing::of(position, mv), victim(position, mv));
                        -margins::good_capture()
                            - history * margins::good_capture_per_history() / 1_024
                    }
                };
                if node.gains(mv, least_gain, self.attacked)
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
            self.generate_quiets(searcher, node);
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
