//! What the network sees of a position. Inputs are numbered as Red sees them.

use arrayvec::ArrayVec;

use crate::xiangqi::eval::placing::{PLACINGS, Placing};
use crate::xiangqi::{Bitboard, Color, Move, Piece, Position, Role, Square};

/// By role, the first of a side's inputs for "at least one", "at least two" and so on.
const FIRST_COUNT: [usize; 7] = [0, 5, 7, 9, 11, 13, 15];
const COUNTS: usize = FIRST_COUNT[6];
/// Input 0 is always on. Then come the placings, and then each side's counts.
pub const INPUTS: usize = PLACINGS + 2 * COUNTS;

/// The number of each input as Red sees it and as Black does, with the colours and the ranks turned
/// round. Then the same two, mirrored.
pub static SEEN: [[u16; INPUTS]; 4] = {
    let mut table = [[0; INPUTS]; 4];
    let mut index = 0;
    while index < 4 * 14 * 90 {
        let (orientation, color) = (index / (14 * 90), index / (7 * 90) % 2);
        let (role, square) = (Role::ALL[index / 90 % 7], Square::ALL[index % 90]);
        let turned = if orientation % 2 == 1 { square.flipped() } else { square };
        let turned = if orientation >= 2 { turned.mirrored() } else { turned };
        let seen_color = color ^ (orientation % 2);
        table[orientation][Placing::new(Color::ALL[color], role, square).index()] =
            Placing::new(Color::ALL[seen_color], role, turned).index() as u16;
        let count = index % COUNTS;
        table[orientation][PLACINGS + COUNTS * color + count] =
            (PLACINGS + COUNTS * seen_color + count) as u16;
        index += 1;
    }
    table
};

/// The input of a piece on a square, or 0 if it cannot stand there.
#[inline(always)]
pub fn placing_input(piece: Piece, square: Square) -> u16 {
    Placing::of_piece(Some(piece), square).index() as u16
}

/// The input that is on while there are more than `others` of `piece`, which is no king.
#[inline(always)]
fn count_input(piece: Piece, others: usize) -> u16 {
    (PLACINGS + COUNTS * piece.color() as usize + FIRST_COUNT[piece.role() as usize] + others)
        as u16
}

/// The inputs that are on.
pub fn inputs(position: &Position) -> impl Iterator<Item = u16> {
    let mut seen = [0; 16];
    let pieces =
        position.occupied().into_iter().filter_map(|at| Some((position.piece_at(at)?, at)));
    let of_pieces = pieces.flat_map(move |(piece, square)| {
        seen[piece.index()] += 1;
        let count =
            (piece.role() != Role::King).then(|| count_input(piece, seen[piece.index()] - 1));
        std::iter::once(placing_input(piece, square)).chain(count)
    });
    std::iter::once(0).chain(of_pieces)
}

/// The squares of each kind of piece. The default is an empty board.
#[derive(Clone, Default)]
pub struct Census([[Bitboard; 7]; 2]);

impl Census {
    /// Becomes that of `position`. Returns the inputs that differ, and whether each is now on.
    #[inline(always)]
    pub fn update(
        &mut self,
        position: &Position,
    ) -> ArrayVec<(u16, bool), { 2 * 32 + 2 * COUNTS }> {
        let mut switched = ArrayVec::new();
        for (color, kinds) in Color::ALL.into_iter().zip(&mut self.0) {
            for (role, squares) in Role::ALL.into_iter().zip(kinds) {
                let (piece, now) = (Piece::new(color, role), position.pieces(color, role));
                let before = std::mem::replace(squares, now);
                for square in before ^ now {
                    switched.push((placing_input(piece, square), now.contains(square)));
                }
                let (had, has) = (before.len() as usize, now.len() as usize);
                for others in (had.min(has)..had.max(has)).filter(|_| role != Role::King) {
                    switched.push((count_input(piece, others), has > had));
                }
            }
        }
        switched
    }
}

/// The inputs that a move switches. The default, for a pass, has no effect.
#[derive(Clone, Copy, Default)]
pub struct Change {
    /// Where the piece arrives.
    pub on: u16,
    /// Where it left.
    pub off: u16,
    /// The victim's placing and count, which also go off, or zeros.
    pub captured: [u16; 2],
    moves_king: bool,
}

impl Change {
    /// For `mv`, which captured `victim` and led to `position`.
    #[inline(always)]
    pub fn new(position: &Position, mv: Move, victim: Option<Piece>) -> Change {
        let input = |square| Placing::of_piece(position.piece_at(mv.to()), square).index() as u16;
        let captured = match victim {
            Some(victim) => {
                let others = position.pieces(victim.color(), victim.role()).len() as usize;
                [placing_input(victim, mv.to()), count_input(victim, others)]
            }
            None => [0; 2],
        };
        let moves_king = position.king(!position.side_to_move()) == mv.to();
        Change { on: input(mv.to()), off: input(mv.from()), captured, moves_king }
    }

    /// Whether it is sure to leave each side's [`View`](super::View) as it was.
    #[inline(always)]
    pub(super) fn keeps_views(self) -> bool {
        !self.moves_king && self.captured[0] == 0
    }
}

/// The output layer for `position`.
#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    let mover = position.side_to_move();
    4 * force_class(position, mover) + force_class(position, !mover)
}

/// The [`bucket`] of the same pieces with the other side to move.
#[inline(always)]
pub(super) fn turned(bucket: usize) -> usize {
    bucket % 4 * 4 + bucket / 4 % 4
}

#[inline(always)]
pub(super) fn force_class(position: &Position, color: Color) -> usize {
    (position.force(position.by_color(color)) as usize / 2).min(3)
}
