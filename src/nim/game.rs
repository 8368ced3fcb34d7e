//! A game: heaps, turns and a winner.

use std::fmt;

use super::{Move, OPENING, Rule, Solver};
use crate::game::{Game, GameResult, Side};
use crate::hash::split_mix;

/// The most moves that [`Game::append_moves`] lists, since a huge heap has billions.
const MOST_LISTED: usize = 1 << 16;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Reason {
    /// The side to move cannot move. It loses, or in misère play wins.
    NoMoveLeft,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("no move is left")
    }
}

/// Who won and why. It displays as `first-wins (no move is left)`.
pub type Ending = crate::game::Outcome<Side, Reason>;

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The text is not two or three numbers.
    #[error("expected a heap and how many to take, such as 1 2")]
    Unreadable,
    /// The position does not have the move's heap.
    #[error("there is no such heap")]
    NoSuchHeap,
    /// The move needs more tokens than these.
    #[error("that heap has only {0}")]
    TooFewTokens(u64),
    /// The rule of this name has no such move.
    #[error("the rule {0} does not allow it")]
    AgainstRule(String),
}

/// A heap game in progress. The default is [`OPENING`] under the default rule.
///
/// ```
/// use qipan::nim::Nim;
///
/// let mut game = Nim::new("any".parse()?, [1, 2]);
/// game.play(game.parse_move("2 1")?)?;
/// while let Some(mv) = game.solver().choose_move(game.heaps(), 0)? {
///     game.play(mv)?;
/// }
/// assert_eq!(game.outcome().unwrap().to_string(), "first-wins (no move is left)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    rule: Rule,
    misere: bool,
    heaps: Vec<u64>,
    moves: Vec<Move>,
}

impl Nim {
    /// A game in normal play: whoever cannot move loses.
    pub fn new(rule: Rule, heaps: impl Into<Vec<u64>>) -> Nim {
        Nim { rule, misere: false, heaps: heaps.into(), moves: Vec::new() }
    }

    /// Sets whether the player who cannot move wins.
    #[must_use]
    pub fn misere(self, misere: bool) -> Nim {
        Nim { misere, ..self }
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The sizes of the heaps, placed as [`Move::applied_to`] says.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// The moves played, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.moves.iter().copied()
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        Side::ALL[self.moves.len() % 2]
    }

    /// Every legal move, lazily and heap by heap.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.heaps.iter().enumerate().flat_map(|(index, &heap)| {
            self.rule.options(heap).map(move |leaves| Move { index, heap, leaves })
        })
    }

    /// The legal move written as [`Move::short`] does, with colons, commas or spaces.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let words = text.split([':', ',', ' ', '\t']).filter(|word| !word.is_empty());
        let numbers: Result<Vec<u64>, _> = words.take(4).map(str::parse).collect();
        let (number, taken, part) = match numbers.as_deref() {
            Ok(&[number, taken]) => (number, taken, 0),
            Ok(&[number, taken, part]) => (number, taken, part),
            _ => return Err(IllegalMove::Unreadable),
        };
        let index = usize::try_from(number).unwrap_or(0).wrapping_sub(1);
        let heap = *self.heaps.get(index).ok_or(IllegalMove::NoSuchHeap)?;
        let rest = heap.checked_sub(taken).and_then(|left| left.checked_sub(part));
        self.checked(index, [rest.ok_or(IllegalMove::TooFewTokens(heap))?, part])
    }

    /// Plays `mv`. An illegal move leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let after = mv.applied_to(&self.heaps).ok_or(IllegalMove::NoSuchHeap)?;
        if self.checked(mv.index, mv.leaves)? != mv {
            return Err(IllegalMove::AgainstRule(self.rule.to_string()));
        }
        self.heaps = after;
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.heaps[mv.index] = mv.heap;
        if mv.leaves[1] > 0 {
            self.heaps.remove(mv.index + 1);
        }
        Some(mv)
    }

    /// Who has won, or `None` if the game goes on.
    pub fn outcome(&self) -> Option<Ending> {
        let winner = if self.misere { self.side_to_move() } else { !self.side_to_move() };
        self.legal_moves().next().is_none().then(|| Ending::win(winner, Reason::NoMoveLeft))
    }

    /// A new solver for this game's rule and kind of play.
    pub fn solver(&self) -> Solver {
        Solver::new(self.rule.clone()).misere(self.misere)
    }

    fn checked(&self, index: usize, parts: [u64; 2]) -> Result<Move, IllegalMove> {
        let mv = self.rule.move_in(&self.heaps, index, parts);
        mv.ok_or_else(|| IllegalMove::AgainstRule(self.rule.to_string()))
    }
}

impl Default for Nim {
    fn default() -> Nim {
        Nim::new(Rule::default(), OPENING)
    }
}

impl Game for Nim {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        Nim::side_to_move(self)
    }

    /// At most the first 65,536 of the [`legal_moves`](Nim::legal_moves).
    fn append_moves(&self, moves: &mut Vec<Move>) {
        moves.extend(self.legal_moves().take(MOST_LISTED));
    }

    /// An illegal move is ignored; [`play`](Nim::play) says what is wrong with it.
    fn make(&mut self, mv: Move) {
        let _ = self.play(mv);
    }

    fn unmake(&mut self, mv: Move) {
        if self.moves.last() == Some(&mv) {
            self.undo();
        }
    }

    fn result(&self) -> Option<GameResult> {
        self.outcome().map(GameResult::from)
    }

    fn key(&self) -> u64 {
        self.heaps.iter().fold(self.side_to_move() as u64, |key, heap| split_mix(key) ^ heap)
    }

    /// Always 0: nothing short of a [`Solver`] tells who stands better.
    fn evaluate(&self) -> i32 {
        0
    }
}
