//! Counting move sequences, to test and time the generator.

use super::sinks::{Counter, Tally};
use crate::cpu;
use crate::xiangqi::{Bitboard, Color, Move, Position};

impl Position {
    /// The number of legal move sequences of `depth` plies, ignoring repetition and the move limit.
    ///
    /// It uses one thread and no hash table. The time grows about fortyfold with each ply.
    ///
    /// ```
    /// assert_eq!(qipan::xiangqi::Position::new().perft(3), 79_666);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_move_count() as u64,
            2 => self.count_replies(),
            _ => self.legal_moves().iter().map(|&mv| self.child(mv).perft(depth - 1)).sum(),
        }
    }

    /// Each legal move with its share of [`perft(depth)`](Position::perft), counted as the iterator
    /// reaches it. Depth 0 has no moves.
    pub fn divide(&self, depth: u8) -> impl Iterator<Item = (Move, u64)> + use<> {
        let position = *self;
        let moves = position.legal_moves().into_iter().filter(move |_| depth > 0);
        moves.map(move |mv| (mv, position.child(mv).perft(depth - 1)))
    }

    fn count_replies(&self) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = cpu::Vbmi2::detect() {
            return proof.run(
                #[inline(always)]
                || self.count_replies_with(super::avx512::Counter::new(proof)),
            );
        }
        cpu::tuned(
            #[inline(always)]
            || self.count_replies_with(Counter(0)),
        )
    }

    #[inline(always)]
    fn count_replies_with(&self, counter: impl Tally + Copy) -> u64 {
        let moves = self.legal_moves();
        match self.side_to_move() {
            Color::Red => self.count_replies_by(Color::Black, &moves, counter),
            Color::Black => self.count_replies_by(Color::Red, &moves, counter),
        }
    }

    #[inline(always)]
    fn count_replies_by(&self, replier: Color, moves: &[Move], counter: impl Tally + Copy) -> u64 {
        let mut total = 0;
        for &mv in moves {
            let mut child = self.passed();
            child.finish_move(mv);
            total += child.tally_as(replier, Bitboard::FULL, counter) as u64;
        }
        total
    }
}
