//! A game being read, and the branches that had to be cut from it.

use super::{Cause, Editor, MAX_MOVES, MAX_PLIES, Place, ReadError, Record};
use crate::gomoku::Move;

pub(super) struct Draft {
    pub editor: Editor,
    /// The moves that the file has on its current line. Under a cut, the editor has fewer.
    ply: usize,
    main_line_fault: Option<ReadError>,
    variation_fault: Option<ReadError>,
    faults: usize,
}

impl Draft {
    pub fn new(record: Record) -> Draft {
        let editor = record.edit();
        Draft { editor, ply: 0, main_line_fault: None, variation_fault: None, faults: 0 }
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn back_to(&mut self, ply: usize) {
        self.ply = ply;
        self.editor.back_to(ply);
    }

    /// The editor, unless the file's current place was cut.
    pub fn here(&mut self) -> Option<&mut Editor> {
        (self.ply == self.editor.ply()).then_some(&mut self.editor)
    }

    /// Goes on with `mv`, or cuts the line here if it is bad. An error ends the reading.
    pub fn add(&mut self, mv: Result<Move, Cause>, place: Place) -> Result<(), ReadError> {
        let is_cut = self.here().is_none();
        self.ply += 1;
        let branches = self.editor.would_branch();
        // An alternative to a bad move of the main line would pass for the game as it was played.
        if is_cut || (self.main_line_fault.is_some() && !branches) {
            return Ok(());
        } else if self.editor.record.tree.move_count() >= MAX_MOVES {
            return Err(ReadError::new(place, Cause::TooManyMoves));
        }
        let mv = if self.ply > MAX_PLIES { Err(Cause::TooLong) } else { mv };
        if let Err(cause) = mv.and_then(|mv| self.editor.add(mv).map_err(Cause::Move)) {
            let mut fault = ReadError::new(place, cause);
            (fault.0.ply, fault.0.is_in_variation) = (Some(self.ply), branches);
            let first =
                if branches { &mut self.variation_fault } else { &mut self.main_line_fault };
            first.get_or_insert(fault);
            self.faults += 1;
        }
        Ok(())
    }

    /// `ending` is why reading stopped.
    pub fn finish(self, ending: Result<(), ReadError>) -> Result<Record, ReadError> {
        let (record, faults) = (self.editor.finish(), self.faults + usize::from(ending.is_err()));
        let worst = self.main_line_fault.or(ending.err());
        let spares_main_line = worst.is_none();
        let Some(mut error) = worst.or(self.variation_fault) else { return Ok(record) };
        (error.0.partial, error.0.spares_main_line) = (Some(record), spares_main_line);
        error.0.other_faults = faults - 1;
        Err(error)
    }
}
