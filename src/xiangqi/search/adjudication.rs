//! The rules inside the tree: repetition, the move limit and dead positions.

use super::{Node, Searcher};
use crate::hash::split_mix;
use crate::search::score::{MAX_EVAL, MAX_PLY, MIN_WIN, WIN};
use crate::search::table::{Bound, Entry};
use crate::search::{Context, Window};
use crate::xiangqi::rules::cycle::Care;
use crate::xiangqi::rules::history::{Step, earlier_occurrence};
use crate::xiangqi::{Cycle, Move, RepetitionRule, Xiangqi};

/// A win by the repetition rules: above every evaluation, below every mate.
const RULE_WIN: i32 = 20_000;
/// With fewer plies than this to the move limit, their number matters to a position's score.
const LIMIT_HORIZON: i32 = 48;
const NO_LIMIT: i32 = 1 << 20;
/// From this depth on, a cycle that offends is always searched to the referee's verdict.
const SECOND_CYCLE_DEPTH: i32 = 8;
/// Marks a position that has stood once before, since its next repetition ends the game.
const SEEN_BEFORE: u64 = split_mix(u64::MAX - 1);

#[inline(always)]
pub(super) fn is_rule_score(score: i32) -> bool {
    is_decisive(score) && score.abs() < MIN_WIN
}

#[inline(always)]
pub(super) fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

/// A static score, fading as the move limit nears.
#[inline(always)]
pub(super) fn fade(eval: i32, plies_to_limit: i32) -> i32 {
    let freshness = plies_to_limit.min(Xiangqi::DEFAULT_MOVE_LIMIT.into());
    (eval * (88 + freshness) / 208).clamp(-MAX_EVAL, MAX_EVAL)
}

/// The game's move limit, or none if the game has been played on past it.
pub(super) fn limit_to_play_for(game: &Xiangqi) -> i32 {
    let counted = game.reversible_steps().last().map_or(0, |step| step.counted_plies);
    game.move_limit().filter(|&limit| counted < limit).map_or(NO_LIMIT, i32::from)
}

/// Removes the root moves that lose by repetition, at once or after one reply, if others remain.
/// The search would find the same only given the time, and under the mainland rules not always.
pub(super) fn drop_rule_losses(game: &Xiangqi, moves: &mut Vec<Move>) {
    if game.repetition.final_keys(game.reversible_steps()).is_empty() {
        return;
    }
    let opponent = Some(!game.position().side_to_move());
    let mut game = game.clone();
    let loses = |game: &Xiangqi| game.repetition().is_some_and(|end| end.winner() == opponent);
    let mut is_safe = |mv: &Move| {
        after(&mut game, *mv, |game| match game.repetition() {
            Some(_) => !loses(game),
            None => {
                let replies = game.position().legal_quiets();
                !replies.into_iter().any(|reply| after(game, reply, |game| loses(game)))
            }
        })
    };
    let safe: Vec<Move> = moves.iter().copied().filter(|mv| is_safe(mv)).collect();
    if !safe.is_empty() {
        *moves = safe;
    }
}

fn after(game: &mut Xiangqi, mv: Move, test: impl FnOnce(&mut Xiangqi) -> bool) -> bool {
    game.play(mv).expect("the move is from the position's own list");
    let result = test(game);
    game.undo();
    result
}

impl Searcher {
    #[inline(always)]
    pub(super) fn last_step(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    /// The keys of the positions that would end the game if they came again, in order.
    pub(super) fn final_keys(&self) -> Vec<u64> {
        self.repetition.final_keys(&self.steps)
    }

    #[inline(always)]
    pub(super) fn plies_to_limit(&self) -> i32 {
        self.plies_to_limit_after(self.last_step())
    }

    #[inline(always)]
    pub(super) fn plies_to_limit_after(&self, step: Step) -> i32 {
        self.move_limit - i32::from(step.counted_plies)
    }

    /// The node's score if the rules end the line here, and otherwise its key for the table.
    #[inline(always)]
    pub(super) fn adjudicate(&self, node: &Node, depth: i32, window: Window) -> Result<u64, i32> {
        let mut key = node.position.key() ^ self.salt;
        let last = self.steps.len() - 1;
        if let Some(previous) = earlier_occurrence(&self.steps, last) {
            if let Some(first) = self.repetition.first_judged(&self.steps) {
                return Err(self.judge_repetition(node, first));
            }
            // A cycle that began before the root must really come round a second time.
            if previous + node.ply >= last
                && let Some(score) = self.presume(node, previous, depth, window)
            {
                return Err(score);
            }
            key ^= SEEN_BEFORE;
        }
        let plies_left = self.plies_to_limit();
        if plies_left <= 0 || node.position.is_dead() {
            let is_mated = node.position.legal_move_count() == 0;
            return Err(if is_mated { node.ply as i32 - WIN } else { 0 });
        }
        if node.ply >= MAX_PLY {
            return Err(self.evaluator.evaluate(&node.position));
        }
        if plies_left < LIMIT_HORIZON {
            key ^= split_mix(plies_left as u64 / 6).rotate_left(1);
        }
        Ok(key)
    }

    #[cold]
    fn judge_repetition(&self, node: &Node, first: usize) -> i32 {
        let win = RULE_WIN - node.ply as i32;
        let (rule, window) = (self.repetition.rule, &self.steps[first + 1..]);
        match Cycle::judge(rule, Care::Quick, &node.position, window).verdict().winner() {
            _ if rule == RepetitionRule::Unjudged => 0,
            Some(winner) if winner == node.position.side_to_move() => win,
            Some(_) => -win,
            None => 0,
        }
    }

    /// The score of a first cycle, unless it must be searched on. A harmless one is a draw, since
    /// whoever could leave it had the chance. An offender may yet draw by offending in another way
    /// the second time. So it only fails the window, and not where the exact score matters.
    #[cold]
    fn presume(&self, node: &Node, first: usize, depth: i32, window: Window) -> Option<i32> {
        let Window { alpha, beta } = window;
        match self.judge_repetition(node, first) {
            0 => Some(0),
            _ if depth >= SECOND_CYCLE_DEPTH || beta - alpha > 1 => None,
            _ if is_decisive(alpha) || is_decisive(beta) => None,
            ..0 => Some(alpha),
            _ => Some(beta),
        }
    }

    /// The table's entry, without its bound if the move limit could come first.
    #[inline(always)]
    pub(super) fn probe(&self, context: &Context<'_>, key: u64, node: &Node) -> Option<Entry> {
        let mut entry = context.table.probe(key, node.ply)?;
        let plies_to_mate = WIN - entry.score.abs() - node.ply as i32;
        let needed = if entry.score.abs() >= MIN_WIN { plies_to_mate } else { 8 };
        if self.plies_to_limit() < needed {
            entry.bound = Bound::None;
        }
        Some(entry)
    }

    #[inline(always)]
    pub(super) fn faded(&self, eval: i32) -> i32 {
        fade(eval, self.plies_to_limit())
    }
}
