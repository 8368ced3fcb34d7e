//! Pieces that take one step or leap.

use crate::xiangqi::{Bitboard, Color, Square};

/// Offsets as (files, ranks).
type Offsets = [(i8, i8); 4];

/// In the order of the bits that `blocked_legs` gives.
const ORTHOGONAL: Offsets = [(0, -1), (-1, 0), (0, 1), (1, 0)];
/// In the order of the bits that `blocked_eyes` gives.
const DIAGONAL: Offsets = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

const fn at(square: Square, files: i8, ranks: i8) -> Bitboard {
    match square.offset(files, ranks) {
        Some(target) => Bitboard::of(target),
        None => Bitboard::EMPTY,
    }
}

const fn neighbours(offsets: Offsets) -> [Bitboard; 90] {
    let mut table = [Bitboard::EMPTY; 90];
    let mut index = 0;
    while index < 90 * 4 {
        let (files, ranks) = offsets[index % 4];
        table[index / 4] = table[index / 4].union(at(Square::ALL[index / 4], files, ranks));
        index += 1;
    }
    table
}

#[derive(Clone, Copy)]
enum Leap {
    Horse,
    HorseBackwards,
    Elephant,
}

/// The targets from each square, for each set of blocked neighbours.
const fn leaps(leap: Leap) -> [[Bitboard; 16]; 90] {
    let mut table = [[Bitboard::EMPTY; 16]; 90];
    let mut index = 0;
    while index < 90 * 4 {
        let (square, gate) = (Square::ALL[index / 4], index % 4);
        let (x, y) = if matches!(leap, Leap::Horse) { ORTHOGONAL[gate] } else { DIAGONAL[gate] };
        let targets = match leap {
            Leap::Horse => at(square, 2 * x + y, 2 * y + x).union(at(square, 2 * x - y, 2 * y - x)),
            Leap::HorseBackwards => at(square, 2 * x, y).union(at(square, x, 2 * y)),
            Leap::Elephant => at(square, 2 * x, 2 * y),
        };
        let mut blocked = 0;
        while blocked < 16 {
            if blocked >> gate & 1 == 0 {
                table[index / 4][blocked] = table[index / 4][blocked].union(targets);
            }
            blocked += 1;
        }
        index += 1;
    }
    table
}

/// A pawn's targets, or with `backwards` the squares from which a pawn attacks.
const fn pawn_table(color: Color, backwards: bool) -> [Bitboard; 90] {
    let forward = if matches!(color, Color::Red) != backwards { 1 } else { -1 };
    let mut table = [Bitboard::EMPTY; 90];
    let mut index = 0;
    while index < 90 {
        let square = Square::ALL[index];
        table[index] = at(square, 0, forward);
        if !Bitboard::half(color).contains(square) {
            table[index] = table[index].union(at(square, -1, 0)).union(at(square, 1, 0));
        }
        index += 1;
    }
    table
}

/// Kept together so that one base register reaches them all.
#[repr(C, align(64))]
struct Tables {
    horse: [[Bitboard; 16]; 90],
    horse_origins: [[Bitboard; 16]; 90],
    elephant: [[Bitboard; 16]; 90],
    orthogonal: [Bitboard; 90],
    diagonal: [Bitboard; 90],
    pawn: [[Bitboard; 90]; 2],
    pawn_origins: [[Bitboard; 90]; 2],
}

static TABLES: Tables = Tables {
    horse: leaps(Leap::Horse),
    horse_origins: leaps(Leap::HorseBackwards),
    elephant: leaps(Leap::Elephant),
    orthogonal: neighbours(ORTHOGONAL),
    diagonal: neighbours(DIAGONAL),
    pawn: [pawn_table(Color::Red, false), pawn_table(Color::Black, false)],
    pawn_origins: [pawn_table(Color::Red, true), pawn_table(Color::Black, true)],
};

// A rotation brings the four neighbours to fixed bits and one multiplication gathers them at the
// top. That is as quick as PEXT on two words, and stays quick on processors where PEXT is slow.

#[inline(always)]
fn blocked_legs(square: Square, occupied: Bitboard) -> usize {
    let legs = (occupied & TABLES.orthogonal[square.index()]).folded();
    let at_0_8_10_18 = legs.rotate_right(u32::from(square.bit()) - 9);
    (at_0_8_10_18.wrapping_mul((1 << 60) | (1 << 53) | (1 << 44)) >> 60) as usize
}

#[inline(always)]
fn blocked_eyes(square: Square, occupied: Bitboard) -> usize {
    let eyes = (occupied & TABLES.diagonal[square.index()]).folded();
    let at_0_2_18_20 = eyes.rotate_right(u32::from(square.bit()) - 10);
    (at_0_2_18_20.wrapping_mul((1 << 60) | (1 << 43)) >> 60) as usize
}

#[inline(always)]
pub(crate) fn horse(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.horse[square.index()][blocked_legs(square, occupied)]
}

/// The squares from which a horse attacks `square` on an empty board.
pub(super) const fn horse_origins_unblocked(square: Square) -> Bitboard {
    TABLES.horse_origins[square.index()][0]
}

/// The squares from which a horse attacks `square`.
#[inline(always)]
pub(crate) fn horse_origins(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.horse_origins[square.index()][blocked_eyes(square, occupied)]
}

#[inline(always)]
pub(crate) fn elephant(color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    let home = Bitboard::half(color);
    TABLES.elephant[square.index()][blocked_eyes(square, occupied & home)] & home
}

#[inline(always)]
pub(crate) fn advisor(color: Color, square: Square) -> Bitboard {
    TABLES.diagonal[square.index()] & Bitboard::palace(color)
}

#[inline(always)]
pub(crate) fn king(color: Color, square: Square) -> Bitboard {
    TABLES.orthogonal[square.index()] & Bitboard::palace(color)
}

#[inline(always)]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    TABLES.pawn[color as usize][square.index()]
}

/// The squares from which a pawn of `color` attacks `square`.
#[inline(always)]
pub(crate) const fn pawn_origins(color: Color, square: Square) -> Bitboard {
    TABLES.pawn_origins[color as usize][square.index()]
}
