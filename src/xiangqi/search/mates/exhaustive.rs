//! A search of every move, for whether there is any mate within a few.

use crate::hash::split_mix;
use crate::search::table::{Bound, Entry};
use crate::search::{Context, MAX_DEPTH};
use crate::xiangqi::rules::history::Step;
use crate::xiangqi::{Move, Position};

/// The table cannot hold a greater distance.
const LONGEST: u32 = MAX_DEPTH;

/// The effort has run out.
pub struct Paused;

/// A position, and how near the move limit is.
#[derive(Clone, Copy)]
struct Place {
    position: Position,
    step: Step,
}

impl Place {
    fn after(&self, mv: Move) -> Place {
        let position = self.position.child(mv);
        Place { position, step: self.step.next(mv, &position, position.is_check()) }
    }
}

pub struct Exhaustive<'a, 'b> {
    pub context: &'a mut Context<'b>,
    /// The node count at which to give up for now. The table lets a later search catch up.
    pub pause_at: u64,
    /// The keys that have stood twice in the game.
    pub repeated: &'a [u64],
    pub move_limit: i32,
}

impl Exhaustive<'_, '_> {
    /// A quickest mate within `moves` that starts with one of `first_moves`, against the defence
    /// that lasts longest.
    pub fn line(
        &mut self,
        (position, step): (Position, Step),
        first_moves: &[Move],
        moves: u32,
    ) -> Result<Option<Vec<Move>>, Paused> {
        let mut place = Place { position, step };
        let Some(mut mate) = self.quickest(&place, first_moves, moves.min(LONGEST))? else {
            return if moves <= LONGEST || position.is_dead() { Ok(None) } else { Err(Paused) };
        };
        let mut line = Vec::new();
        loop {
            let (moves, mv) = mate;
            line.push(mv);
            place = place.after(mv);
            let mut longest: Option<(Move, (u32, Move))> = None;
            for reply in place.position.legal_moves() {
                let next = place.after(reply);
                let found = self.quickest(&next, &next.position.legal_moves(), moves - 1)?;
                let found = found.ok_or(Paused)?;
                if longest.is_none_or(|(_, so_far)| found.0 > so_far.0) {
                    longest = Some((reply, found));
                }
            }
            let Some((reply, found)) = longest else { return Ok(Some(line)) };
            line.push(reply);
            (place, mate) = (place.after(reply), found);
        }
    }

    fn quickest(
        &mut self,
        place: &Place,
        first_moves: &[Move],
        most: u32,
    ) -> Result<Option<(u32, Move)>, Paused> {
        for moves in 1..=most {
            if let Some(mv) = self.mating_move(place, first_moves, moves)? {
                return Ok(Some((moves, mv)));
            }
        }
        Ok(None)
    }

    fn mating_move(
        &mut self,
        place: &Place,
        candidates: &[Move],
        moves: u32,
    ) -> Result<Option<Move>, Paused> {
        let mut escape = None;
        for checks in [true, false] {
            for &mv in candidates.iter().filter(|&&mv| place.position.gives_check(mv) == checks) {
                self.count()?;
                if self.is_mated(&place.after(mv), moves - 1, &mut escape)? {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    /// Whether every reply is mated within `moves`. `escape` is the one that last was not.
    fn is_mated(
        &mut self,
        place: &Place,
        moves: u32,
        escape: &mut Option<Move>,
    ) -> Result<bool, Paused> {
        if moves == 0 || self.is_over(place) {
            return Ok(place.position.legal_move_count() == 0);
        }
        let mut replies = place.position.legal_moves();
        replies.sort_unstable_by_key(|&reply| {
            (Some(reply) != *escape, std::cmp::Reverse(place.position.gain(reply)))
        });
        for reply in replies {
            self.count()?;
            if !self.mates(&place.after(reply), moves)? {
                *escape = Some(reply);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn mates(&mut self, place: &Place, moves: u32) -> Result<bool, Paused> {
        if self.is_over(place) {
            return Ok(false);
        }
        let (key, depth) = (self.key(place, moves), moves as i32);
        match self.context.table.probe(key, 0) {
            Some(entry) if entry.bound == Bound::Lower && entry.depth <= depth => return Ok(true),
            Some(entry) if entry.bound == Bound::Upper && entry.depth >= depth => return Ok(false),
            _ => {}
        }
        let mates = self.mating_move(place, &place.position.legal_moves(), moves)?.is_some();
        let bound = if mates { Bound::Lower } else { Bound::Upper };
        let entry = Entry { mv: 0, score: 0, eval: 0, depth, bound, was_pv: false };
        self.context.table.store(key, 0, entry);
        Ok(mates)
    }

    fn plies_left(&self, place: &Place) -> i32 {
        self.move_limit - i32::from(place.step.counted_plies)
    }

    fn is_over(&self, place: &Place) -> bool {
        self.plies_left(place) <= 0
            || place.position.is_dead()
            || self.repeated.contains(&place.step.key)
    }

    /// Apart from the ordinary search's keys, and from those of other histories.
    fn key(&self, place: &Place, moves: u32) -> u64 {
        let is_limit_near = self.plies_left(place) < 2 * moves as i32;
        let limit = if is_limit_near { place.step.count_key(self.move_limit) } else { 0 };
        place.step.key ^ split_mix(self.repeated.iter().fold(limit, |all, key| all ^ key))
    }

    fn count(&mut self) -> Result<(), Paused> {
        let may_go_on = self.context.nodes < self.pause_at && self.context.enter_node(0);
        may_go_on.then_some(()).ok_or(Paused)
    }
}
