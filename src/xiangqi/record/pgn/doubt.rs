//! Settling a move with several meanings by the moves that follow it.

use std::collections::VecDeque;

use super::movetext::Item;
use crate::xiangqi::notation::{Dialect, Reading};
use crate::xiangqi::record::Place;
use crate::xiangqi::{Move, NotationError, Position};

/// The most items that are held back.
const WINDOW: usize = 1 << 16;
/// The most plies that are asked about one move.
const HORIZON: usize = 400;
/// Doubts within doubts multiply, so the work is rationed to keep it linear in the text.
const STEPS_PER_ITEM: usize = 64;
/// Short of the game's end, this many legal replies show that ranks count from 1.
const CONVINCING_REPLIES: usize = 3;

pub(super) type Readings = (Reading, Option<Reading>);

/// Whether the usual reading cannot be taken as it is.
#[inline]
pub(super) fn is_doubtful((usual, other): &Readings) -> bool {
    meanings(usual).len() > 1 || other.as_ref().is_some_and(|other| !meanings(other).is_empty())
}

#[inline]
fn meanings(reading: &Reading) -> &[Move] {
    match &reading.mv {
        Ok(mv) => std::slice::from_ref(mv),
        Err(NotationError::Ambiguous { candidates }) => candidates,
        Err(_) => &[],
    }
}

/// The text from a game's first doubtful move on.
#[derive(Default)]
pub(super) struct Backlog {
    pub items: VecDeque<(Item<'static>, Place)>,
    steps_left: usize,
}

impl Backlog {
    /// Returns whether the first item has now waited long enough.
    pub fn push(&mut self, item: Item<'_>, place: Place) -> bool {
        self.items.push_back((item.into_owned(), place));
        self.steps_left += STEPS_PER_ITEM;
        self.items.len() > WINDOW
    }

    /// The reading of the move just before the backlog that lets its line go on the longest.
    /// Between dialects a tie goes to the usual one; within one the move stays ambiguous.
    pub fn settle(&mut self, position: &Position, (mut usual, other): Readings) -> Reading {
        let mut jury = Jury { line: Vec::new(), steps_left: &mut self.steps_left };
        jury.gather(self.items.iter().map(|(item, _)| item));
        let usual_reach = jury.narrow(position, &mut usual);
        let Some(mut other) = other else { return usual };
        let needed = match other.dialect.first_rank == usual.dialect.first_rank {
            true => 0,
            false => CONVINCING_REPLIES.min(jury.line.len()),
        };
        let reach = jury.narrow(position, &mut other);
        if reach > usual_reach && reach >= Some(needed) { other } else { usual }
    }
}

struct Jury<'a> {
    /// The moves after the doubtful one, without their variations.
    line: Vec<&'a str>,
    steps_left: &'a mut usize,
}

impl<'a> Jury<'a> {
    fn step(&mut self) -> Option<()> {
        *self.steps_left = self.steps_left.checked_sub(1)?;
        Some(())
    }

    fn gather(&mut self, items: impl Iterator<Item = &'a Item<'static>>) {
        let mut depth = 0;
        for item in items {
            match item {
                _ if self.line.len() == HORIZON || self.step().is_none() => return,
                Item::CloseVariation if depth == 0 => return,
                Item::CloseVariation => depth -= 1,
                Item::OpenVariation => depth += 1,
                Item::Move(text) if depth == 0 => self.line.push(text),
                _ => {}
            }
        }
    }

    /// Keeps of `reading` the meaning that outlasts the others, if one does, and returns how long
    /// the best lasts. `None` if it has no meaning, or the steps run out.
    fn narrow(&mut self, position: &Position, reading: &mut Reading) -> Option<usize> {
        let rated = meanings(reading)
            .iter()
            .map(|&mv| Some((self.reach(position.after(mv).ok()?, reading.dialect)?, mv)));
        let mut rated: Vec<_> = rated.collect::<Option<_>>()?;
        rated.sort_by_key(|&(reach, _)| reach);
        let (best, mv) = rated.pop()?;
        if rated.last().is_none_or(|&(second, _)| second < best) {
            reading.mv = Ok(mv);
        }
        Some(best)
    }

    /// How many moves of the line can be played, each in whichever meaning serves best.
    fn reach(&mut self, position: Position, dialect: Dialect) -> Option<usize> {
        let (mut untried, mut reach) = (vec![(0, position, dialect)], 0);
        while let Some((played, position, dialect)) = untried.pop() {
            reach = reach.max(played);
            let Some(&text) = self.line.get(played) else { break };
            self.step()?;
            let (usual, other) = dialect.read(&position, text);
            for reading in other.iter().chain([&usual]) {
                let next = meanings(reading).iter().filter_map(|&mv| position.after(mv).ok());
                untried.extend(next.map(|position| (played + 1, position, reading.dialect)));
            }
        }
        Some(reach)
    }
}
