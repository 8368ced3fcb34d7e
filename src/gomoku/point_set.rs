//! Sets of points.

use super::point::STRIDE;
use super::{Point, Size};

/// One word for each row, and a word that says which rows have a point.
#[derive(Clone, Copy, Default)]
pub(super) struct PointSet {
    rows: [u32; Size::MAX_SIDE as usize],
    used_rows: u32,
}

impl PointSet {
    #[inline(always)]
    pub fn add_to_row(&mut self, y: usize, columns: u32) {
        self.rows[y] |= columns;
        self.used_rows |= u32::from(columns != 0) << y;
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.add_to_row(point.y().into(), 1 << point.x());
    }

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.rows[usize::from(point.y())] >> point.x() & 1 == 1
    }
}

/// Takes the points out, row by row.
impl Iterator for PointSet {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let y = self.used_rows.trailing_zeros() as usize;
        let row = self.rows.get_mut(y)?;
        let x = row.trailing_zeros() as usize;
        *row &= *row - 1;
        self.used_rows ^= u32::from(*row == 0) << y;
        Some(Point::from_index(y * STRIDE + x))
    }
}
