//! A tree stored depth first, as in XQF, CBR and CBF: a move, all that is under it, then its
//! alternative.

use std::borrow::Cow;

use super::draft::Draft;
use super::{Cause, Place, ReadError};
use crate::xiangqi::Move;

pub(super) struct Step<'a> {
    /// `None` if a point is off the board.
    pub mv: Option<Move>,
    pub has_reply: bool,
    pub has_alternative: bool,
    pub comment: Cow<'a, str>,
}

/// The first step is the root, which has a comment and no move.
pub(super) trait Steps<'a> {
    /// Whether the data may end where the first move is due.
    const MAY_LACK_MOVES: bool;

    /// `None` at the end of the data.
    fn next(&mut self) -> Result<Option<Step<'a>>, ReadError>;

    /// Where the next step is.
    fn place(&self) -> Place;

    fn first_move(mut self) -> Option<Move>
    where
        Self: Sized,
    {
        self.next().ok()?.filter(|root| root.has_reply)?;
        self.next().ok()??.mv
    }

    fn read_into(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        let missing = |place, is_first_move: bool| match is_first_move && Self::MAY_LACK_MOVES {
            true => Ok(()),
            false => Err(ReadError::new(place, Cause::Truncated("a move that it promises"))),
        };
        let Some(mut step) = self.next()? else { return missing(self.place(), true) };
        draft.editor.add_comment(&step.comment);
        // The plies at which an alternative is still to come.
        let (mut forks, mut ply) = (Vec::new(), 0);
        loop {
            let is_first_move = ply == 0;
            if !step.has_reply {
                let Some(fork) = forks.pop() else { return Ok(()) };
                ply = fork;
            }
            let place = self.place();
            let Some(next) = self.next()? else { return missing(place, is_first_move) };
            step = next;
            if step.has_alternative {
                forks.push(ply);
            }
            if draft.add(ply, step.mv, place)? {
                draft.editor.add_comment(&step.comment);
            }
            ply += 1;
        }
    }
}
