//! Proof and disproof numbers, and how the table holds them.

use crate::gomoku::{Point, Stone};
use crate::hash::split_mix;
use crate::search::table::{Bound, Entry, Table};

/// Above every number of an open position, and below the scores that the table takes for wins.
pub(super) const INFINITE: u32 = 30_000;

/// What is known about the attacker's win in one position.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    /// An estimate of the work that a proof takes.
    pub proof: u32,
    pub disproof: u32,
    /// Once it is proved: the length of the longest defence.
    pub plies: usize,
    /// Once it is proved, with the attacker to move: the threat that wins, unless fours do.
    pub winner: Option<Point>,
}

impl Numbers {
    pub const DISPROVED: Numbers = Numbers { proof: INFINITE, disproof: 0, plies: 0, winner: None };

    pub fn open(proof: u32, disproof: u32) -> Numbers {
        let [proof, disproof] = [proof, disproof].map(|number| number.clamp(1, INFINITE - 1));
        Numbers { proof, disproof, plies: 0, winner: None }
    }

    pub fn proved(plies: usize, winner: Option<Point>) -> Numbers {
        Numbers { proof: 0, disproof: INFINITE, plies, winner }
    }

    pub fn is_proved(&self) -> bool {
        self.proof == 0
    }

    pub fn is_disproved(&self) -> bool {
        self.disproof == 0
    }
}

/// The part of the table that belongs to one attacker's search of one width.
#[derive(Clone, Copy)]
pub(super) struct Ledger<'a> {
    table: &'a Table,
    salt: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(table: &'a Table, attacker: Stone, width: usize) -> Ledger<'a> {
        Ledger { table, salt: split_mix((3 << 32) + 2 * width as u64 + attacker as u64) }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.table.prefetch(key ^ self.salt);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Numbers> {
        let Entry { mv, score, eval, .. } = self.table.probe(key ^ self.salt, 0)?;
        Some(match (score, eval) {
            (0, plies) => Numbers::proved(plies as usize, Point::from_code(mv)),
            (_, 0) => Numbers::DISPROVED,
            _ => Numbers::open(score as u32, eval as u32),
        })
    }

    /// What took more `nodes` stays longer.
    pub fn put(&self, key: u64, numbers: Numbers, nodes: u64) {
        let entry = Entry {
            // The table would keep an older move in place of none.
            mv: numbers.winner.map_or(u16::MAX, Point::code),
            score: numbers.proof as i32,
            eval: if numbers.is_proved() { numbers.plies as i32 } else { numbers.disproof as i32 },
            depth: (nodes + 1).ilog2() as i32 + if numbers.is_proved() { 16 } else { 2 },
            bound: Bound::Exact,
            was_pv: false,
        };
        self.table.store(key ^ self.salt, 0, entry);
    }
}
