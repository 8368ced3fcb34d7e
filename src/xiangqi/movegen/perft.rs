//! Counting move sequences, to test and time the generator.

use crate::cpu;
use crate::xiangqi::{Color, Move, Position};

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
            2 => cpu::tuned(
                #[inline(always)]
                || match self.side_to_move() {
                    Color::Red => self.count_replies(Color::Black),
                    Color::Black => self.count_replies(Color::Red),
                },
            ),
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

    #[inline(always)]
    fn count_replies(&self, replier: Color) -> u64 {
        let mut total = 0;
        for &mv in &self.legal_moves() {
            let mut child = self.passed();
            child.finish_move(mv);
            total += u64::from(child.count_moves(replier));
        }
        total
    }
}
