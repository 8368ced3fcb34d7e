//! A whole table in memory.

use std::collections::BTreeMap;

use super::lanes::{LANES, Lanes};
use super::layout::{Layout, row_count};
use super::value::{Code, DRAW, ILLEGAL};
use super::ways::Army;
use super::{Material, TableError};
use crate::search::memory::prefer_huge_pages;
use crate::xiangqi::{Color, Piece, Square};

/// The values of one row, by lane.
pub(super) type Row = [Code; LANES];

pub(super) struct Solved {
    pub layout: Layout,
    /// By the side to move. Rows that are duplicates may hold anything.
    pub rows: [Vec<Row>; 2],
}

impl Solved {
    /// The memory that it takes.
    pub fn bytes(material: Material) -> u128 {
        row_count(material).saturating_mul(2 * size_of::<Row>() as u128)
    }
}

/// Fails if a table of `material`, `extra` bytes more, and the tables that its captures lead to
/// need more than `available` bytes. Otherwise returns what they need.
pub(super) fn check_memory(
    material: Material,
    extra: u128,
    available: u128,
) -> Result<u128, TableError> {
    let tables = material.successors().chain([material]).map(Solved::bytes);
    let needed = tables.fold(extra, u128::saturating_add);
    // Rows are numbered in 32 bits.
    let available = available.min(u128::from(u32::MAX) * size_of::<Row>() as u128);
    if needed > available {
        return Err(TableError::TooLarge { material, needed, available });
    }
    Ok(needed)
}

/// The memory that the system could give, where it says, and otherwise 8 GiB.
pub(super) fn available_memory() -> u128 {
    let number = |path: &str, label: &str| -> Option<u128> {
        let text = std::fs::read_to_string(path).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    let free = number("/proc/meminfo", "MemAvailable:").map_or(8 << 30, |kib| kib << 10);
    free.min(number("/sys/fs/cgroup/memory.max", "").unwrap_or(free))
}

/// The tables that the captures of one material lead to, by the victim, and whether their colours
/// are swapped. Dead material has none.
pub(super) struct Successors<'a>([Option<(&'a Solved, bool)>; 16]);

impl<'a> Successors<'a> {
    /// `tables` holds them all.
    pub fn new(material: Material, tables: &'a BTreeMap<Material, Solved>) -> Successors<'a> {
        let mut successors = [None; 16];
        for victim in material.kinds() {
            let (rest, is_flipped) = material.without(victim);
            successors[victim.index()] = (!rest.is_dead()).then(|| (&tables[&rest], is_flipped));
        }
        Successors(successors)
    }

    /// The values after the piece on `target` is taken, by the piece at that place in `army` or
    /// else by a king.
    #[inline(always)]
    pub fn after(
        &self,
        army: &Army,
        attacker: Option<usize>,
        victim: Piece,
        target: Square,
    ) -> RowView<'a> {
        let mut rest = army.clone();
        if let Some(attacker) = attacker {
            rest.0[attacker].1 = target;
        }
        rest.0.retain(|man| *man != (victim, target));
        match self.0[victim.index()] {
            Some((table, is_flipped)) => RowView::of(table, &rest, victim.color(), is_flipped),
            None => RowView::Dead(rest.legal()[victim.color() as usize]),
        }
    }
}

/// A row of some table, with its lanes as the caller sees them.
#[derive(Clone, Copy)]
pub(super) enum RowView<'a> {
    Stored(&'a Row, &'static [u8; LANES]),
    /// The legal lanes.
    Dead(Lanes),
}

impl<'a> RowView<'a> {
    #[inline(always)]
    pub fn of(table: &'a Solved, army: &Army, mover: Color, is_flipped: bool) -> RowView<'a> {
        let (row, order) = table.layout.locate(army, is_flipped);
        RowView::Stored(&table.rows[mover as usize ^ usize::from(is_flipped)][row], order)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Code {
        match *self {
            RowView::Stored(row, order) => row[usize::from(order[lane])],
            RowView::Dead(legal) if legal >> lane & 1 != 0 => DRAW,
            RowView::Dead(_) => ILLEGAL,
        }
    }
}

/// An array with an item for each row. These are large and are read at random.
pub(super) fn by_row<T>(rows: usize, item: impl FnMut() -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(rows);
    prefer_huge_pages(items.spare_capacity_mut());
    items.resize_with(rows, item);
    items
}

/// Sets the lanes of `row` to `code`.
#[inline(always)]
pub(super) fn fill(row: &mut Row, lanes: Lanes, code: Code) {
    for (mut half, first) in [(lanes as u64, 0), ((lanes >> 64) as u64, 64)] {
        while half != 0 {
            row[first + half.trailing_zeros() as usize] = code;
            half &= half - 1;
        }
    }
}
