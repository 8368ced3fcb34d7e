//! The Zobrist keys of each format, for a position and for its mirror image.

use std::sync::LazyLock;

use super::mirrored;
use crate::xiangqi::board::zobrist;
use crate::xiangqi::{Color, Move, Piece, Position, Role, Square};

/// One constant for each piece on each square, and one for each side's turn.
pub struct Keys {
    pieces: Box<[[u64; 90]; 16]>,
    turns: [u64; 2],
}

/// Those of [`Position::key`].
pub static OWN: LazyLock<Keys> =
    LazyLock::new(|| Keys::new(zobrist::piece_key, [0, zobrist::BLACK_TO_MOVE]));

/// Those of `.obk` and `.pfBook`: five draws each from Microsoft C's `rand`, seeded with 0.
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
pub static OBK: LazyLock<Keys> = LazyLock::new(|| {
    let mut state = 0u32;
    let mut draw = || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(state >> 16 & 0x7fff)
    };
    let constants: Vec<u64> =
        (0..=FOREIGN_KEYS).map(|_| (0..5).fold(0, |key, at| key ^ draw() << (15 * at))).collect();
    Keys::new(|piece, at| constants[foreign_index(piece, at)], [constants[FOREIGN_KEYS], 0])
});

/// ElephantEye's: the last four of each twelve bytes that RC4 makes from a key of zeros.
pub static ELEPHANT_EYE: LazyLock<Keys> = LazyLock::new(|| {
    let mut state: [u8; 256] = std::array::from_fn(|at| at as u8);
    let mut j = 0u8;
    for i in 0..256 {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
    }
    let (mut i, mut j) = (0u8, 0u8);
    let mut byte = |_| {
        i = i.wrapping_add(1);
        j = j.wrapping_add(state[usize::from(i)]);
        state.swap(i.into(), j.into());
        state[usize::from(state[usize::from(i)].wrapping_add(state[usize::from(j)]))]
    };
    let constant = |_| {
        let [.., a, b, c, d]: [u8; 12] = std::array::from_fn(&mut byte);
        u64::from(u32::from_le_bytes([a, b, c, d]))
    };
    let constants: Vec<u64> = (0..=FOREIGN_KEYS).map(constant).collect();
    Keys::new(|piece, at| constants[1 + foreign_index(piece, at)], [0, constants[0]])
});

const FOREIGN_KEYS: usize = 14 * 256;

/// Other programs' boards have 16 columns, with `a9` at `0x33`.
pub fn foreign_code(square: Square) -> u8 {
    16 * (12 - square.rank()) + square.file() + 3
}

pub fn foreign_move([from, to]: [u8; 2]) -> Option<Move> {
    let square = |code: u8| Square::new((code & 15).checked_sub(3)?, 12u8.checked_sub(code >> 4)?);
    Some(Move::new(square(from)?, square(to)?))
}

fn foreign_index(piece: Piece, square: Square) -> usize {
    let role = match piece.role() {
        Role::King => 0,
        Role::Advisor => 1,
        Role::Elephant => 2,
        Role::Horse => 3,
        Role::Chariot => 4,
        Role::Cannon => 5,
        Role::Pawn => 6,
    };
    256 * (7 * piece.color() as usize + role) + usize::from(foreign_code(square))
}

/// The keys of a position as it stands and of its mirror image.
#[derive(Clone, Copy)]
pub struct Images(pub [u64; 2]);

impl Images {
    /// The key that both images are filed under.
    pub fn shared(self) -> u64 {
        self.0[0].min(self.0[1])
    }

    /// Whether that is the mirror image's.
    pub fn is_filed_mirrored(self) -> bool {
        self.0[1] < self.0[0]
    }

    /// A move of the position as it is filed, or a filed one as it is in the position.
    pub fn turn(self, mv: Move) -> Move {
        mirrored(mv, self.is_filed_mirrored())
    }
}

impl Keys {
    fn new(constant: impl Fn(Piece, Square) -> u64, turns: [u64; 2]) -> Keys {
        let mut pieces = Box::new([[0; 90]; 16]);
        for piece in
            Color::ALL.into_iter().flat_map(|own| Role::ALL.map(|role| Piece::new(own, role)))
        {
            pieces[piece.index()] = Square::ALL.map(|square| constant(piece, square));
        }
        Keys { pieces, turns }
    }

    fn toggle(&self, Images([own, mirror]): Images, piece: Option<Piece>, at: Square) -> Images {
        let key = |at: Square| piece.map_or(0, |piece| self.pieces[piece.index()][at.index()]);
        Images([own ^ key(at), mirror ^ key(at.mirrored())])
    }

    pub fn of(&self, position: &Position) -> Images {
        let turn = Images([self.turns[position.side_to_move() as usize]; 2]);
        let squares = position.occupied().into_iter();
        squares.fold(turn, |images, at| self.toggle(images, position.piece_at(at), at))
    }

    /// Each position of a line of legal moves, the last included: its keys, its side to move, and
    /// the move made there.
    pub fn along<'a>(
        &'a self,
        start: &Position,
        mut moves: impl Iterator<Item = Move> + 'a,
    ) -> impl Iterator<Item = (Images, Color, Option<Move>)> + 'a {
        let mut board = Square::ALL.map(|square| start.piece_at(square));
        let first = (self.of(start), start.side_to_move(), moves.next());
        std::iter::successors(
            Some(first),
            move |&(images, mover, mv): &(Images, Color, Option<Move>)| {
                let (from, to) = (mv?.from(), mv?.to());
                let piece = board[from.index()].take();
                let victim = std::mem::replace(&mut board[to.index()], piece);
                let passed = Images(images.0.map(|key| key ^ self.turns[0] ^ self.turns[1]));
                let moved = self.toggle(self.toggle(passed, piece, from), piece, to);
                Some((self.toggle(moved, victim, to), !mover, moves.next()))
            },
        )
    }
}
