//! The stones, kept as one word for each row, column and diagonal.

use super::point::STRIDE;
use super::{Point, Size, Stone};

/// The index steps along a row, a column, a rising diagonal and a falling one.
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];
/// No pattern looks further than this, and every line has this much wall at each end.
pub(super) const REACH: u32 = 5;
pub(super) const WALL: u64 = 3;
/// The low bit of every cell.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// A cell is two bits: 0 empty, 1 black, 2 white, 3 wall.
#[inline(always)]
pub(super) fn cell_of(stone: Stone) -> u64 {
    stone as u64 + 1
}

/// The cells of one line around a point. The point is cell `CENTRE`, so all that patterns need
/// about its neighbours is there too.
#[derive(Clone, Copy)]
pub(super) struct Ray(pub u64);

pub(super) const CENTRE: u32 = 2 * REACH;

impl Ray {
    #[inline(always)]
    pub fn cell(self, place: u32) -> u64 {
        (self.0 >> (2 * place)) & 3
    }

    /// The ray with `stone` on the empty `place`.
    #[inline(always)]
    pub fn with(self, place: u32, stone: Stone) -> Ray {
        Ray(self.0 | (cell_of(stone) << (2 * place)))
    }

    /// The empty places within `radius` of the centre, the centre aside.
    #[inline(always)]
    pub fn empty_places(self, radius: u32) -> impl Iterator<Item = u32> {
        let window = ((1 << (4 * radius + 2)) - 1) << (2 * (CENTRE - radius));
        let mut empty = !(self.0 | (self.0 >> 1)) & LOW_BITS & window & !(1 << (2 * CENTRE));
        std::iter::from_fn(move || {
            let place = (empty != 0).then(|| empty.trailing_zeros() / 2)?;
            empty &= empty - 1;
            Some(place)
        })
    }
}

/// The point at `place` on the ray through `centre`. It is on the board unless its cell is a wall.
#[inline(always)]
pub(super) fn point_at(centre: Point, direction: usize, place: u32) -> Point {
    let steps = place as isize - CENTRE as isize;
    Point::from_index(centre.index().wrapping_add_signed(steps * STEPS[direction]))
}

#[derive(Clone)]
pub(super) struct Lines([[u64; 64]; 4]);

/// The line through `point`, and the point's place on it.
#[inline(always)]
fn locate(point: Point, direction: usize) -> (usize, u32) {
    let (x, y) = (usize::from(point.x()), usize::from(point.y()));
    let (line, place) = [(y, x), (x, y), (x + STRIDE - y, x), (x + y, x)][direction];
    (line % 64, place as u32 + REACH)
}

impl Lines {
    pub fn new(size: Size) -> Lines {
        let mut lines = Lines([[u64::MAX; 64]; 4]);
        size.points().for_each(|point| lines.flip(point, WALL));
        lines
    }

    /// Puts `stone` on an empty point, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, stone: Stone) {
        self.flip(point, cell_of(stone));
    }

    /// Makes an empty point a wall.
    pub fn wall_off(&mut self, point: Point) {
        self.flip(point, WALL);
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, cell: u64) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.0[direction][line] ^= cell.wrapping_shl(2 * place);
        }
    }

    /// What the rotation brings round from the other end lies behind a wall, where nothing looks.
    #[inline(always)]
    pub fn ray(&self, point: Point, direction: usize) -> Ray {
        let (line, place) = locate(point, direction);
        Ray(self.0[direction][line].rotate_right((2 * place).wrapping_sub(2 * CENTRE)))
    }

    /// False off the board too.
    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.ray(point, 0).cell(CENTRE) == 0
    }

    pub fn stone_at(&self, point: Point) -> Option<Stone> {
        Stone::ALL.into_iter().find(|&stone| self.ray(point, 0).cell(CENTRE) == cell_of(stone))
    }
}
