//! Moves and positions as the numbers that a network takes and gives.

use super::builder::can_reach;
use crate::xiangqi::{Color, Move, Position, Role, Square};

const NONE: u16 = u16::MAX;

/// Whether some piece can ever make the move.
const fn is_possible(from: Square, to: Square) -> bool {
    const fn links(role: Role, from: Square, to: Square) -> bool {
        (can_reach(Color::Red, role, from) && can_reach(Color::Red, role, to))
            || (can_reach(Color::Black, role, from) && can_reach(Color::Black, role, to))
    }
    match (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (0, 1..) | (1.., 0) | (1, 2) | (2, 1) => true,
        (1, 1) => links(Role::Advisor, from, to),
        (2, 2) => links(Role::Elephant, from, to),
        _ => false,
    }
}

/// The move with each index, and the index of each pair of squares.
static TABLES: ([Move; Move::INDICES], [[u16; 90]; 90]) = {
    let mut moves = [Move::new(Square::A0, Square::A0); Move::INDICES];
    let mut indices = [[NONE; 90]; 90];
    let (mut pair, mut count) = (0, 0);
    while pair < 90 * 90 {
        let (from, to) = (Square::ALL[pair / 90], Square::ALL[pair % 90]);
        if is_possible(from, to) {
            moves[count] = Move::new(from, to);
            indices[pair / 90][pair % 90] = count as u16;
            count += 1;
        }
        pair += 1;
    }
    assert!(count == Move::INDICES);
    (moves, indices)
};

impl Move {
    /// The number of moves that some piece can make in some position: the size of a policy.
    pub const INDICES: usize = 2_086;

    /// The place among those moves, in the order of the from-square and then the to-square. It is
    /// the same in every release. `None` if no piece moves so.
    #[inline]
    pub fn index(self) -> Option<usize> {
        let index = TABLES.1[self.from().index()][self.to().index()];
        (index != NONE).then_some(index.into())
    }

    /// The move with this [`index`](Move::index).
    #[inline]
    pub fn from_index(index: usize) -> Option<Move> {
        TABLES.0.get(index).copied()
    }
}

impl Position {
    /// For each of Red's roles and then Black's, in the order of [`Role::ALL`], a one at the
    /// [`index`](Square::index) of each such piece.
    ///
    /// For the mover's view, take those of the [`flipped`](Position::flipped) position when Black
    /// is to move.
    pub fn planes<T: From<bool> + Copy>(&self) -> [[T; 90]; 14] {
        let mut planes = [[T::from(false); 90]; 14];
        for (piece, square) in self.placed() {
            planes[7 * piece.color() as usize + piece.role() as usize][square.index()] =
                true.into();
        }
        planes
    }
}
