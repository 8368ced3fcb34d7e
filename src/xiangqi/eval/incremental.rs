//! The evaluation along a line of play, for a search outside this crate.

use std::fmt;

use super::network::ALWAYS;
use super::{Evaluator, Tracker};
use crate::search::score::MAX_PLY;
use crate::xiangqi::{IllegalMove, Move, Piece, Position};

/// A line of positions, whose scores are worked out from those before them.
///
/// They equal those of [`Evaluator::evaluate`], and come several times as fast.
///
/// ```
/// use qipan::xiangqi::{Evaluator, Position};
///
/// let mut line = Evaluator::default().incremental(&Position::new());
/// line.play("h2e2".parse()?)?;
/// assert_eq!(line.evaluate(), line.position().evaluate());
/// line.undo();
/// assert_eq!(line.position(), &Position::new());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct IncrementalEvaluator {
    tracker: Tracker,
    positions: Vec<Position>,
    /// The place in `positions` of the tracker's ply 0, which moves on in a very long line.
    root: usize,
}

impl Evaluator {
    /// A line that begins at `position`.
    pub fn incremental(&self, position: &Position) -> IncrementalEvaluator {
        let mut tracker = Tracker::new(self);
        tracker.begin(position);
        IncrementalEvaluator { tracker, positions: vec![*position], root: 0 }
    }
}

impl IncrementalEvaluator {
    /// The last position of the line.
    pub fn position(&self) -> &Position {
        &self.positions[self.last()]
    }

    /// Its static score for the side to move.
    pub fn evaluate(&mut self) -> i32 {
        let last = self.last();
        self.tracker.evaluate(&self.positions[last], last - self.root, ALWAYS)
    }

    /// Adds `mv` to the line. An illegal move leaves it as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let victim = self.position().piece_at(mv.to());
        self.push(self.position().after(mv)?, Some((mv, victim)));
        Ok(())
    }

    /// Adds a null move to the line, unless the side to move is in check. Returns whether it did.
    pub fn play_null_move(&mut self) -> bool {
        self.position().after_null_move().map(|passed| self.push(passed, None)).is_some()
    }

    /// Takes back the last move or null move. Returns false at the start.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.last() > 0 && self.positions.pop().is_some();
        if self.last() < self.root {
            self.begin_here();
        }
        is_undone
    }

    fn push(&mut self, position: Position, played: Option<(Move, Option<Piece>)>) {
        self.positions.push(position);
        match self.last() - self.root {
            ply @ ..=MAX_PLY => self.tracker.enter(&position, ply, played),
            _ => self.begin_here(),
        }
    }

    fn begin_here(&mut self) {
        self.root = self.last();
        self.tracker.begin(&self.positions[self.root]);
    }

    fn last(&self) -> usize {
        self.positions.len() - 1
    }
}

impl fmt::Debug for IncrementalEvaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IncrementalEvaluator").field(self.position()).finish()
    }
}
