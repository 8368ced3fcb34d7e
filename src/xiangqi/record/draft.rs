//! A game being read, and the branches that had to be cut from it.

use super::{Cause, Editor, Place, ReadError, Record};
use crate::xiangqi::{Move, NotationError};

const MOST_LISTED_FAULTS: usize = 100;

pub(super) struct Draft {
    pub editor: Editor,
    main_line_fault: Option<ReadError>,
    variation_faults: Vec<ReadError>,
    cut_variations: usize,
}

impl Draft {
    pub fn new(record: Record) -> Draft {
        let editor = record.edit();
        Draft { editor, main_line_fault: None, variation_faults: Vec::new(), cut_variations: 0 }
    }

    /// Adds a move that a file gives as two points, after `ply` moves of the current path. `None` is
    /// off the board. Returns false if the move is cut, or lies in a branch that was.
    pub fn add(&mut self, ply: usize, mv: Option<Move>, place: Place) -> Result<bool, ReadError> {
        // A cut leaves the editor before the bad move, short of everything under it.
        if ply > self.editor.ply() {
            return Ok(false);
        }
        self.editor.back_to(ply);
        // An alternative to a bad move of the main line would pass for the game as it was played.
        if self.main_line_fault.is_some() && !self.editor.would_branch() {
            return Ok(false);
        }
        let cause = match mv.map(|mv| (mv, self.editor.position().after(mv))) {
            Some((mv, Ok(_))) => {
                let added = self.editor.add_read(mv).map(|()| true);
                return added
                    .map_err(|e| ReadError::of_move(place, e, &mv.to_string(), &self.editor));
            }
            Some((_, Err(why))) => Cause::Move(NotationError::Illegal(why)),
            None => Cause::OffBoard,
        };
        let text = mv.map_or("?".to_owned(), |mv| mv.to_string());
        self.cut(ReadError::of_move(place, cause, &text, &self.editor));
        Ok(false)
    }

    /// Notes that the move due at the editor's place is left out.
    pub fn cut(&mut self, fault: ReadError) {
        if self.editor.would_branch() {
            self.cut_variation(fault);
        } else {
            self.main_line_fault.get_or_insert(fault);
        }
    }

    pub fn cut_variation(&mut self, fault: ReadError) {
        self.cut_variations += 1;
        if self.variation_faults.len() < MOST_LISTED_FAULTS {
            self.variation_faults.push(fault);
        }
    }

    /// `ending` is why reading stopped. The error is the fault that cost the most.
    pub fn finish(self, ending: Result<(), ReadError>) -> Result<Record, ReadError> {
        let (record, mut others, mut count) =
            (self.editor.finish(), self.variation_faults, self.cut_variations);
        let error = match (self.main_line_fault, ending) {
            (Some(error), Err(later)) => {
                others.truncate(MOST_LISTED_FAULTS - 1);
                others.push(later);
                count += 1;
                error
            }
            (Some(error), Ok(())) | (None, Err(error)) => error,
            (None, Ok(())) if others.is_empty() => return Ok(record),
            (None, Ok(())) => {
                count -= 1;
                others.remove(0).sparing_main_line()
            }
        };
        Err(error.with_others(others, count).with_partial(record))
    }
}
