//! The sinks that count and list moves, on any processor.

use std::mem::MaybeUninit;

use super::Sink;
use crate::xiangqi::board::moves::{MAX_MOVES, Slots};
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::{Bitboard, Color, Move, Role, Square};

/// A sink that knows how many moves it has had.
pub(super) trait Tally: Sink {
    fn total(self) -> usize;
}

#[derive(Clone, Copy)]
pub(super) struct Counter(pub u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Plane) {
        self.0 += targets.squares().len();
    }

    #[inline(always)]
    fn guard(&mut self, _: Role, _: Color, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }
}

impl Tally for Counter {
    #[inline(always)]
    fn total(self) -> usize {
        self.0 as usize
    }
}

/// Holds the length apart from the list, so that it stays in a register.
pub(super) struct Lister<'a> {
    pub slots: &'a mut Slots,
    pub len: usize,
}

impl Lister<'_> {
    #[inline(always)]
    fn extend(&mut self, targets: Bitboard, origin: impl Fn(Square) -> Square) {
        for color in Color::ALL {
            for to in targets.in_half(color) {
                self.slots[self.len % MAX_MOVES] = MaybeUninit::new(Move::new(origin(to), to));
                self.len += 1;
            }
        }
    }
}

impl Sink for Lister<'_> {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Plane) {
        self.extend(targets.squares(), |_| from);
    }

    #[inline(always)]
    fn guard(&mut self, _: Role, _: Color, from: Square, targets: Bitboard) {
        self.extend(targets, |_| from);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        let origin = |to: Square| Square::from_index(to.index().wrapping_sub(step as usize));
        self.extend(targets, |to| origin(to).unwrap_or(to));
    }
}

impl Tally for Lister<'_> {
    #[inline(always)]
    fn total(self) -> usize {
        self.len
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::split_mix;
    use crate::xiangqi::{MoveList, Position};

    #[allow(unsafe_code)]
    fn listed(position: &Position) -> MoveList {
        let mut list = MaybeUninit::uninit();
        let fill = |slots: &mut Slots| position.tally(Bitboard::FULL, Lister { slots, len: 0 });
        // SAFETY: the lister writes each move that it counts.
        unsafe {
            MoveList::write(&mut list, fill);
            list.assume_init()
        }
    }

    #[test]
    fn this_processors_sinks_agree_with_the_portable_ones() {
        for seed in 0..100 {
            let mut position = Position::new();
            for ply in 0..200 {
                let moves = listed(&position);
                assert_eq!(position.legal_moves()[..], moves[..], "{position}");
                let count = |mv: &Move| position.child(*mv).tally(Bitboard::FULL, Counter(0));
                assert_eq!(position.perft(2), moves.iter().map(count).sum::<usize>() as u64);
                let choice = split_mix(1_000 * seed + ply) as usize;
                let Some(index) = choice.checked_rem(moves.len()) else { break };
                position = position.child(moves[index]);
            }
        }
    }
}
