//! The stones with every empty point's patterns, kept up to date move by move.

use super::lines::{CENTRE, Lines, point_at};
use super::patterns::{Code, Tables, Tallies, Threat};
use super::point::{INDICES, STRIDE};
use super::point_set::PointSet;
use super::{Point, Rule, Size, Stone};
use crate::hash::split_mix;

/// A stone changes its own point and at most ten on each of its lines.
const MAX_CHANGES: usize = 41;
pub(super) const WHITE_TO_MOVE: u64 = split_mix(1 << 32);

#[inline(always)]
fn stone_key(point: Point, stone: Stone) -> u64 {
    split_mix((2 * point.index() + stone as usize) as u64)
}

/// A point's state before a move.
#[derive(Clone, Copy)]
struct Change {
    point: Point,
    codes: [Code; 2],
    flags: [u8; 2],
}

/// What taking a move back needs.
#[derive(Clone)]
struct Played {
    point: Point,
    totals: [Tallies; 2],
    first_change: usize,
}

#[derive(Clone)]
pub(super) struct Board {
    pub size: Size,
    pub rule: Rule,
    pub tables: Tables,
    pub lines: Lines,
    pub to_move: Stone,
    pub key: u64,
    pub empty_points: usize,
    /// By point and colour. Stale where a stone stands.
    codes: [[Code; 2]; INDICES],
    /// [`Threat`] bits by colour and point. Zero where a stone stands.
    flags: [[u8; INDICES]; 2],
    totals: [Tallies; 2],
    played: Vec<Played>,
    /// A stack, of which `changes_used` entries are live.
    changes: Vec<Change>,
    changes_used: usize,
}

impl Board {
    /// The board of `lines`, with its patterns worked out from scratch.
    pub fn new(size: Size, rule: Rule, tables: Tables, lines: Lines, to_move: Stone) -> Board {
        let variant = [size.width(), size.height(), rule as u8, 1, 1, 0, 0, 0];
        let mut board = Board {
            size,
            rule,
            tables,
            lines,
            to_move,
            key: split_mix(u64::from_le_bytes(variant)) ^ (WHITE_TO_MOVE * to_move as u64),
            empty_points: 0,
            codes: [[Code::default(); 2]; INDICES],
            flags: [[0; INDICES]; 2],
            totals: [Tallies::default(); 2],
            played: Vec::new(),
            changes: Vec::new(),
            changes_used: 0,
        };
        for point in size.points() {
            if let Some(stone) = board.lines.stone_at(point) {
                board.key ^= stone_key(point, stone);
                continue;
            } else if !board.lines.is_empty(point) {
                board.key ^= stone_key(point, Stone::Black) ^ stone_key(point, Stone::White);
                continue;
            }
            board.empty_points += 1;
            for stone in Stone::ALL {
                let code = board.code_on(&board.lines, point, stone);
                let tallies = board.tables.points[stone as usize].tallies(code);
                board.codes[point.index()][stone as usize] = code;
                board.flags[stone as usize][point.index()] = tallies.flags();
                board.totals[stone as usize] += tallies;
            }
        }
        board
    }

    /// What `stone` would make on `point` if the stones were those of `lines`.
    pub fn code_on(&self, lines: &Lines, point: Point, stone: Stone) -> Code {
        (0..4).fold(Code::default(), |code, direction| {
            let class = self.tables.lines.class(lines.ray(point, direction), CENTRE, stone);
            code.with(direction, class as u8)
        })
    }

    /// What `stone` would make on the empty `point`.
    #[inline(always)]
    pub fn code(&self, point: Point, stone: Stone) -> Code {
        self.codes[point.index()][stone as usize]
    }

    #[inline(always)]
    pub fn makes(&self, point: Point, stone: Stone, threat: Threat) -> bool {
        self.flags[stone as usize][point.index()] & threat.bit() != 0
    }

    #[inline(always)]
    pub fn totals(&self, stone: Stone) -> &Tallies {
        &self.totals[stone as usize]
    }

