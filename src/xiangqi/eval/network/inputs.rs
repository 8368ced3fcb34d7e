//! What the network sees of a position. Inputs are numbered as Red sees them.

use crate::xiangqi::eval::placing::{PLACINGS, Placing};
use crate::xiangqi::{Color, Move, Piece, Position, Role, Square};

/// By role, the first of a side's inputs for "at least one", "at least two" and so on.
const FIRST_COUNT: [usize; 7] = [0, 5, 7, 9, 11, 13, 15];
const COUNTS: usize = FIRST_COUNT[6];
/// Input 0 is always on. Then come the placings, and then each side's counts.
pub const INPUTS: usize = PLACINGS + 2 * COUNTS;
/// The output layers, of which the two sides' officers choose one.
pub const BUCKETS: usize = 16;

/// The number of each input as Black sees it, with the colours and the ranks turned round.
pub static OPPOSITE: [u16; INPUTS] = {
    let mut table = [0; INPUTS];
    let mut index = 0;
    while index < 7 * 90 {
        let (role, square) = (Role::ALL[index / 90], Square::ALL[index % 90]);
        let red = Placing::new(Color::Red, role, square).index();
        let black = Placing::new(Color::Black, role, square.flipped()).index();
        (table[red], table[black]) = (black as u16, red as u16);
        if index < 2 * COUNTS {
            table[PLACINGS + index] = (PLACINGS + (index + COUNTS) % (2 * COUNTS)) as u16;
        }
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

/// The inputs that a move switches. The default, for a pass, has no effect.
#[derive(Clone, Copy, Default)]
pub struct Change {
    /// Where the piece arrives.
    pub on: u16,
    /// Where it left.
    pub off: u16,
    /// The victim's placing and count, which also go off, or zeros.
    pub captured: [u16; 2],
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
        Change { on: input(mv.to()), off: input(mv.from()), captured }
    }
}

/// The output layer for `position`.
#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    let mover = position.side_to_move();
    4 * force_class(position, mover) + force_class(position, !mover)
}

#[inline(always)]
fn force_class(position: &Position, color: Color) -> usize {
    (position.force(position.by_color(color)) as usize / 2).min(3)
}
