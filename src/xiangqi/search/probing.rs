//! Endgame tables inside the search.

use super::{Engine, Node, Searcher};
use crate::search::score::{MIN_WIN, WIN};
use crate::search::{Context, Window};
use crate::xiangqi::tables::{Tables, Value};
use crate::xiangqi::{Move, Position, RepetitionRule, Xiangqi};

/// Less its plies: a mate that comes in time only if a capture restarts the count, as one does in
/// the main line.
const LONG_MATE: i32 = 9_000;
/// Less its stage: a win by the rule against perpetual check.
const BY_RULE: i32 = 6_500;
const LAST_STAGE: u16 = 3_000;
/// Less its plies: a mate whose main line is drawn first. It is still worth playing for.
const CUT_OFF: i32 = 150;
/// A probe that misses the cache costs as much as a hundred nodes.
const MIN_DEPTH: i32 = 2;

/// The tables, and what one search needs to know about them.
#[derive(Default)]
pub(super) struct Probing {
    pub tables: Tables,
    most_pieces: u32,
    pub covers_root: bool,
    /// The keys of the game's positions that would draw if they came again.
    seen_twice: Vec<u64>,
}

impl Probing {
    pub fn new(tables: Tables) -> Probing {
        Probing { most_pieces: tables.most_pieces(), tables, ..Probing::default() }
    }

    /// Whether any table has as many pieces as `node`.
    #[inline(always)]
    pub fn may_cover(&self, node: &Node) -> bool {
        self.most_pieces != 0 && node.position.occupied().len() <= self.most_pieces
    }
}

impl Engine {
    /// The endgame tables that the search probes.
    pub fn tables(&self) -> &Tables {
        &self.leader().probing.tables
    }

    /// Probes `tables` from now on, and forgets what earlier searches found. Levels below the full
    /// one do without them. So does a search that meets a damaged file, which it leaves to
    /// [`Tables::take_faults`].
    pub fn set_tables(&mut self, tables: Tables) {
        self.restart_with(Searcher::with(self.evaluator().clone(), tables));
    }
}

impl Searcher {
    /// Puts the moves of a root that the tables cover in order, best first.
    pub(super) fn begin_probing(&mut self, game: &Xiangqi, moves: &mut [Move]) {
        let (position, probing) = (game.position(), &mut self.probing);
        probing.covers_root =
            probing.may_cover(&self.root) && probing.tables.consult(position).is_some();
        probing.seen_twice.clear();
        if probing.covers_root {
            probing.seen_twice.extend(game.repetition.final_keys(game.reversible_steps()));
            // Of many moves that draw, one that keeps the pieces leaves the most hope.
            moves.sort_by_cached_key(|&mv| {
                (!position.exchange_reaches(mv, 0), self.evaluator.evaluate(&position.child(mv)))
            });
            probing.tables.sort(position, moves);
        }
    }

    /// The score of `node`, if the tables settle it.
    #[inline(never)]
    pub(super) fn probe_tables(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        depth: i32,
        window: Window,
    ) -> Option<i32> {
        // From outside, only a capture leads into a table.
        let follows_capture = node.position.halfmove_clock() == 0;
        let is_worth_it = self.probing.covers_root || (follows_capture && depth >= MIN_DEPTH);
        if !is_worth_it || context.is_weakened() {
            return None;
        }
        let value = self.probing.tables.consult(&node.position)?;
        context.count_table_hit();
        let by_rule = |stage: u16| {
            BY_RULE - i32::from(if follows_capture { 0 } else { stage.min(LAST_STAGE) })
        };
        match value {
            Value::Draw => Some(0),
            Value::Doubtful => None,
            Value::WinByRule(_) | Value::LossByRule(_)
                if self.repetition.rule == RepetitionRule::Unjudged =>
            {
                None
            }
            Value::WinByRule(stage) => Some(by_rule(stage)),
            Value::LossByRule(stage) => Some(-by_rule(stage)),
            Value::Win(plies) => Some(self.mate_score(context, node, plies, window)),
            Value::Loss(plies) => Some(-self.mate_score(context, node, plies, -window)),
        }
    }

    /// For the winner, whose `window` it is.
    fn mate_score(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        plies: u16,
        window: Window,
    ) -> i32 {
        let distance = node.ply as i32 + i32::from(plies);
        let is_in_time = i32::from(plies) <= self.plies_to_limit() && WIN - distance >= MIN_WIN;
        let score = if is_in_time { WIN - distance } else { LONG_MATE - distance };
        let is_sure = is_in_time && self.probing.seen_twice.is_empty();
        if score <= window.alpha || (is_sure && score >= window.beta) {
            return score;
        }
        let (line, is_played_out) = self.main_line(context, node.position, plies);
        self.pv.replace(node.ply, line);
        if is_played_out { score } else { (CUT_OFF - distance).max(1) }
    }

    /// Best play from a mate in `plies`, and whether the rules let it come to that end.
    fn main_line(
        &self,
        context: &mut Context<'_>,
        mut position: Position,
        plies: u16,
    ) -> (Vec<Move>, bool) {
        let (mut line, mut step) = (Vec::new(), self.last_step());
        for left in (0..plies).rev() {
            if i32::from(step.counted_plies) >= self.move_limit
                || self.probing.seen_twice.contains(&step.key)
            {
                return (line, false);
            }
            let wanted = if left % 2 == 0 { Value::Loss(left) } else { Value::Win(left) };
            let mut moves = position.legal_moves();
            // The winner would rather restart the count, and the loser rather not.
            moves.sort_by_key(|mv| position.piece_at(mv.to()).is_some() != (left % 2 == 0));
            let is_best = |&mv: &Move| {
                context.count_table_hit();
                !context.aborted && self.probing.tables.consult(&position.child(mv)) == Some(wanted)
            };
            // There is none if the search must end, or if a smaller table is missing.
            let Some(mv) = moves.into_iter().find(is_best) else { break };
            position = position.child(mv);
            step = step.next(mv, &position, position.is_check());
            line.push(mv);
        }
        (line, true)
    }
}