    /// Whether `stone` has a point for one of the counted threats.
    #[inline(always)]
    pub fn has(&self, stone: Stone, threat: Threat) -> bool {
        self.totals(stone).count(threat) > 0
    }

    /// Adds to `set` the points on which `stone` makes `threat`.
    #[inline(always)]
    pub fn collect(&self, stone: Stone, threat: Threat, set: &mut PointSet) {
        let rows = self.flags[stone as usize].as_chunks::<STRIDE>().0;
        for (y, row) in rows.iter().enumerate().take(self.size.height().into()) {
            set.add_to_row(y, crate::cpu::bit_of_each_byte(row, threat as u32));
        }
    }

    #[inline(always)]
    pub fn points(&self, stone: Stone, threat: Threat) -> PointSet {
        let mut set = PointSet::default();
        self.collect(stone, threat, &mut set);
        set
    }

    /// The moves made since the set-up, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        self.moves_after(0)
    }

    /// The same without the first `count`.
    #[inline(always)]
    pub fn moves_after(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        self.played[count..].iter().map(|played| played.point)
    }

    /// The key that `make(point)` will give.
    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key ^ stone_key(point, self.to_move) ^ WHITE_TO_MOVE
    }

    /// Gives the turn to the other side.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= WHITE_TO_MOVE;
    }

    /// Plays on an empty point.
    #[inline(always)]
    pub fn make(&mut self, point: Point) {
        crate::cpu::tuned(
            #[inline(always)]
            || self.place(point),
        );
    }

    #[inline(always)]
    fn place(&mut self, point: Point) {
        debug_assert!(self.lines.is_empty(point));
        let first_change = self.changes_used;
        self.played.push(Played { point, totals: self.totals, first_change });
        self.lines.toggle(point, self.to_move);
        self.key ^= stone_key(point, self.to_move);
        self.empty_points -= 1;
        self.pass();

        let (codes, flags) = (&mut self.codes, &mut self.flags);
        let state = |at: Point, codes: &[[Code; 2]; INDICES], flags: &[[u8; INDICES]; 2]| Change {
            point: at,
            codes: codes[at.index()],
            flags: [flags[0][at.index()], flags[1][at.index()]],
        };
        let own = state(point, codes, flags);
        if self.changes.len() < first_change + MAX_CHANGES {
            self.changes.resize(first_change + 8 * MAX_CHANGES, own);
        }
        let changes = &mut self.changes[first_change..][..MAX_CHANGES];
        let (Tables { lines: table, points }, mut totals) = (self.tables, self.totals);
        changes[0] = own;
        let mut count = 1;
        for side in 0..2 {
            totals[side] -= points[side].tallies(own.codes[side]);
            flags[side][point.index()] = 0;
        }
        for direction in 0..4 {
            let ray = self.lines.ray(point, direction);
            for place in ray.empty_places(table.radius) {
                let near = point_at(point, direction, place);
                let before = state(near, codes, flags);
                changes[count] = before;
                count += 1;
                let classes = table.classes(ray, place);
                for side in 0..2 {
                    let code = before.codes[side].with(direction, classes >> (4 * side));
                    let tallies = points[side].tallies(code);
                    totals[side] -= points[side].tallies(before.codes[side]);
                    totals[side] += tallies;
                    codes[near.index()][side] = code;
                    flags[side][near.index()] = tallies.flags();
                }
            }
        }
        self.totals = totals;
        self.changes_used += count;
    }

    /// Takes back the last move, if there is one.
    #[inline]
    pub fn unmake(&mut self) -> Option<Point> {
        let Played { point, totals, first_change } = self.played.pop()?;
        for change in &self.changes[first_change..self.changes_used] {
            self.codes[change.point.index()] = change.codes;
            self.flags[0][change.point.index()] = change.flags[0];
            self.flags[1][change.point.index()] = change.flags[1];
        }
        self.changes_used = first_change;
        self.totals = totals;
        self.pass();
        self.empty_points += 1;
        self.key ^= stone_key(point, self.to_move);
        self.lines.toggle(point, self.to_move);
        Some(point)
    }
}
