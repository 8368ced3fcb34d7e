//! A game: a position with its history.

use super::history::{Step, earlier_occurrence};
use crate::game::{Game, GameResult, Side};
use crate::xiangqi::rules::repetition;
use crate::xiangqi::{IllegalMove, Move, Outcome, Position, Reason, Undo};

/// A game of xiangqi: a start position, the moves since, and the rules that need them.
///
/// [`outcome`](Xiangqi::outcome) judges the current position, and [`play`](Xiangqi::play) takes any
/// legal move. So a game can go on past a repetition or the move limit, as it does under a GUI or
/// an arbiter with other rules.
#[derive(Clone, Debug)]
pub struct Xiangqi {
    start: Position,
    position: Position,
    /// One for the start and one for each move.
    steps: Vec<Step>,
    undos: Vec<Undo>,
    move_limit: Option<u16>,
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

    /// Plays `mv`. An illegal move leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.undos.push(self.position.play(mv)?);
        self.steps.push(self.last_step().next(mv, &self.position, self.position.is_check()));
        Ok(())
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let undo = self.undos.pop()?;
        self.steps.pop();
        self.position.undo(undo).expect("the last move led to the current position");
        Some(undo.played())
    }

    /// How the rules end the game in the current position, or `None` if it goes on.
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
            None
        }
    }

    /// The verdict on the moves between the last three occurrences of the current position.
    pub(crate) fn repetition(&self) -> Option<Outcome> {
        let second = earlier_occurrence(&self.steps, self.steps.len() - 1)?;
        let first = earlier_occurrence(&self.steps, second)?;
        Some(repetition::judge(&self.position, &self.steps[first + 1..]))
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

impl From<Position> for Xiangqi {
    fn from(position: Position) -> Xiangqi {
        Xiangqi {
            start: position,
            position,
            steps: vec![Step::first(&position)],
            undos: Vec::new(),
            move_limit: Some(Xiangqi::DEFAULT_MOVE_LIMIT),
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
