//! The 81 placings of the two kings, handled all at once.
//!
//! A *row* is a placing of every other piece, and a *lane* is a placing of the kings. Kings are in
//! every table and are never taken, so lanes mean the same before and after any move.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::xiangqi::{Color, Square};

pub(super) const LANES: usize = 81;

/// A set of lanes. Lane `9 * black + red` has the kings in those slots of their palaces.
pub(super) type Lanes = u128;

pub(super) const ALL: Lanes = (1 << LANES) - 1;

/// Slots count three to a file, from the king's own edge of the board.
pub(super) const fn palace_square(color: Color, slot: usize) -> Square {
    let square = Square::ALL[9 * (slot % 3) + 3 + slot / 3];
    if matches!(color, Color::Red) { square } else { square.flipped() }
}

#[inline(always)]
fn slot(king: Square) -> usize {
    usize::from(3 * (king.file() - 3) + king.rank().min(9 - king.rank()))
}

#[inline(always)]
pub(super) fn lane_of(red_king: Square, black_king: Square) -> usize {
    9 * slot(black_king) + slot(red_king)
}

pub(super) fn king_in(lane: usize, color: Color) -> Square {
    palace_square(color, if color == Color::Red { lane % 9 } else { lane / 9 })
}

/// The lanes with the king in one of the slots that the bits of `slots` name.
#[inline(always)]
pub(super) const fn with_king(color: Color, slots: u32) -> Lanes {
    let (mut lanes, mut lane) = (0, 0);
    while lane < LANES {
        let slot = if matches!(color, Color::Red) { lane % 9 } else { lane / 9 };
        lanes |= ((slots >> slot & 1) as Lanes) << lane;
        lane += 1;
    }
    lanes
}

/// The lanes that one step of this king leads to from `lanes`, or leads from.
#[inline(always)]
pub(super) fn king_steps(lanes: Lanes, color: Color) -> Lanes {
    const CAN_ADVANCE: u32 = 0b011_011_011;
    const CAN_GO_RIGHT: u32 = 0b000_111_111;
    let both_ways = |from: Lanes, by: u32| (lanes & from) << by | (lanes >> by) & from;
    match color {
        Color::Red => {
            both_ways(const { with_king(Color::Red, CAN_ADVANCE) }, 1)
                | both_ways(const { with_king(Color::Red, CAN_GO_RIGHT) }, 3)
        }
        Color::Black => {
            both_ways(const { with_king(Color::Black, CAN_ADVANCE) }, 9)
                | both_ways(const { with_king(Color::Black, CAN_GO_RIGHT) }, 27)
        }
    }
}

/// The lanes reflected in the centre file.
#[inline(always)]
pub(super) fn mirrored(lanes: Lanes) -> Lanes {
    let swap = |lanes: Lanes, left: Lanes, by: u32| {
        let changes = (lanes ^ lanes >> by) & left;
        lanes ^ changes ^ changes << by
    };
    let half_done = swap(lanes, const { with_king(Color::Red, 0b111) }, 6);
    swap(half_done, const { with_king(Color::Black, 0b111) }, 54)
}

/// Where each lane goes when the colours are swapped, or the board is mirrored, or both.
#[inline(always)]
pub(super) fn reordering(is_flipped: bool, is_mirrored: bool) -> &'static [u8; LANES] {
    static ORDERS: [[u8; LANES]; 4] = {
        let mut orders = [[0; LANES]; 4];
        let mut index = 0;
        while index < 4 * LANES {
            let (order, lane) = (index / LANES, index % LANES);
            let (mut red, mut black) = (lane % 9, lane / 9);
            if order & 1 != 0 {
                (red, black) = (6 - red / 3 * 3 + red % 3, 6 - black / 3 * 3 + black % 3);
            }
            orders[order][lane] =
                if order & 2 != 0 { 9 * red + black } else { 9 * black + red } as u8;
            index += 1;
        }
        orders
    };
    &ORDERS[2 * usize::from(is_flipped) + usize::from(is_mirrored)]
}

/// The numbers of the set bits.
#[inline(always)]
pub(super) fn each(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// The lanes of `row` that pass `test`, in a form that compiles to vector code.
#[inline(always)]
pub(super) fn matching(row: &[i16; LANES], test: impl Fn(i16) -> bool) -> Lanes {
    let mut flags = [[0; 32]; 3];
    for (flag, &code) in flags.as_flattened_mut().iter_mut().zip(row) {
        *flag = u8::from(test(code)) << 7;
    }
    let word = |at: usize| Lanes::from(crate::cpu::bit_of_each_byte(&flags[at], 7)) << (32 * at);
    word(0) | word(1) | word(2)
}

/// Lanes that threads share. A pass of the generator never reads what it writes, so the two
/// halves need not change together.
#[derive(Default)]
pub(super) struct SharedLanes([AtomicU64; 2]);

impl SharedLanes {
    #[inline(always)]
    pub fn get(&self) -> Lanes {
        Lanes::from(self.0[0].load(Relaxed)) | Lanes::from(self.0[1].load(Relaxed)) << 64
    }

    #[inline(always)]
    pub fn set(&self, lanes: Lanes) {
        self.0[0].store(lanes as u64, Relaxed);
        self.0[1].store((lanes >> 64) as u64, Relaxed);
    }

    /// Safe while other threads add too.
    #[inline(always)]
    pub fn add(&self, lanes: Lanes) {
        self.0[0].fetch_or(lanes as u64, Relaxed);
        self.0[1].fetch_or((lanes >> 64) as u64, Relaxed);
    }
}
