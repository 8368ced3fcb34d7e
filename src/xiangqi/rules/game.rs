//! A game: a position with its history.

use std::iter;

use super::cycle::Care;
use super::history::{Step, earlier_occurrence};
use super::rule::Repetition;
use crate::game::{Decision, Game, GameResult, Side};
use crate::xiangqi::{
    Color, Cycle, IllegalMove, Move, Outcome, Position, Reason, RepetitionRule, Undo,
};

/// A game of xiangqi: a start position, the moves since, and the rules that need them.
///
/// [`outcome`](Xiangqi::outcome) judges the current position, and [`play`](Xiangqi::play) takes any
/// legal move. So a game can go on past a repetition or the move limit, as it does under a GUI or
/// an arbiter with other rules. [`play_if_ongoing`](Xiangqi::play_if_ongoing) is for a referee.
///
/// Games are equal if they have the same start, settings, moves and declared end.
#[derive(Clone, Debug)]
pub struct Xiangqi {
    start: Position,
    position: Position,
    /// One for the start and one for each move.
    steps: Vec<Step>,
    undos: Vec<Undo>,
    move_limit: Option<u16>,
    pub(crate) repetition: Repetition,
    declared: Option<Decision<Color>>,
}

impl Xiangqi {
    /// The plies without a capture that draw, unless set otherwise: 60 moves by each side.
    pub const DEFAULT_MOVE_LIMIT: u16 = 120;

    /// A game from the start position.
    pub fn new() -> Xiangqi {
        Xiangqi::from(Position::new())
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The moves played, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.undos.iter().map(Undo::played)
    }

    /// The plies without a capture that draw, or `None` for no limit.
    pub fn move_limit(&self) -> Option<u16> {
        self.move_limit
    }

    /// Sets the plies without a capture that draw. `None` turns the rule off.
    pub fn set_move_limit(&mut self, plies: Option<u16>) {
        self.move_limit = plies;
    }

    /// The plies that have counted towards the move limit. Long runs of checks do not.
    pub fn counted_plies(&self) -> u16 {
        self.last_step().counted_plies
    }

    /// What decides a repetition.
    pub fn repetition_rule(&self) -> RepetitionRule {
        self.repetition.rule
    }

    /// Sets what decides a repetition. An engine that searches the game follows it.
    pub fn set_repetition_rule(&mut self, rule: RepetitionRule) {
        self.repetition.rule = rule;
    }

    /// The occurrence of a position that ends the game: the third, unless set otherwise.
    pub fn deciding_occurrence(&self) -> u8 {
        self.repetition.occurrence
    }

    /// Sets the occurrence of a position that ends the game. 0 and 1 count as 2.
    pub fn set_deciding_occurrence(&mut self, occurrence: u8) {
        self.repetition.occurrence = occurrence.max(2);
    }

    /// How often the current position has occurred, this time included.
    pub fn repetition_count(&self) -> usize {
        let earlier = |&index: &usize| earlier_occurrence(&self.steps, index);
        iter::successors(Some(self.steps.len() - 1), earlier).count()
    }

    /// The moves since the current position last occurred: who checks or chases what, and how the
    /// game ends if that goes on. `None` for a new position, or if repetitions are not judged.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle_up_to(Repetition { occurrence: 2, ..self.repetition })
    }

    /// Plays `mv`, even after the end of the game. An illegal move leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.undos.push(self.position.play(mv)?);
        self.steps.push(self.last_step().next(mv, &self.position, self.position.is_check()));
        self.declared = None;
        Ok(())
    }

    /// Like [`play`](Xiangqi::play), but a game with an [`outcome`](Xiangqi::outcome) takes no move.
    pub fn play_if_ongoing(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_ongoing()?;
        self.play(mv)
    }

    /// Ends the game by resignation, on time or by agreement, unless it is over already. Playing on
    /// or taking back a move withdraws that.
    pub fn declare(&mut self, decision: Decision<Color>) -> Result<Outcome, IllegalMove> {
        self.check_ongoing()?;
        self.declared = Some(decision);
        Ok(decision.into())
    }

    /// The end that was [declared](Xiangqi::declare).
    pub fn declared(&self) -> Option<Decision<Color>> {
        self.declared
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        self.declared = None;
        let undo = self.undos.pop()?;
        self.steps.pop();
        self.position.undo(undo).expect("the last move led to the current position");
        Some(undo.played())
    }

    /// How the game ends in the current position, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let step = self.last_step();
        if self.position.legal_move_count() == 0 {
            let reason = if step.in_check { Reason::Checkmate } else { Reason::Stalemate };
            Some(Outcome::win(!self.position.side_to_move(), reason))
        } else if let Some(outcome) = self.repetition() {
            Some(outcome)
        } else if self.position.is_dead() {
            Some(Outcome::draw(Reason::NoAttackingPieces))
        } else if self.move_limit.is_some_and(|limit| step.counted_plies >= limit) {
            Some(Outcome::draw(Reason::MoveLimit))
        } else {
            self.declared.map(Outcome::from)
        }
    }

    fn check_ongoing(&self) -> Result<(), IllegalMove> {
        self.outcome().map(IllegalMove::GameOver).map_or(Ok(()), Err)
    }

    /// The verdict, if the current position has occurred often enough.
    pub(crate) fn repetition(&self) -> Option<Outcome> {
        self.cycle_up_to(self.repetition).map(|cycle| cycle.verdict())
    }

    fn cycle_up_to(&self, repetition: Repetition) -> Option<Cycle> {
        let window = &self.steps[repetition.first_judged(&self.steps)? + 1..];
        Some(Cycle::judge(repetition.rule, Care::Referee, &self.position, window))
    }

    /// The current position and those before it that could come up again.
    pub(crate) fn reversible_steps(&self) -> &[Step] {
        &self.steps[self.steps.len() - 1 - self.last_step().reversible as usize..]
    }

    fn last_step(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }
}

impl Default for Xiangqi {
    fn default() -> Xiangqi {
        Xiangqi::new()
    }
}

impl PartialEq for Xiangqi {
    fn eq(&self, other: &Xiangqi) -> bool {
        let terms = |game: &Xiangqi| {
            let counters = (game.start.halfmove_clock(), game.start.fullmove_number());
            (game.start, counters, game.move_limit, game.repetition, game.declared)
        };
        terms(self) == terms(other) && self.moves().eq(other.moves())
    }
}

impl Eq for Xiangqi {}

impl From<Position> for Xiangqi {
    fn from(position: Position) -> Xiangqi {
        Xiangqi {
            start: position,
            position,
            steps: vec![Step::first(&position)],
            undos: Vec::new(),
            move_limit: Some(Xiangqi::DEFAULT_MOVE_LIMIT),
            repetition: Repetition::DEFAULT,
            declared: None,
        }
    }
}

impl Game for Xiangqi {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        self.position.side_to_move().into()
    }

    fn append_moves(&self, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&self.position.legal_moves());
    }

    /// An illegal move is ignored; [`play`](Xiangqi::play) says what is wrong with it.
    fn make(&mut self, mv: Move) {
        let _ = self.play(mv);
    }

    fn unmake(&mut self, mv: Move) {
        if self.moves().next_back() == Some(mv) {
            self.undo();
        }
    }

    fn result(&self) -> Option<GameResult> {
        self.outcome().map(GameResult::from)
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn evaluate(&self) -> i32 {
        self.position.evaluate()
    }
}
