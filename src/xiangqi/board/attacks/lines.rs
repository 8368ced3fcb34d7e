//! Chariots and cannons: one look-up for the rank and one for the file.

use std::ops::{BitAnd, BitOr};

use crate::xiangqi::{Bitboard, Square};

/// For a place on a line of ten points and the occupied points of that line, a set of points.
/// Ranks have nine points and share the tables: `files` ignores the tenth. The sets are doubled,
/// since an address can scale an index by 8 but not by 16.
type LineTable = [u16; 10 * 1024];

#[derive(Clone, Copy)]
enum Reach {
    /// Up to and including the first piece.
    Slide,
    /// Short of the first piece, and the second piece.
    CannonMove,
    /// Past the first piece, up to and including the second.
    CannonAttack,
}

const fn line_table(reach: Reach) -> LineTable {
    let mut table = [0; 10 * 1024];
    let mut index = 0;
    while index < 10 * 1024 {
        let (place, occupied) = (index / 1024, (index % 1024) as u16);
        let above = ray(occupied >> (place + 1), reach) << (place + 1);
        let below = ray(occupied.reverse_bits().unbounded_shr(16 - place as u32), reach);
        let below = below.reverse_bits().unbounded_shr(16 - place as u32);
        table[index] = 2 * ((above | below) & 0x3ff);
        index += 1;
    }
    table
}

/// The reach along a ray whose nearest point is bit 0.
const fn ray(occupied: u16, reach: Reach) -> u16 {
    let to_first = occupied ^ occupied.wrapping_sub(1);
    let rest = occupied & !to_first;
    let to_second = rest ^ rest.wrapping_sub(1);
    match reach {
        Reach::Slide => to_first,
        Reach::CannonMove => (to_first & !occupied) | (to_second & rest),
        Reach::CannonAttack => to_second & !to_first,
    }
}

/// The file and the rank through a square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Cross {
    whole: [Bitboard; 2],
    /// Where the part of a `LineTable` for its place on each of them starts.
    starts: [usize; 2],
    coordinates: [u8; 2],
}

/// Kept together so that one base register reaches them all.
#[repr(C, align(64))]
struct Tables {
    /// The whole ranks, or files, that a set of points names.
    ranks: [Bitboard; 1024],
    files: [Bitboard; 1024],
    crosses: [Cross; 90],
    slide: LineTable,
    cannon_move: LineTable,
    cannon_attack: LineTable,
}

static TABLES: Tables = {
    let mut tables = Tables {
        ranks: [Bitboard::EMPTY; 1024],
        files: [Bitboard::EMPTY; 1024],
        crosses: [Cross { whole: [Bitboard::EMPTY; 2], starts: [0; 2], coordinates: [0; 2] }; 90],
        slide: line_table(Reach::Slide),
        cannon_move: line_table(Reach::CannonMove),
        cannon_attack: line_table(Reach::CannonAttack),
    };
    let mut points = 0;
    while points < 1024 {
        tables.ranks[points] = Bitboard::grid(u16::MAX, points as u16);
        tables.files[points] = Bitboard::grid(points as u16, u16::MAX);
        points += 1;
    }
    let mut index = 0;
    while index < 90 {
        let (file, rank) = (index % 9, index / 9);
        tables.crosses[index] = Cross {
            whole: [tables.files[1 << file], tables.ranks[1 << rank]],
            starts: [1024 * rank, 1024 * file],
            coordinates: [file as u8, rank as u8],
        };
        index += 1;
    }
    tables
};

/// The file and the rank, quicker than by division.
#[inline(always)]
#[allow(unsafe_code)]
fn coordinates(square: Square) -> (usize, usize) {
    let [file, rank] = TABLES.crosses[square.index()].coordinates;
    // SAFETY: the table holds `index % 9` and `index / 9` for indices below 90.
    unsafe { std::hint::assert_unchecked(file < 9 && rank < 10) };
    (file.into(), rank.into())
}

/// The member of `sets` that `table` names for a line with `occupied` points. `start` is from a `Cross`.
#[inline(always)]
#[allow(unsafe_code)]
fn along(sets: &[Bitboard; 1024], table: &LineTable, start: usize, occupied: u16) -> Bitboard {
    // SAFETY: `Lines` sets only the ten bits of coordinates, and `line_table` masks its entries.
    unsafe {
        let doubled = *table.get_unchecked(start + usize::from(occupied));
        *sets.as_ptr().byte_add(usize::from(doubled) * size_of::<Bitboard>() / 2)
    }
}

pub(crate) trait Set: From<Bitboard> + BitAnd<Output = Self> + BitOr<Output = Self> {}

impl<S: From<Bitboard> + BitAnd<Output = S> + BitOr<Output = S>> Set for S {}

/// The occupied points of each file and each rank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lines {
    files: [u16; 9],
    ranks: [u16; 10],
}

impl Lines {
    pub const EMPTY: Lines = Lines { files: [0; 9], ranks: [0; 10] };

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        let (file, rank) = coordinates(square);
        self.files[file] ^= 1 << rank;
        self.ranks[rank] ^= 1 << file;
    }

    /// Where a chariot on `square` moves or captures, pieces of either colour included.
    #[inline(always)]
    pub fn chariot<S: Set>(&self, square: Square) -> S {
        self.look_up(&TABLES.slide, square)
    }

    /// Where a cannon on `square` moves or captures, pieces of either colour included.
    #[inline(always)]
    pub fn cannon_moves<S: Set>(&self, square: Square) -> S {
        self.look_up(&TABLES.cannon_move, square)
    }

    /// Where a cannon on `square` would capture if a piece stood there.
    #[inline(always)]
    pub fn cannon_attacks(&self, square: Square) -> Bitboard {
        self.look_up(&TABLES.cannon_attack, square)
    }

    /// [`chariot`](Lines::chariot) and [`cannon_attacks`](Lines::cannon_attacks), as any kind of set.
    #[inline(always)]
    pub fn near_and_far<S: Set>(&self, square: Square) -> [S; 2] {
        [self.chariot(square), self.look_up(&TABLES.cannon_attack, square)]
    }

    #[inline(always)]
    fn look_up<S: Set>(&self, table: &LineTable, square: Square) -> S {
        let (file, rank) = coordinates(square);
        let Cross { whole: [whole_file, whole_rank], starts, .. } = TABLES.crosses[square.index()];
        let along_file = along(&TABLES.ranks, table, starts[0], self.files[file]);
        let along_rank = along(&TABLES.files, table, starts[1], self.ranks[rank]);
        (S::from(along_file) & whole_file.into()) | (S::from(along_rank) & whole_rank.into())
    }
}
